package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"

	"warren/pkg/egress"
	"warren/pkg/rpc"
	"warren/pkg/telemetry"
	"warren/services/runner"
)

type runnerCommand struct {
	Listen string `default:"127.0.0.1:9090" help:"Address of its gRPC service."`
	grpcFlags
	stateFlags
	runnerFlags
	sandboxesFlags
	telemetryFlags
}

func (c runnerCommand) Run(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor) (err error) {
	if key := strings.TrimSpace(c.SandboxKey); key != "" && key == strings.TrimSpace(c.SecretKey) {
		return errors.New("--sandbox-key: must differ from --secret-key, which the sandbox service must never have")
	}
	if err := c.checkShared(); err != nil {
		return err
	}
	listener, options, err := c.listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	shared, err := c.open(ctx, log, "", c.lockLimit())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.close()) }()
	sandboxes, err := c.services(shared.trust)
	if err != nil {
		return err
	}
	announce := func(id string) {
		markReady(monitor, nil)
		fmt.Printf("Runner %s is ready at %s\n", id, listener.Addr())
	}
	return c.serveRunner(ctx, log, shared, sandboxes, listener, announce, options...)
}

type runnerFlags struct {
	MaxRuns  int           `default:"1000" help:"Runs that one runner drives at once."`
	Lease    time.Duration `default:"5s" help:"How long a runner's runs wait for it after its last heartbeat. Give every runner the same."`
	Grace    time.Duration `default:"${grace}" help:"How long steps in flight may take to finish when stopping."`
	CacheMiB uint32        `name:"cache-mib" default:"64" help:"Memory for the contents of files of up to 1 MiB."`
	IndexMiB uint32        `name:"index-mib" default:"256" help:"Memory for search indexes."`

	ApprovalTime time.Duration `default:"24h" help:"How long a request for approval can be answered."`
	LearnAfter   time.Duration `default:"5m" help:"How long a workspace must be quiet before its conversations are learned from. 0 turns that off."`
}

// Validate is called by kong.
func (f runnerFlags) Validate() error {
	switch {
	case f.MaxRuns < 1:
		return errors.New("--max-runs: must be at least 1")
	case f.Lease < time.Second:
		return errors.New("--lease: must be at least 1s")
	case f.ApprovalTime < time.Second:
		return errors.New("--approval-time: must be at least 1s")
	case f.LearnAfter < 0:
		return errors.New("--learn-after: can't be negative")
	case f.IndexMiB < 1:
		return errors.New("--index-mib: must be at least 1")
	case f.CacheMiB < 1:
		return errors.New("--cache-mib: must be at least 1")
	}
	return nil
}

// lockLimit frees a frozen runner's locks by the time that its lease can expire.
func (f runnerFlags) lockLimit() time.Duration {
	return f.Lease * 4 / 5
}

func (f runnerFlags) serveRunner(
	ctx context.Context, log *slog.Logger, shared *state, sandboxes runner.Sandboxes,
	listener net.Listener, announce func(id string), options ...grpc.ServerOption,
) error {
	transport := egress.Transport(shared.trust)
	// Most runs call the same few hosts, and each needs a connection of its own on HTTP/1.
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = f.MaxRuns, f.MaxRuns
	service, err := runner.New(ctx, runner.Config{
		Store: shared.store, Blobs: shared.blobs, Bus: shared.bus, Profiles: shared.profiles,
		Client: &http.Client{Transport: transport}, Log: log, Personal: shared.personal,
		Vault: shared.vault, Trust: shared.trust, Sandboxes: sandboxes, EgressAllow: shared.egressAllow, ApprovalTime: f.ApprovalTime,
		LearnAfter: f.LearnAfter, MaxRuns: f.MaxRuns, Lease: f.Lease, Grace: f.Grace, CacheSize: uint64(f.CacheMiB) << 20, IndexSize: uint64(f.IndexMiB) << 20,
	})
	if err != nil {
		return err
	}
	telemetry.OnScrape(service.Measure)
	server := rpc.NewServer(shared.key, log, options...)
	service.Register(server)
	healthv1.RegisterHealthServer(server, health.NewServer())
	announce(service.ID())

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, grpc.ErrServerStopped) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		// Gateways turn to other runners at once, while this one finishes its steps.
		defer server.Stop()
		defer context.AfterFunc(ctx, server.GracefulStop)()
		return service.Run(ctx)
	})
	return group.Wait()
}
