package main

import (
	"context"
	"crypto/tls"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"warren/pkg/rpc"
	"warren/pkg/secret"
	"warren/services/runner"
)

// sandboxesFlags say where a runner's sandbox services are.
type sandboxesFlags struct {
	Sandboxes    string `placeholder:"ADDRESSES" and:"sandboxes" help:"The sandbox services, as host:port,... or dns:///name:port. Without any, agents can't run commands."`
	SandboxKey   string `placeholder:"KEY" and:"sandboxes" help:"The key that the sandbox services were started with."`
	SandboxesTLS bool   `name:"sandboxes-tls" help:"Call the sandbox services over TLS."`
}

// services returns nil if there are none.
func (f sandboxesFlags) services(trust *tls.Config) (runner.Sandboxes, error) {
	if f.Sandboxes == "" {
		return nil, nil
	}
	replicas, err := rpc.ParseReplicas(f.Sandboxes)
	if err != nil {
		return nil, flagged("sandboxes", err)
	}
	key, err := secret.Parse(strings.TrimSpace(f.SandboxKey))
	if err != nil {
		return nil, flagged("sandbox-key", err)
	}
	transport := insecure.NewCredentials()
	if f.SandboxesTLS {
		transport = credentials.NewTLS(trust)
	}
	return remoteSandboxes{Replicas: replicas, options: []grpc.DialOption{rpc.Sign(key), rpc.SignStreams(key), grpc.WithTransportCredentials(transport)}}, nil
}

type remoteSandboxes struct {
	rpc.Replicas
	options []grpc.DialOption
}

func (r remoteSandboxes) Dial(address string) (*grpc.ClientConn, error) {
	return r.One(address).Dial(r.options...)
}

// embeddedSandbox is the sandbox service of `warren serve`.
type embeddedSandbox struct {
	pipe *bufconn.Listener
	key  secret.Key
}

func (embeddedSandbox) Addresses(context.Context) ([]string, error) {
	return []string{"embedded"}, nil
}

func (e embeddedSandbox) Dial(string) (*grpc.ClientConn, error) {
	return dialPipe(e.pipe, rpc.Sign(e.key), rpc.SignStreams(e.key))
}
