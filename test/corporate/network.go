// Package corporate is a company's network on loopback: a private certificate
// authority, and hosts that can be reached only through a proxy with a password.
package corporate

import (
	"crypto/tls"
	"encoding/base64"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Domain is that of every host. It is under a public top-level domain, yet Go's
// resolver fails such names without asking anyone, so only the proxy knows them.
const Domain = ".corp.onion"

const login = "warren:proxy-password"

// Network lasts as long as its test.
type Network struct {
	Authority
	t testing.TB
	// front ends TLS for every host.
	proxy, front *httptest.Server
	hosts        *http.ServeMux

	mu    sync.Mutex
	asked []string
}

// Start returns a network with no hosts yet.
func Start(t testing.TB) *Network {
	t.Helper()
	n := &Network{Authority: newAuthority(t), t: t, hosts: http.NewServeMux()}
	n.front = httptest.NewUnstartedServer(n.hosts)
	n.front.TLS, n.front.Config.ErrorLog = n.serverConfig(), slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	n.front.EnableHTTP2, n.front.TLS.NextProtos = true, []string{"h2", "http/1.1"}
	n.front.StartTLS()
	t.Cleanup(n.front.Close)
	n.proxy = httptest.NewServer(http.HandlerFunc(n.relay))
	t.Cleanup(n.proxy.Close)
	return n
}

// Env makes a process use the proxy, and Go's own resolver.
func (n *Network) Env() []string {
	proxy := "http://" + login + "@" + n.proxy.Listener.Addr().String()
	return []string{"HTTPS_PROXY=" + proxy, "HTTP_PROXY=" + proxy, "GODEBUG=netdns=go"}
}

// Host adds a host, and returns its https URL.
func (n *Network) Host(name string, handler http.Handler) string {
	n.hosts.Handle(name+Domain+"/", handler)
	return "https://" + name + Domain
}

// Publish adds a host that stands before a server on loopback.
func (n *Network) Publish(name, address string) string {
	forwarder := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	forwarder.FlushInterval = -1
	return n.Host(name, forwarder)
}

// Asked returns each host and port that the proxy has been asked for.
func (n *Network) Asked() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(n.asked)))
}

// relay connects to nothing but the network's own hosts, whatever it is asked for.
func (n *Network) relay(w http.ResponseWriter, r *http.Request) {
	n.mu.Lock()
	n.asked = append(n.asked, r.Host)
	n.mu.Unlock()
	switch {
	case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte(login)):
		w.WriteHeader(http.StatusProxyAuthRequired)
	case r.Method != http.MethodConnect:
		n.hosts.ServeHTTP(w, r)
	default:
		if client, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n") // A client that has gone ends the join.
			n.join(client, n.front.Listener.Addr().String())
		}
	}
}

// Secure returns a loopback address that speaks TLS for any server on loopback.
func (n *Network) Secure(address string) string {
	listener, err := tls.Listen("tcp", "127.0.0.1:0", n.serverConfig())
	require.NoError(n.t, err)
	n.t.Cleanup(func() { listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go n.join(client, address)
		}
	}()
	return listener.Addr().String()
}

func (n *Network) join(client net.Conn, address string) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(n.t.Context(), "tcp", address)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client) // Either side's failure is the other's end.
	}()
	_, _ = io.Copy(client, server)
}
