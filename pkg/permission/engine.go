// Package permission judges tool calls before they run.
package permission

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/tool"
)

// Engine allows what stays inside the workspace, where every change can be
// undone, and denies the rest.
type Engine struct{}

// Check returns a Forbidden fault for a call that may not run.
func (Engine) Check(_ context.Context, call tool.Invocation) error {
	if effect := call.Tool.Effect; effect == tool.ReadOnly || effect == tool.Workspace {
		return nil
	}
	return fault.New(fault.Forbidden, "denied", "%s acts outside the workspace, which this agent is not permitted to do", call.Tool.Spec.Name)
}
