package harness

import (
	"cmp"
	"context"
	"errors"

	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/tool"
)

// delegate runs a call that starts a task or waits for one. If it has to wait, the
// delegating calls that follow it are started first, so that their tasks run side by side.
func (l *loop) delegate(ctx context.Context, policy permission.Policy, a *attempt) error {
	text, err := l.runDelegating(ctx, a)
	if _, pending := errors.AsType[*tool.Pending](err); pending {
		return cmp.Or(l.startFollowing(ctx, policy), err)
	}
	if err != nil && !isRefusal(err) {
		return cmp.Or(context.Cause(ctx), err)
	}
	return l.commit(ctx, Edit{}, journal.Body{ToolResult: l.describe(ctx, a, text, err)})
}

func (l *loop) runDelegating(ctx context.Context, a *attempt) (string, error) {
	a.env.Delegate = func(ctx context.Context, task *journal.TaskStarted) error {
		// An answer is read from its task's latest run, so there may be no next until it has been.
		for _, call := range l.unanswered {
			if open := l.tasks[call.ID]; open != nil && open.TaskID == task.TaskID {
				return tool.Mistake("that task has yet to answer its last message")
			}
		}
		task.CallID, task.Decision, task.Digest = a.call.ID, a.decision, digestOf(a.call)
		if err := l.commit(ctx, Edit{}, journal.Body{TaskStarted: task}); err != nil {
			return err
		}
		a.decision = nil
		return nil
	}
	return a.run(ctx)
}

// startFollowing keeps no result or refusal: each call is made again when its turn comes.
func (l *loop) startFollowing(ctx context.Context, policy permission.Policy) error {
	for _, call := range l.unanswered[1:] {
		if found := l.Tools.Find(call.Tool); found == nil || found.Effect != tool.Delegated {
			break
		}
		if l.tasks[call.ID] != nil {
			continue
		}
		a, err := l.permit(ctx, policy, call)
		if err == nil && a.asks == nil {
			_, err = l.runDelegating(ctx, a)
		}
		if _, pending := errors.AsType[*tool.Pending](err); err != nil && !pending && !isRefusal(err) {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	return nil
}
