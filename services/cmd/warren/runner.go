package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/pkg/rpc"
	"warren/services/runner"
)

type runnerFlags struct {
	MaxRuns int           `default:"1000" help:"Runs that one runner drives at once."`
	Lease   time.Duration `default:"5s" help:"How long a runner's runs wait for it after its last heartbeat."`
	Grace   time.Duration `default:"10s" help:"How long steps in flight may take to finish when stopping."`
}

// Validate is called by kong.
func (f runnerFlags) Validate() error {
	switch {
	case f.MaxRuns < 1:
		return errors.New("--max-runs: must be at least 1")
	case f.Lease < time.Second:
		return errors.New("--lease: must be at least 1s")
	}
	return nil
}

func (f runnerFlags) serveRunner(ctx context.Context, log *slog.Logger, shared *state, listener net.Listener) error {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// Most runs call the same few hosts, and each needs a connection of its own on HTTP/1.
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = f.MaxRuns, f.MaxRuns
	service, err := runner.New(ctx, runner.Config{
		Store: shared.store, Blobs: shared.blobs, Bus: shared.bus, Profiles: shared.profiles,
		Client: &http.Client{Transport: transport}, Log: log,
		MaxRuns: f.MaxRuns, Lease: f.Lease, Grace: f.Grace,
	})
	if err != nil {
		return err
	}
	server := rpc.NewServer(shared.key, log)
	service.Register(server)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return server.Serve(listener) })
	service.Run(ctx)
	server.Stop()
	return group.Wait()
}
