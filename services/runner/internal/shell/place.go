package shell

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/policy"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/tool"
)

var errNoSandbox = tool.Mistake("no sandbox is available at the moment; tell the user")

// User is who runs commands, with which agent and in which conversation.
type User struct {
	UserID, AgentID, ConversationID string
}

// scope is what shares one sandbox. The ids that it does not depend on are empty.
type scope struct {
	kind string
	User
	// image is empty for the default. Whoever needs another shares another sandbox.
	image string
}

func (u User) scope(kind string) scope {
	switch kind {
	case policy.PerConversation:
		return scope{kind: kind, User: u}
	case policy.PerWorkspace:
		return scope{kind: kind, User: User{UserID: u.UserID, AgentID: u.AgentID}}
	case policy.PerUser:
		return scope{kind: kind, User: User{UserID: u.UserID}}
	case policy.PerAgent:
		return scope{kind: kind, User: User{AgentID: u.AgentID}}
	}
	return scope{kind: kind}
}

func (s scope) String() string {
	return strings.TrimSpace(strings.Join([]string{s.kind, s.UserID, s.AgentID, s.ConversationID}, "/") + " " + s.image)
}

// place is where a scope's sandbox lives.
type place struct {
	id, address string
}

// find returns the zero place if the scope has no sandbox.
func (p *Pool) find(ctx context.Context, of scope) (place, error) {
	found, err := p.store.Read().Sandbox(ctx, store.Reference(of.String()))
	if found.Stale {
		err = p.store.Write().TouchSandbox(ctx, found.ID)
	}
	if err != nil && !store.NoRows(err) {
		return place{}, fmt.Errorf("look up a sandbox: %w", err)
	}
	return place{found.ID, found.Address}, nil
}

// keeps reports whether a scope should stay where a command was refused. A service that is
// checking itself again still has its sandboxes, which is no use if this one could not be made.
func (p *Pool) keeps(ctx context.Context, at place, refusal error) bool {
	ctx, cancel := context.WithTimeout(ctx, statusTimeout)
	defer cancel()
	client, err := p.client(at.address)
	if err != nil {
		return false
	}
	status, _ := client.Status(ctx)
	return status.Ready || status.Starting && !fault.Is(refusal, fault.Unavailable)
}

// move gives a scope a new sandbox, on a service that takes commands.
func (p *Pool) move(ctx context.Context, of scope, from place) (place, error) {
	asking, cancel := context.WithTimeout(ctx, statusTimeout)
	defer cancel()
	address, status, err := p.choose(asking, of.String())
	if err != nil || !status.TakesCommands() {
		return from, errNoSandbox
	}
	err = p.store.Tx(ctx, func(tx *db.Queries) error {
		if err := tx.AbandonSandbox(ctx, from.id); err != nil {
			return err
		}
		return tx.PlaceSandbox(ctx, db.PlaceSandboxParams{
			ID: id.New(), Address: address, Scope: store.Reference(of.String()),
			UserID: store.Reference(of.UserID), AgentID: store.Reference(of.AgentID), ConversationID: store.Reference(of.ConversationID),
		})
	})
	if err != nil {
		return from, fmt.Errorf("place a sandbox: %w", err)
	}
	return p.find(ctx, of)
}

// haltPatience is how long the end of a run waits for a sandbox service.
const haltPatience = 10 * time.Second

// Halt kills a command that some other runner started. It tries every kind of
// scope and every image, since the choices may have changed since.
func (p *Pool) Halt(ctx context.Context, user User, operationID string) (failed error) {
	if p.services == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), haltPatience)
	defer cancel()
	for _, kind := range policy.SandboxScopes {
		found, err := p.store.Read().SandboxesOfAnyImage(ctx, user.scope(kind).String())
		for _, at := range found {
			err = errors.Join(err, p.kill(ctx, place{at.ID, at.Address}, operationID))
		}
		failed = errors.Join(failed, err)
	}
	return failed
}

func (p *Pool) kill(ctx context.Context, at place, operationID string) error {
	client, err := p.client(at.address)
	if err != nil {
		return err
	}
	return client.Kill(ctx, at.id, operationID)
}
