package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"warren/pkg/counter"
	"warren/pkg/policy"
	"warren/pkg/rpc"
	"warren/pkg/telemetry"
	"warren/services/connector"
)

type connectorCommand struct {
	Listen    string `default:"127.0.0.1:8081" help:"Address that channels' events are posted to."`
	PublicURL string `required:"" placeholder:"URL" help:"The console's address, to which it refers people."`
	runnersFlags
	queueFlags
	stateFlags
	telemetryFlags
}

func (c connectorCommand) Run(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor) (err error) {
	if err := c.checkShared(); err != nil {
		return err
	}
	replicas, err := rpc.ParseReplicas(c.Runners)
	if err != nil {
		return flagged("runners", err)
	}
	front, err := frontFlags{Listen: c.Listen, PublicURL: c.PublicURL}.listen(ctx, log)
	if err != nil {
		return err
	}
	defer front.server.Close()
	shared, err := c.open(ctx, log, "", gatewayLockLimit)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.close()) }()
	runners, err := c.dialRunners(replicas, shared)
	if err != nil {
		return err
	}
	defer runners.Close()
	counts, err := c.openCounter(ctx, log, shared)
	if err != nil {
		return err
	}

	service := c.openConnector(log, shared, front, runners, counts)
	front.routes.HandleFunc("/readyz", service.Ready)
	front.routes.HandleFunc("/", http.NotFound)
	markReady(monitor, shared.store.Ping)
	fmt.Println("The connector is ready at", c.Listen)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return service.Run(ctx) })
	group.Go(func() error { return front.wait(ctx) })
	return group.Wait()
}

// openConnector has the front take channels' events.
func (f queueFlags) openConnector(log *slog.Logger, shared *state, front *front, runners grpc.ClientConnInterface, counts counter.Counter) *connector.Connector {
	service := connector.New(connector.Config{
		Store: shared.store, Blobs: shared.blobs, Bus: shared.bus, Counter: counts, Profiles: shared.profiles, Vault: shared.vault, Runners: runners,
		Guarded:   policy.Store{Store: shared.store}.Guard(shared.egressAllow).Transport(shared.trust),
		PublicURL: front.public, Limits: f.limits(), Log: log,
	})
	service.Route(&front.routes)
	return service
}
