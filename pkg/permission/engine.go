// Package permission judges tool calls before they run.
package permission

import (
	"context"
	"slices"

	"warren/pkg/fault"
	"warren/pkg/tool"
)

// Engine allows what stays inside the workspace, where every change can be undone.
type Engine struct {
	// Allow names the tools that may also act outside it.
	Allow []string
}

// Check returns a Forbidden fault for a call that may not run.
func (e Engine) Check(_ context.Context, call tool.Invocation) error {
	name := call.Tool.Spec.Name
	switch {
	case call.MayRepeat:
		return fault.New(fault.Forbidden, "denied", "this same call of %s may already have had its effect, and only a person can decide to repeat it; tell the user", name)
	case call.Tool.Effect.Outside() && !slices.Contains(e.Allow, name):
		return fault.New(fault.Forbidden, "denied", "%s acts outside the workspace, which this agent is not permitted to do", name)
	}
	return nil
}
