// Package access decides who may touch what. Its types are proofs: only this
// package can fill one in, and the code that reads or writes asks for one, so a
// check can't be forgotten. What a caller may not see is reported as missing.
package access

import (
	"context"

	"warren/pkg/fault"
)

// Actor is the user that a request or a run acts for.
type Actor struct {
	ID    string
	Admin bool
}

type actorKey struct{}

// WithActor is for the code that has just established who is calling.
func WithActor(ctx context.Context, actor Actor) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// Caller returns the actor. No actor means refusal.
func Caller(ctx context.Context) (Actor, error) {
	actor, ok := ctx.Value(actorKey{}).(Actor)
	if !ok {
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
