package shell

import (
	"context"
	"errors"
	"slices"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/policy"
	"warren/pkg/sandbox"
	"warren/pkg/telemetry"
)

const (
	// reviewInterval is how often a program's leave to run is checked, and its lease renewed.
	reviewInterval = 5 * time.Second
	// programLease ends a program whose runner is lost, or can no longer tell whether it may run.
	programLease = time.Minute
)

var (
	errNoPlace   = fault.New(fault.Conflict, "no_sandbox", "it is a program, which runs only in a sandbox, and there is none; an admin can see why under Sandbox")
	errSlowStart = fault.New(fault.Conflict, "no_sandbox", "its sandbox did not start in time, as happens while an image is pulled; try again in a few minutes")
)

// Programs starts the programs of one user with one agent. Each has a sandbox
// of its own, which the [Warden] destroys as it does those of commands.
type Programs struct {
	Pool     *Pool
	Policies policy.Store
	Agent    access.Agent
	// ConversationID is empty unless they end with that conversation.
	ConversationID string
	// Image is as in [sandbox.Command].
	Image   string
	Mirrors policy.Mirrors
}

// Program is one that has been started.
type Program struct {
	*sandbox.Process
	forgotten chan struct{}
}

// Close returns once nothing of the program is left.
func (p Program) Close() error {
	err := p.Process.Close()
	<-p.forgotten
	return err
}

// Start starts a program that may reach some origins, and the registries until it first
// speaks. It runs before anyone has approved a call, so the proxy adds no credential for it.
func (p Programs) Start(ctx context.Context, arguments []string, environment map[string]string, origins []string) (Program, error) {
	program, err := p.start(ctx, arguments, environment, origins)
	// gRPC can give up at the deadline before ctx's own timer has fired, so the clock is asked.
	if deadline, bounded := ctx.Deadline(); err != nil && bounded && !time.Now().Before(deadline) {
		return Program{}, errSlowStart
	}
	return program, err
}

func (p Programs) start(ctx context.Context, arguments []string, environment map[string]string, origins []string) (Program, error) {
	if !p.Pool.Status(ctx).TakesCommands() {
		return Program{}, errNoPlace
	}
	routes, registries, err := p.routes(ctx, origins)
	if err != nil {
		return Program{}, err
	}
	own := scope{kind: "program " + id.New(), User: User{UserID: p.Agent.Principal(), AgentID: p.Agent.ID(), ConversationID: p.ConversationID}}
	at, err := p.Pool.move(ctx, own, place{})
	if errors.Is(err, errNoSandbox) {
		return Program{}, errNoPlace
	} else if err != nil {
		return Program{}, err
	}
	life := telemetry.Untraced(context.WithoutCancel(ctx))
	forget := func() {
		ctx, cancel := context.WithTimeout(life, wardenPatience)
		defer cancel()
		_ = p.Pool.store.Write().DeleteSandbox(ctx, at.id) // The warden finds a row that is left.
	}
	program := Program{forgotten: make(chan struct{})}
	client, err := p.Pool.client(at.address)
	if err == nil {
		program.Process, err = client.Start(ctx, sandbox.Program{
			Key: at.id, Image: p.Image, Arguments: arguments, Environment: p.Mirrors.Variables(environment),
			Routes: slices.Concat(routes, registries), Lease: programLease,
		})
	}
	if err != nil {
		forget()
		return Program{}, err
	}
	go func() {
		defer close(program.forgotten)
		defer forget()
		for ticks := time.Tick(reviewInterval); ; {
			select {
			case <-program.Done():
				return
			case <-ticks:
				p.review(life, program.Process, own, origins, routes)
			}
		}
	}()
	return program, nil
}

// review ends a program whose routes would no longer be what they are. If it can't tell, it lets the lease run on.
func (p Programs) review(ctx context.Context, process *sandbox.Process, own scope, origins []string, routes []sandbox.Route) {
	ctx, cancel := context.WithTimeout(ctx, wardenPatience)
	defer cancel()
	at, err := p.Pool.find(ctx, own)
	now := routes
	if err == nil && len(origins) > 0 {
		now, _, err = p.routes(ctx, origins)
	}
	switch {
	case err != nil && !fault.Is(err, fault.Forbidden):
	case err != nil || at.id == "" || !slices.Equal(now, routes):
		process.Close()
	default:
		_ = process.Renew() // If that fails, it has ended.
	}
}

// routes fails with a Forbidden fault if one of the origins is closed.
func (p Programs) routes(ctx context.Context, origins []string) (routes, registries []sandbox.Route, _ error) {
	hosts, err := p.Policies.Hosts(ctx)
	if err != nil {
		return nil, nil, err
	}
	rules, err := p.Policies.Load(ctx, p.Agent, policy.Permissions{}, "")
	if err != nil {
		return nil, nil, err
	}
	for _, origin := range origins {
		i := slices.IndexFunc(hosts, func(host policy.Host) bool { return host.Sandbox && host.Host == origin })
		switch {
		case i < 0:
			return nil, nil, fault.New(fault.Forbidden, "host_closed", "it needs %s, which an admin has not let commands reach", origin)
		case rules.Forbids(origin):
			return nil, nil, fault.New(fault.Forbidden, "host_closed", "it needs %s, which a rule forbids", origin)
		}
		routes = append(routes, sandbox.Route{Origin: origin, Private: hosts[i].Private})
	}
	for _, host := range hosts {
		if host.Registry && !rules.Forbids(host.Host) {
			registries = append(registries, sandbox.Route{Origin: host.Host, Private: host.Private, Setup: true})
		}
	}
	return routes, registries, nil
}
