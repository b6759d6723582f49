package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"golang.org/x/sync/errgroup"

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

func (c connectorCommand) Run(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor) error {
	if err := c.checkShared(); err != nil {
		return err
	}
	flags := apart{front: frontFlags{Listen: c.Listen, PublicURL: c.PublicURL}, runners: c.runnersFlags, queue: c.queueFlags, state: c.stateFlags}
	return flags.run(ctx, log, func(e entrance) error {
		service := c.openConnector(log, e)
		e.front.routes.HandleFunc("/readyz", service.Ready)
		e.front.routes.HandleFunc("/", http.NotFound)
		markReady(monitor, e.store.Ping)
		fmt.Println("The connector is ready at", c.Listen)

		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return service.Run(ctx) })
		group.Go(func() error { return e.front.wait(ctx) })
		return group.Wait()
	})
}

// openConnector has the front take channels' events.
func (f queueFlags) openConnector(log *slog.Logger, e entrance) *connector.Connector {
	service := connector.New(connector.Config{
		Store: e.store, Blobs: e.blobs, Bus: e.bus, Counter: e.counts, Profiles: e.profiles, Vault: e.vault, Runners: e.runners,
		Guarded: e.guarded(), PublicURL: e.front.public, Limits: f.limits(), Log: log,
	})
	service.Route(&e.front.routes)
	return service
}
