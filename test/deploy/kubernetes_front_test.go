//go:build deploy

package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/portforward"
)

// front does an Ingress controller's work, through the API server: it gives each connection to an endpoint of
// the gateways' Service that is ready. `kubectl port-forward` would keep to one pod, and end with it.
type front struct {
	config    *rest.Config
	client    *http.Client
	namespace string
}

// serveGateways returns a URL on loopback, which works until the test ends.
func (c *cluster) serveGateways(t *testing.T) string {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	require.NoError(t, err)
	f := front{config: config, namespace: c.namespace}
	f.client, err = rest.HTTPClientFor(config)
	require.NoError(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				if err := f.forward(t.Context(), conn); err != nil {
					fmt.Fprintln(os.Stderr, "forward to a gateway:", err)
				}
			}()
		}
	}()
	return "http://" + listener.Addr().String()
}

func (f front) readyPod(ctx context.Context) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet,
		f.config.Host+"/apis/discovery.k8s.io/v1/namespaces/"+f.namespace+"/endpointslices?labelSelector=kubernetes.io/service-name=warren-gateway", nil)
	if err != nil {
		return "", err
	}
	response, err := f.client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	slices, err := io.ReadAll(response.Body)
	pods := gjson.GetBytes(slices, "items.#.endpoints.#(conditions.ready==true)#.targetRef.name|@flatten").Array()
	if err != nil || len(pods) == 0 {
		return "", errors.Join(err, errors.New("none is ready"))
	}
	return pods[rand.N(len(pods))].String(), nil
}

func (f front) forward(ctx context.Context, conn net.Conn) error {
	pod, err := f.readyPod(ctx)
	if err != nil {
		return err
	}
	location, err := url.Parse(f.config.Host + "/api/v1/namespaces/" + f.namespace + "/pods/" + pod + "/portforward")
	if err != nil {
		return err
	}
	dialer, err := portforward.NewSPDYOverWebsocketDialer(location, f.config)
	if err != nil {
		return err
	}
	tunnel, _, err := dialer.Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		return err
	}
	defer tunnel.Close()
	// The protocol wants a stream for errors first. The end of the other says enough.
	var stream io.ReadWriter
	for _, kind := range []string{corev1.StreamTypeError, corev1.StreamTypeData} {
		headers := http.Header{}
		headers.Set(corev1.StreamType, kind)
		headers.Set(corev1.PortHeader, "8080")
		headers.Set(corev1.PortForwardRequestIDHeader, "0")
		if stream, err = tunnel.CreateStream(headers); err != nil {
			return err
		}
	}
	ended := make(chan struct{}, 2)
	pass := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(to, from)
		ended <- struct{}{}
	}
	go pass(stream, conn)
	go pass(conn, stream)
	<-ended
	return nil
}
