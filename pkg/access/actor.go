// Package access decides who may touch what. Its types are proofs: only this
// package can fill one in, and the code that reads or writes asks for one, so a
// check can't be forgotten. What a caller may not see is reported as missing.
package access

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/store"
)

// Actor is the user that a request or a run acts for.
type Actor struct {
	ID    string
	Admin bool
	// TokenID names the API token that is being used, if any.
	TokenID string
	// Address is where the request came from.
	Address string
	// EventID names the channel's event that is being acted on, if any.
	EventID string
}

type actorKey struct{}

// WithActor is for the code that has just established who is calling.
func WithActor(ctx context.Context, actor Actor) context.Context {
	user := actor.ID
	if user == "" {
		// Not nobody, who is Warren itself and may use every connection.
		user = "a stranger at " + actor.Address
	}
	return context.WithValue(store.OnBehalfOf(ctx, user), actorKey{}, actor)
}

// Anyone returns the actor even if it is a stranger, who has an address and no ID.
func Anyone(ctx context.Context) Actor {
	actor, _ := ctx.Value(actorKey{}).(Actor)
	return actor
}

// Caller returns the actor. No actor means refusal.
func Caller(ctx context.Context) (Actor, error) {
	actor := Anyone(ctx)
	if actor.ID == "" {
		return Actor{}, fault.New(fault.Unauthenticated, "unauthenticated", "sign in first")
	}
	return actor, nil
}

// Admin is proof that the caller manages the installation. That gives no
// access to anyone's agents, files or conversations.
type Admin struct{ _ struct{} }

// AsAdmin refuses a caller who is not an admin.
func AsAdmin(ctx context.Context) (Admin, error) {
	actor, err := Caller(ctx)
	if err == nil && !actor.Admin {
		err = fault.New(fault.Forbidden, "admin_only", "only an admin can do this")
	}
	return Admin{}, err
}

// InPerson returns a caller who has signed in. It refuses an API token, so that
// one which leaks can't be turned into lasting access.
func InPerson(ctx context.Context) (Actor, error) {
	actor, err := Caller(ctx)
	if err == nil && actor.TokenID != "" {
		return Actor{}, fault.New(fault.Forbidden, "login_required", "an API token can't do this; sign in")
	}
	return actor, err
}
