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
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"warren/pkg/counter"
	"warren/pkg/policy"
	"warren/pkg/rpc"
	"warren/pkg/run"
	"warren/pkg/telemetry"
	"warren/services/gateway"
)

// gatewayLockLimit is under the runners' default lease, like their own.
const gatewayLockLimit = 4 * time.Second

type gatewayCommand struct {
	Runners    string `required:"" placeholder:"ADDRESSES" help:"The runners, as host:port,... or dns:///name:port."`
	RunnersTLS bool   `name:"runners-tls" help:"Call the runners over TLS."`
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

	transport := insecure.NewCredentials()
	if c.RunnersTLS {
		transport = credentials.NewTLS(shared.trust)
	}
	runners, err := replicas.Dial(rpc.Sign(shared.key), grpc.WithTransportCredentials(transport))
	if err != nil {
		return flagged("runners", err)
	}
	defer runners.Close()
	return c.serveGateway(ctx, log, monitor, shared, front, runners)
}

type gatewayFlags struct {
	frontFlags
	oidcFlags
	TrustedProxies   []netip.Prefix `placeholder:"CIDR" help:"Networks of the proxies whose X-Forwarded-For is believed."`
	MaxRequests      uint32         `default:"60000" help:"Requests a minute from one user, beyond which more are refused. Zero is no limit."`
	AdminPassword    string         `placeholder:"PASSWORD" help:"Creates the user admin on first start. Without it, a one-time setup link is printed."`
	RedisURL         string         `placeholder:"URL" help:"A redis:// URL for counting requests and messages across gateways. Without it, each counts by itself."`
	MaxQueued        uint32         `default:"50000" help:"Unanswered messages, of all users, beyond which more are refused."`
	MaxQueuedPerUser uint32         `default:"2000" help:"The same for one user."`
}

func (f gatewayFlags) openCounter(ctx context.Context, log *slog.Logger, shared *state) (counter.Counter, error) {
	if f.RedisURL == "" {
		return counter.NewLocal(), nil
	}
	options, err := redisOptions(f.RedisURL, shared.trust)
	if err != nil {
		return nil, err
	}
	counts, err := counter.OpenRedis(ctx, options, log)
	if err == nil {
		shared.closers = append(shared.closers, counts)
	}
	return counts, err
}

func (f gatewayFlags) serveGateway(
	ctx context.Context, log *slog.Logger, monitor *telemetry.Monitor, shared *state, front *front, runners grpc.ClientConnInterface,
) error {
	counts, err := f.openCounter(ctx, log, shared)
	if err != nil {
		return flagged("redis-url", err)
	}
	service, err := gateway.New(ctx, gateway.Config{
		Store: shared.store, Blobs: shared.blobs, Bus: shared.bus, Counter: counts, Key: shared.key, Profiles: shared.profiles,
		Vault: shared.vault, Runners: runners, SSO: f.sso(shared.trust), Log: log,
		Guarded: policy.Store{Store: shared.store}.Guard(shared.egressAllow).Transport(shared.trust),
		Door:    gateway.Door{PublicURL: front.public, PublicURLGiven: f.PublicURL != "", TrustedProxies: f.TrustedProxies, RequestsPerMinute: int64(f.MaxRequests)},
		Limits:  run.Limits{PerUser: int64(f.MaxQueuedPerUser), Total: int64(f.MaxQueued)},
	})
	if err != nil {
		return err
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
	monitor.Ready(shared.store.Ping)
	if link != "" {
		fmt.Println("Warren is ready. Create the first account at", link)
	} else {
		fmt.Println("Warren is ready at", front.public)
	}
	return front.wait(ctx)
}
