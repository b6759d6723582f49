package main

import (
	"context"
	"errors"
	"log/slog"
	"net"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"warren/pkg/rpc"
)

type serveCommand struct {
	gatewayFlags
	stateFlags
	runnerFlags
}

// Run joins the services by gRPC as on a cluster, but through memory.
func (c serveCommand) Run(ctx context.Context, log *slog.Logger) (err error) {
	listener, err := c.listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	shared, err := c.open(ctx, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.close()) }()

	pipe := bufconn.Listen(256 << 10)
	runners, err := grpc.NewClient("passthrough:///runner", rpc.Sign(shared.key),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return pipe.DialContext(ctx) }))
	if err != nil {
		return err
	}
	defer runners.Close()

	services, ctx := errgroup.WithContext(ctx)
	services.Go(func() error { return c.serveRunner(ctx, log, shared, pipe) })
	services.Go(func() error { return c.serveGateway(ctx, log, shared, listener, runners) })
	return services.Wait()
}
