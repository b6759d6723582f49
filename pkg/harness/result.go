package harness

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/tool"
)

// result is for a call that has changed nothing yet. If the run is being
// stopped or storage is down it has no result, and is left to be run again.
func (l *loop) result(ctx context.Context, a *attempt, text string, err error) (*journal.ToolResult, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if fault.Is(err, fault.Unavailable) {
		return nil, err
	}
	return l.describe(ctx, a, text, err), nil
}

// isRefusal reports whether err says for certain that nothing was done. An outage does not.
func isRefusal(err error) bool {
	found, ok := fault.As(err)
	return ok && found.Kind != fault.Unavailable
}

// describe turns whatever a call came to into something that the model can act on.
func (l *loop) describe(ctx context.Context, a *attempt, text string, err error) *journal.ToolResult {
	if mistake, ok := fault.As(err); ok {
		text = "Error: " + mistake.Message
	} else if err != nil {
		l.Log.ErrorContext(ctx, "tool failed", "call", a.call.ID, "error", err)
		text = "Error: the tool failed inside Warren, through no fault of the call. Try once more, then tell the user."
	}
	if l.goingInCircles(a.call, text) {
		text += journal.RepeatWarning
	}
	result := &journal.ToolResult{
		Result: model.Result{CallID: a.call.ID, Text: text, IsError: err != nil}, Decision: a.decision, Unserved: tool.IsUnserved(err),
		FromDefinition: a.stage.ShowedDefinition() || a.env.Sight.Definition,
		Untrusted:      a.stage.OpenedUntrusted() || a.env.Sight.Untrusted,
	}
	if err == nil {
		result.Seen, result.Skill, result.Equipped = a.env.Sight.New, a.env.Sight.Skill, a.env.Sight.Equipped
		if step := a.invocation.Reach.Plan; step == tool.EnterPlan || step == tool.ExitPlan {
			result.Planning = new(step == tool.EnterPlan)
		}
	}
	return result
}

func unknownResult(call model.Call) *journal.ToolResult {
	return &journal.ToolResult{Unknown: true, Result: model.Result{
		CallID: call.ID, IsError: true,
		Text: "The outcome is unknown: this call was interrupted, and may or may not have had its effect. " +
			"It was not run again. Check if you can, and otherwise tell the user.",
	}}
}
