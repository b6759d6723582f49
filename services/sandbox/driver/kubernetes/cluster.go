package kubernetes

import (
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// FromKubeconfig returns the cluster of one context in one file. Unlike kubectl, it falls back on nothing.
func FromKubeconfig(file, context string) (*rest.Config, error) {
	loaded, err := clientcmd.LoadFromFile(file)
	if err != nil {
		return nil, err
	}
	if loaded.Contexts[context] == nil {
		return nil, fmt.Errorf("%s has no context named %q", file, context)
	}
	if err := clientcmd.ResolveLocalPaths(loaded); err != nil {
		return nil, err
	}
	return clientcmd.NewNonInteractiveClientConfig(*loaded, context, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
}

// InCluster returns the cluster that this process runs in, as its pod's service account.
func InCluster() (*rest.Config, error) {
	cluster, err := rest.InClusterConfig()
	if err == nil {
		cluster.Proxy = http.ProxyURL(nil) // No proxy outside the cluster can reach a service's address.
	}
	return cluster, err
}

// CoreClient knows only the core API group. The generated clients would link in all the others.
func CoreClient(cluster *rest.Config) (*rest.RESTClient, runtime.ParameterCodec, error) {
	scheme := runtime.NewScheme()
	if err := corev1.AddToScheme(scheme); err != nil {
		return nil, nil, err
	}
	config := rest.CopyConfig(cluster)
	config.APIPath, config.GroupVersion = "/api", &corev1.SchemeGroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.UserAgent = "warren"
	// The limit on sandboxes bounds the calls, and the API server has its own queues.
	config.QPS = -1
	config.WarningHandler = rest.NoWarnings{}
	client, err := rest.RESTClientFor(config)
	return client, runtime.NewParameterCodec(scheme), err
}
