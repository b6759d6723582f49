package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"time"

	"google.golang.org/grpc"

	"warren/pkg/counter"
	"warren/pkg/policy"
	"warren/pkg/rpc"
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

func (c gatewayCommand) Run(ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor) (err error) {
	if err := cmp.Or(c.checkShared(), c.checkOIDC()); err != nil {
		return err
	}
	replicas, err := rpc.ParseReplicas(c.Runners)
	if err != nil {
		return flagged("runners", err)
	}
	front, err := c.listen(ctx, log)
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
	return c.serveGateway(ctx, log, monitor, shared, front, runners, counts)
}

type gatewayFlags struct {
	frontFlags
	oidcFlags
	queueFlags
	TrustedProxies []netip.Prefix `placeholder:"CIDR" help:"Networks of the proxies whose X-Forwarded-For is believed, for the audit log and for counting wrong passwords."`
	MaxRequests    uint32         `default:"60000" help:"Requests a minute from one user, or from one address that is signing in, beyond which more are refused. Zero is no limit."`
	AdminPassword  string         `placeholder:"PASSWORD" help:"Creates the user admin on first start. Without it, a one-time setup link is printed."`
}

func (f gatewayFlags) serveGateway(
	ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor, shared *state, front *front, runners grpc.ClientConnInterface, counts counter.Counter,
) error {
	service, err := gateway.New(ctx, gateway.Config{
		Store: shared.store, Blobs: shared.blobs, Bus: shared.bus, Counter: counts, Key: shared.key, Profiles: shared.profiles,
		Vault: shared.vault, Runners: runners, SSO: f.sso(shared.trust), Log: log,
		Guarded: policy.Store{Store: shared.store}.Guard(shared.egressAllow).Transport(shared.trust),
		Door:    gateway.Door{PublicURL: front.public, PublicURLGiven: f.PublicURL != "", TrustedProxies: f.TrustedProxies, RequestsPerMinute: int64(f.MaxRequests)},
		Limits:  f.limits(), Personal: shared.personal,
	})
	if err != nil {
		return err
	}
	if shared.replicated {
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
	front.open(service)
	markReady(monitor, shared.store.Ping)
	switch {
	case shared.personal != nil:
		fmt.Println(shared.personal.Greeting())
	case link != "":
		fmt.Println("Warren is ready. Create the first account at", link)
	default:
		fmt.Println("Warren is ready at", front.public)
	}
	return front.wait(ctx)
}
