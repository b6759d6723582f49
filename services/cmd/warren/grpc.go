package main

import (
	"context"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"warren/pkg/rpc"
)

// grpcFlags are for the services that are called over gRPC: the runner and the sandbox service.
type grpcFlags struct {
	TLSCert string `name:"tls-cert" and:"tls" placeholder:"FILE" help:"A PEM certificate, to serve gRPC over TLS."`
	TLSKey  string `name:"tls-key" and:"tls" placeholder:"FILE" help:"The certificate's PEM key."`
}

// listen also returns the options for the server.
func (f grpcFlags) listen(ctx context.Context, address string) (net.Listener, []grpc.ServerOption, error) {
	options := rpc.Keepalive()
	if f.TLSCert != "" {
		certificate, err := credentials.NewServerTLSFromFile(f.TLSCert, f.TLSKey)
		if err != nil {
			return nil, nil, flagged("tls-cert", err)
		}
		options = append(options, grpc.Creds(certificate))
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	return listener, options, flagged("listen", err)
}
