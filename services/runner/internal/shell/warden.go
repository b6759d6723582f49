package shell

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/policy"
	"warren/pkg/sandbox"
	"warren/pkg/store/db"
)

const (
	// connectedLifetime is the longest that a command with hosts runs.
	connectedLifetime = 24 * time.Hour
	// startPatience is how long a command that has been killed is killed again, in case it had yet to start.
	// It may be waiting for its service's first sandbox, and then for its own.
	startPatience = 2*sandbox.StartTimeout + 5*time.Minute
	// unusedMargin is how far a sandbox's last use can be behind, with the longest command, and to spare.
	unusedMargin = 3 * time.Hour
	// wardenPatience keeps one service that hangs from holding up the others.
	wardenPatience = 10 * time.Second
)

// connect puts a command that has hosts under the warden's watch, before it starts.
func (s *Session) connect(ctx context.Context, command sandbox.Command, terms string) error {
	if len(command.Routes) == 0 {
		return nil
	}
	var origins []string
	for _, route := range command.Routes {
		origins = append(origins, route.Origin)
	}
	user := s.user()
	return s.Pool.store.Write().ConnectCommand(ctx, db.ConnectCommandParams{
		OperationID: command.OperationID, SandboxID: command.Key, UserID: user.UserID, AgentID: user.AgentID, ConversationID: user.ConversationID,
		Origins: strings.Join(origins, " "), Terms: terms, LifetimeUs: connectedLifetime.Microseconds(),
	})
}

// disconnect is for a command that has ended.
func (s *Session) disconnect(ctx context.Context, command sandbox.Command) {
	if len(command.Routes) > 0 {
		_ = s.Pool.store.Write().DisconnectCommand(ctx, command.OperationID) // A row that is left expires.
	}
}

// Warden ends what has outlived its permission. Commands go on after their runs
// and files stay after their commands, so no run is there to notice.
type Warden struct {
	Pool    *Pool
	Network Network
	Access  *access.Checker
	Log     *slog.Logger
}

// Patrol makes one pass. What it can't do for want of a sandbox service is left for the next.
func (w Warden) Patrol(ctx context.Context) error {
	if exist, err := w.Pool.store.Read().SandboxesExist(ctx); err != nil || !exist || w.Pool.services == nil {
		return err
	}
	ctx = access.WithActor(ctx, access.Actor{ID: "warden"}) // Calls between services are signed with an actor.
	status := w.Pool.Status(ctx)
	if status.Limits.Idle == 0 {
		return nil // No service has answered yet.
	}
	pass := patrol{Warden: w, unreachable: map[string]bool{}}
	if err := pass.destroyAbandoned(ctx, status.Limits.Idle+unusedMargin); err != nil {
		return fmt.Errorf("destroy abandoned sandboxes: %w", err)
	}
	if err := pass.killForbidden(ctx); err != nil {
		return fmt.Errorf("review the commands that have hosts: %w", err)
	}
	return nil
}

type patrol struct {
	Warden
	unreachable map[string]bool
}

// tell reports whether a sandbox service did as it was told.
func (p patrol) tell(ctx context.Context, address string, order func(context.Context, *sandbox.Client) error) bool {
	if p.unreachable[address] {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, wardenPatience)
	defer cancel()
	client, err := p.Pool.client(address)
	if err == nil {
		err = order(ctx, client)
	}
	if p.unreachable[address] = err != nil; err != nil {
		p.Log.DebugContext(ctx, "a sandbox service is out of reach", "address", address, "error", err)
	}
	return err == nil
}

// destroyAbandoned forgets a sandbox that has gone unused for so long that its service, if that still lives, has reaped it.
func (p patrol) destroyAbandoned(ctx context.Context, unused time.Duration) error {
	st := p.Pool.store
	if err := st.Write().AbandonLostSandboxes(ctx, unused.Microseconds()); err != nil {
		return err
	}
	abandoned, err := st.Read().AbandonedSandboxes(ctx, unused.Microseconds())
	for i := 0; i < len(abandoned) && err == nil; i++ {
		box := abandoned[i]
		if p.tell(ctx, box.Address, func(ctx context.Context, client *sandbox.Client) error { return client.Discard(ctx, box.ID) }) || box.Reaped {
			err = st.Write().DeleteSandbox(ctx, box.ID)
		}
	}
	return err
}

func (p patrol) killForbidden(ctx context.Context) error {
	st := p.Pool.store
	running, err := st.Read().ConnectedCommands(ctx)
	if err != nil {
		return err
	}
	for _, row := range running {
		command := row.ConnectedCommand
		allowed, err := p.allows(ctx, command, row.Impersonal)
		if err != nil {
			return err
		}
		kill := func(ctx context.Context, client *sandbox.Client) error {
			return client.Kill(ctx, command.SandboxID, command.OperationID)
		}
		switch {
		case allowed && !row.Expired, !p.tell(ctx, row.Address, kill):
		case row.Expired:
			err = st.Write().DisconnectCommand(ctx, command.OperationID)
		default:
			err = st.Write().ExpireCommandSoon(ctx, db.ExpireCommandSoonParams{OperationID: command.OperationID, DelayUs: startPatience.Microseconds()})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// allows leaves out the agent's own rules, as a run keeps the version that it began with.
func (p patrol) allows(ctx context.Context, command db.ConnectedCommand, impersonal bool) (bool, error) {
	agent, err := p.Access.Agent(access.WithActor(ctx, access.Actor{ID: command.UserID}), command.AgentID, access.Use)
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Forbidden) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	origins := strings.Fields(command.Origins)
	rules, err := p.Network.Policies.Load(ctx, agent, policy.Permissions{}, command.ConversationID)
	if err != nil || slices.ContainsFunc(origins, rules.Forbids) {
		return false, err
	}
	_, terms, err := p.Network.routes(ctx, User{UserID: command.UserID, AgentID: command.AgentID}, origins, impersonal)
	return terms == command.Terms, err
}
