package shell

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/pkg/sandbox"
	"warren/pkg/tool"
	"warren/pkg/workspace"
)

const (
	// reattachPatience is how long a sandbox service may be out of reach before its command is given up for lost.
	reattachPatience = 20 * time.Second
	reattachDelay    = 500 * time.Millisecond
	// maxPreview bounds what a runner keeps of a command's output for watchers who join late.
	maxPreview = 256 << 10
)

// Session is one run's use of its sandbox.
type Session struct {
	Pool    *Pool
	Network Network
	// Hosts is what the model is told that it can reach.
	Hosts []policy.Host

	Agent          access.Agent
	ConversationID string
	Files          *workspace.CompositeFilesystem
	policy.Sandboxes
	// Image is as in [sandbox.Command].
	Image string
}

func (s *Session) user() User {
	return User{UserID: s.Agent.Principal(), AgentID: s.Agent.ID(), ConversationID: s.ConversationID}
}

// impersonal reports whether other people's commands run in the same sandbox.
func (s *Session) impersonal() bool { return s.Scope == policy.PerAgent || s.Scope == policy.Global }

// view names what a sandbox may show, and so who may run commands beside whom.
// Someone whose level falls gets a new one, without the files that the old one showed.
// So does a conversation with restrictions of its own: they must bind all of its commands' changes, and nobody else's.
func (s *Session) view(rules permission.Policy) string {
	view := fmt.Sprintln(s.Agent.Principal(), s.Agent.ID(), s.Agent.Level(), s.impersonal())
	if restrictions := rules.Restrictions(); restrictions != "" {
		view += fmt.Sprintf("%s %.8x", s.ConversationID, sha256.Sum256([]byte(restrictions)))
	}
	return view
}

// run returns a refusal only if the command did not start, or has been killed.
func (s *Session) run(ctx context.Context, env tool.Env, origins []string, command sandbox.Command) (_ string, err error) {
	view := &projected{files: s.Files, env: env, concealed: conversation.Conceals(s.Agent.Level()), impersonal: s.impersonal(), withheld: map[string]bool{}}
	var terms string
	if command.Routes, terms, err = s.Network.routes(ctx, s.user(), origins, s.impersonal()); err != nil {
		return "", notStarted(env, err)
	}
	command.View, command.OperationID, command.Resume, command.Output = s.view(env.Policy), env.OperationID, env.Resumed, bounded(env.Output)
	command.Image, command.Environment = s.Image, s.Mirrors.Variables(nil)
	env.Sight.Definition = !view.concealed

	killable, stop := killWith(ctx)
	defer stop()
	result, err := s.see(killable, command, terms, view)
	killed := errors.Is(err, sandbox.ErrKill)
	if killed || err == nil && !result.Running {
		s.disconnect(ctx, command)
	}
	if killed {
		return "", tool.Mistake("the command was cancelled, and all its processes were ended; files that it had written are saved with the next command")
	}
	return describe(result), err
}

// see carries a command through to its result, whatever becomes of connections.
func (s *Session) see(ctx context.Context, command sandbox.Command, terms string, view *projected) (sandbox.Result, error) {
	scope := s.user().scope(s.Scope)
	scope.image = s.Image
	at, err := s.Pool.find(ctx, scope)
	if err == nil && at.id == "" && !command.Resume {
		at, err = s.Pool.move(ctx, scope, at)
	}
	if err != nil {
		return sandbox.Result{}, notStarted(view.env, err)
	}
	var dropped time.Time
	for moved := false; at.id != ""; {
		client, err := s.Pool.client(at.address)
		if err != nil {
			return sandbox.Result{}, err
		}
		command.Key = at.id
		if err := s.connect(ctx, command, terms); err != nil {
			if command.Resume {
				return sandbox.Result{}, err
			}
			return sandbox.Result{}, notStarted(view.env, err)
		}
		began := time.Now()
		result, err := client.Execute(ctx, command, view)
		switch {
		case err == nil, ctx.Err() != nil:
			return result, err
		case errors.Is(err, sandbox.ErrLost):
			return result, tool.ErrLost
		case errors.Is(err, sandbox.ErrNotStarted) && !command.Resume:
			from := at
			if !moved && view.outage == nil && !s.Pool.keeps(ctx, at, err) {
				at, _ = s.Pool.move(ctx, scope, at)
			}
			if moved = true; at == from || at.id == "" {
				return result, notStarted(view.env, err)
			}
			continue
		case view.outage != nil:
			return result, view.outage
		case !fault.Is(err, fault.Unavailable):
			return result, err
		}
		if command.Resume = true; dropped.IsZero() || time.Since(began) > reattachPatience {
			dropped = time.Now()
		}
		if time.Since(dropped) > reattachPatience {
			break
		}
		select {
		case <-time.After(reattachDelay):
		case <-ctx.Done():
		}
	}
	return sandbox.Result{}, tool.ErrLost
}

// notStarted makes an error a refusal, which says for certain that nothing ran, unless an earlier attempt may have.
func notStarted(env tool.Env, err error) error {
	if env.Resumed {
		return err
	}
	if known, ok := fault.As(err); ok {
		return tool.Unserved("the command was not run: %s", known.Message)
	}
	return fmt.Errorf("%w (%w)", tool.Unserved("the command was not run, because the sandbox could not be started; tell the user"), err)
}

// killWith returns a context that kills the command if the run is ending. If it
// is only leaving this runner, the command goes on for the next to rejoin.
func killWith(ctx context.Context) (context.Context, func()) {
	killable, end := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		cause := context.Cause(ctx)
		if _, failed := errors.AsType[*journal.Failure](cause); failed || errors.Is(cause, harness.ErrCancelled) {
			cause = sandbox.ErrKill
		}
		end(cause)
	})
	return killable, func() {
		stop()
		end(nil)
	}
}

func bounded(output func(string)) func(string) {
	room := maxPreview
	return func(text string) {
		if room > 0 {
			room -= len(text)
			output(text)
		}
	}
}
