package harness

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/tool"
)

// maxParallelCalls bounds the memory and the queries of one run.
const maxParallelCalls = 8

// callTools answers the next call, or the next few if they only read. So calls
// see each other's changes in the order that the model made them.
func (l *loop) callTools(ctx context.Context) error {
	call := l.unanswered[0]
	policy, err := l.Gate.Policy(ctx)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	if policy.Planning = l.planning; l.begun || l.tasks[call.ID] != nil {
		return l.rejoin(ctx, policy, call)
	}
	a, err := l.permit(ctx, policy, call)
	switch {
	case err != nil:
		return l.answerError(ctx, a, err, 0)
	case a.asks != nil:
		return l.ask(ctx, policy)
	case a.invocation.Tool.Effect == tool.ReadOnly:
		return l.read(ctx, policy, a)
	case a.invocation.Tool.Effect == tool.Workspace:
		return l.write(ctx, a)
	case a.invocation.Tool.Effect == tool.Delegated:
		return l.delegate(ctx, policy, a)
	}
	// Whoever finds the intent without a result knows that the call may have had
	// its effect, and a holder that is fenced never starts.
	intent := journal.Body{ToolStarted: &journal.ToolStarted{CallID: call.ID, Decision: a.decision}, Untrusted: a.invocation.ReadsUntrusted()}
	if !a.invocation.Reach.Harmless {
		intent.ToolStarted.Digest = digestOf(call)
	}
	if err := l.commit(ctx, Edit{}, intent); err != nil {
		return err
	}
	if ctx.Err() != nil {
		l.begun = false // This loop knows that it did not start the call.
		return context.Cause(ctx)
	}
	a.decision = nil
	return l.actOutside(ctx, a)
}

// rejoin takes up a call whose intent another holder committed. That was its
// decision: to deny it now would say that it had not run.
func (l *loop) rejoin(ctx context.Context, policy permission.Policy, call model.Call) (err error) {
	a := l.newAttempt(policy, call)
	if a.invocation, err = l.Tools.Prepare(call); err != nil || !a.invocation.Tool.Effect.Resumable() {
		return l.commit(ctx, Edit{}, journal.Body{ToolResult: unknownResult(call)})
	}
	if answered := l.answerTo(call); answered != nil {
		if a.described, err = a.invocation.Call(ctx, l.Files); err != nil {
			return err
		}
		a.approve(answered)
	}
	if a.env.Resumed = true; a.env.Task != nil {
		return l.delegate(ctx, policy, a)
	}
	return l.actOutside(ctx, a)
}

// read runs the allowed read-only calls at the front together, and commits their results together.
func (l *loop) read(ctx context.Context, policy permission.Policy, first *attempt) error {
	attempts := []*attempt{first}
	for _, call := range l.unanswered[1:min(len(l.unanswered), maxParallelCalls)] {
		a, err := l.permit(ctx, policy, call)
		if err != nil || a.asks != nil || a.invocation.Tool.Effect != tool.ReadOnly {
			break
		}
		attempts = append(attempts, a)
	}
	bodies, failures, began := make([]journal.Body, len(attempts)), make([]error, len(attempts)), time.Now()
	var readers sync.WaitGroup
	for i, a := range attempts {
		readers.Go(func() {
			text, err := a.run(ctx)
			bodies[i].ToolResult, failures[i] = l.result(ctx, a, text, err)
		})
	}
	readers.Wait()
	if err := cmp.Or(failures...); err != nil {
		return err
	}
	bodies[0].ToolResult.Took = time.Since(began)
	return l.commit(ctx, Edit{}, bodies...)
}

// write commits a call's changes with its result, so they happen exactly once.
func (l *loop) write(ctx context.Context, a *attempt) error {
	began := time.Now()
	text, err := a.run(ctx)
	if err != nil {
		return l.answerError(ctx, a, err, time.Since(began))
	}
	result, err := l.result(ctx, a, text, nil)
	if err != nil {
		return err
	}
	result.Took = time.Since(began)
	if err = l.commitChanges(ctx, a, *result); isRefusal(err) {
		return l.answerError(ctx, a, err, result.Took)
	}
	return err
}

func (l *loop) commitChanges(ctx context.Context, a *attempt, result journal.ToolResult) error {
	for _, change := range a.stage.Changes() {
		result.Paths = append(result.Paths, change.Path)
		a.env.Sight.Wrote(change)
	}
	result.Seen = a.env.Sight.New
	return l.commit(ctx, Edit{Tool: a.call.Tool, Reason: a.invocation.Reach.Reason, Changes: a.stage.Changes()}, journal.Body{ToolResult: &result})
}

// actOutside runs a call whose intent has been committed.
func (l *loop) actOutside(ctx context.Context, a *attempt) error {
	began := time.Now()
	text, err := a.run(ctx)
	var result *journal.ToolResult
	switch {
	case err == nil:
		// What has happened is recorded, even if the run is being stopped or its changes are refused.
		result = l.describe(ctx, a, text, nil)
		result.Took = time.Since(began)
		if err = l.commitChanges(ctx, a, *result); !isRefusal(err) {
			return err
		}
		refusal, _ := fault.As(err)
		result.Text += "\n[Correction: none of its changes to files was saved, nor will be until this is put right: " + refusal.Message + "]"
	case isRefusal(err):
		result = l.describe(ctx, a, "", err)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case fault.Is(err, fault.Unavailable) && a.invocation.Tool.Effect.Resumable():
		return err
	default:
		if !errors.Is(err, tool.ErrLost) {
			l.Log.ErrorContext(ctx, "tool failed", "call", a.call.ID, "error", err)
		}
		result = unknownResult(a.call)
	}
	result.Took = time.Since(began)
	return l.commit(ctx, Edit{}, journal.Body{ToolResult: result})
}

func (l *loop) answerError(ctx context.Context, a *attempt, err error, took time.Duration) error {
	result, err := l.result(ctx, a, "", err)
	if err != nil {
		return err
	}
	result.Took = took
	return l.commit(ctx, Edit{}, journal.Body{ToolResult: result})
}
