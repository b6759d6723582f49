package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"warren/pkg/blob/disk"
	"warren/pkg/personal"
	"warren/pkg/rpc"
	"warren/pkg/secret"
	"warren/pkg/telemetry"
	sandboxservice "warren/services/sandbox"
)

type dataFlags struct {
	Data string `default:"~/.warren" type:"path" help:"Folder for what no other flag places: the database, files and the secret key."`
}

type serveCommand struct {
	dataFlags
	gatewayFlags
	stateFlags
	runnerFlags
	sandboxFlags
	telemetryFlags
}

func (c serveCommand) Run(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor) (err error) {
	if err := cmp.Or(c.checkOIDC(), c.checkSandbox()); err != nil {
		return err
	}
	if personal.IsState(c.Data) {
		return fmt.Errorf("--data: %s belongs to `warren local`; to bring its agent to a server, use `warren workspace sync`", c.Data)
	}
	front, err := c.listen(ctx, log)
	if err != nil {
		return err
	}
	defer front.server.Close()
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return flagged("data", err)
	}
	shared, err := c.open(ctx, log, c.Data, c.lockLimit())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.close()) }()
	return c.serveAll(ctx, log, monitor, shared, front)
}

// serveAll joins the services by gRPC as on a cluster, but through memory.
func (c serveCommand) serveAll(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor, shared *state, front *front) error {
	pipe := bufconn.Listen(pipeSize)
	runners, err := dialPipe(pipe, rpc.Sign(shared.key))
	if err != nil {
		return err
	}
	defer runners.Close()
	counts, err := c.openCounter(ctx, log, shared)
	if err != nil {
		return err
	}
	entry := entrance{state: shared, front: front, runners: runners, counts: counts}
	if shared.personal != nil {
		services, ctx := errgroup.WithContext(ctx)
		services.Go(func() error { return c.serveRunner(ctx, log, shared, nil, pipe, func(string) {}) })
		services.Go(func() error { return c.serveGateway(ctx, log, monitor, entry) })
		return services.Wait()
	}
	channels := c.openConnector(log, entry)
	sandbox := embeddedSandbox{pipe: bufconn.Listen(pipeSize)}
	if sandbox.key, err = secret.Parse(secret.Generate()); err != nil {
		return err
	}
	sandboxConfig, err := c.sandboxConfig(log, sandboxHost{key: sandbox.key, caFile: c.CAFile, private: c.privateFolders()}, sandbox.pipe.Addr())
	if err != nil {
		return err
	}

	services, ctx := errgroup.WithContext(ctx)
	// The sandbox outlasts the runner, whose commands get their grace period.
	sandboxCtx, stopSandbox := context.WithCancel(context.WithoutCancel(ctx))
	services.Go(func() error { return sandboxservice.Serve(sandboxCtx, sandboxConfig, sandbox.pipe) })
	services.Go(func() error {
		defer stopSandbox()
		return c.serveRunner(ctx, log, shared, sandbox, pipe, func(string) {})
	})
	services.Go(func() error { return channels.Run(ctx) })
	services.Go(func() error { return c.serveGateway(ctx, log, monitor, entry) })
	return services.Wait()
}

// privateFolders are those that no command may see, wherever they are.
func (c serveCommand) privateFolders() []string {
	if blobs, err := parseURL(c.BlobURL, "file"); err == nil {
		return []string{c.Data, disk.Folder(blobs)}
	}
	return []string{c.Data}
}

const pipeSize = 256 << 10

func dialPipe(pipe *bufconn.Listener, options ...grpc.DialOption) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///embedded", append(options,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return pipe.DialContext(ctx) }))...)
}
