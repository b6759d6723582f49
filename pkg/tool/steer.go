package tool

import (
	"context"
	"encoding/json"
)

// ScreenedNote keeps a model from telling its user that a file does not exist.
const ScreenedNote = "\n[Files that you may not read without approval were left out.]"

// Running is a call that only has to be run.
type Running = func(context.Context, Env) (string, error)

// Steered returns a tool that looks like this one, and has steer prepare each call that
// fits its schema. That is for a tool whose effect depends on where its arguments lead.
func (t *Tool) Steered(steer func(arguments json.RawMessage) (Invocation, error)) *Tool {
	steered := *t
	steered.steer = steer
	return &steered
}

// Within returns an invocation that is run by around.
func (i Invocation) Within(around func(context.Context, Env, Running) (string, error)) Invocation {
	inner := i.run
	i.run = func(ctx context.Context, env Env) (string, error) { return around(ctx, env, inner) }
	return i
}
