package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"time"

	"warren/pkg/telemetry"
	"warren/services/gateway"
)

// gatewayLockLimit is under the runners' default lease, like their own.
const gatewayLockLimit = 4 * time.Second

type gatewayCommand struct {
	runnersFlags
	gatewayFlags
	stateFlags
	telemetryFlags
}

func (c gatewayCommand) Run(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor) error {
	if err := cmp.Or(c.checkShared(), c.checkOIDC()); err != nil {
		return err
	}
	flags := apart{front: c.frontFlags, runners: c.runnersFlags, queue: c.queueFlags, state: c.stateFlags}
	return flags.run(ctx, log, func(e entrance) error { return c.serveGateway(ctx, log, monitor, e) })
}

type gatewayFlags struct {
	frontFlags
	oidcFlags
	queueFlags
	TrustedProxies []netip.Prefix `placeholder:"CIDR" help:"Addresses or networks of the proxies whose X-Forwarded-For is believed, for the audit log and for counting wrong passwords."`
	MaxRequests    uint32         `default:"60000" help:"Requests a minute from one user, or from one address that is signing in, beyond which more are refused. Zero is no limit."`
	AdminPassword  string         `placeholder:"PASSWORD" help:"Creates the user admin on first start. Without it, a one-time setup link is printed."`
}

func (f gatewayFlags) serveGateway(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor, e entrance) error {
	service, err := gateway.New(ctx, gateway.Config{
		Store: e.store, Blobs: e.blobs, Bus: e.bus, Counter: e.counts, Key: e.key, Profiles: e.profiles,
		Vault: e.vault, Runners: e.runners, SSO: f.sso(e.trust), Log: log,
		Guarded: e.guarded(),
		Door:    gateway.Door{PublicURL: e.front.public, PublicURLGiven: f.PublicURL != "", TrustedProxies: f.TrustedProxies, RequestsPerMinute: int64(f.MaxRequests)},
		Limits:  f.limits(), Personal: e.personal,
	})
	if err != nil {
		return err
	}
	if e.replicated {
		if err := service.ShareConsole(ctx); err != nil {
			log.WarnContext(ctx, "during an upgrade, console pages may need a reload", "error", err)
		}
	}
	if f.AdminPassword != "" {
		if err := service.EnsureAdmin(ctx, f.AdminPassword); err != nil {
			return flagged("admin-password", err)
		}
	}
	link, err := service.SetupLink(ctx)
	if err != nil {
		return err
	}
	e.front.open(service)
	markReady(monitor, e.store.Ping)
	switch {
	case e.personal != nil:
		fmt.Println(e.personal.Greeting())
	case link != "":
		fmt.Println("Warren is ready. Create the first account at", link)
	default:
		fmt.Println("Warren is ready at", e.front.public)
	}
	return e.front.wait(ctx)
}
