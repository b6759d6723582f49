package harness

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

// maxParallelCalls bounds the memory and the queries of one run.
const maxParallelCalls = 8

// callTools answers the next call, or the next few if they only read. So calls
// see each other's changes in the order that the model made them.
func (l *loop) callTools(ctx context.Context) error {
	calls := l.nextBatch()
	stage, began := l.Files.Stage(), time.Now()
	results := make([]*journal.ToolResult, len(calls))
	var group errgroup.Group
	for i, call := range calls {
		group.Go(func() error {
			text, err := l.callTool(ctx, call, stage)
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			results[i] = l.result(call, text, err)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	results[0].Took = time.Since(began)

	// Only a call that runs alone can have staged anything.
	var edit Edit
	if !results[0].IsError {
		edit = Edit{Tool: calls[0].Tool, Changes: stage.Changes()}
	}
	for _, change := range edit.Changes {
		results[0].Paths = append(results[0].Paths, change.Path)
	}
	bodies := make([]journal.Body, len(results))
	for i, result := range results {
		bodies[i].ToolResult = result
	}
	err := l.commit(ctx, edit, bodies...)
	if _, refused := errors.AsType[*fault.Error](err); refused && len(edit.Changes) > 0 {
		return l.commit(ctx, Edit{}, journal.Body{ToolResult: l.result(calls[0], "", err)})
	}
	return err
}

func (l *loop) nextBatch() []model.Call {
	reading := 0
	for _, call := range l.unanswered[:min(len(l.unanswered), maxParallelCalls)] {
		if found := l.Tools.Find(call.Tool); found == nil || found.Effect != tool.ReadOnly {
			break
		}
		reading++
	}
	return l.unanswered[:max(reading, 1)]
}

// callTool is the only place where a tool runs.
func (l *loop) callTool(ctx context.Context, call model.Call, files vfs.FS) (string, error) {
	switch l.lastStop {
	case model.StopLength:
		return "", tool.Mistake("your answer was cut off at the output limit, so none of its calls was run; do the work in smaller pieces")
	case model.StopRefused:
		return "", tool.Mistake("the provider stopped your answer, so none of its calls was run")
	case model.StopDone:
	}
	invocation, err := l.Tools.Prepare(call)
	if err != nil {
		return "", err
	}
	if err := l.Gate.Check(ctx, invocation); err != nil {
		return "", err
	}
	return invocation.Run(ctx, tool.Env{Files: files, OperationID: call.ID})
}

// result turns whatever a call came to into something that the model can act on.
func (l *loop) result(call model.Call, text string, err error) *journal.ToolResult {
	if mistake, ok := errors.AsType[*fault.Error](err); ok {
		text = "Error: " + mistake.Message
	} else if err != nil {
		l.Log.Error("tool failed", "tool", call.Tool, "error", err)
		text = "Error: the tool failed inside Warren, through no fault of the call. Try once more, then tell the user."
	}
	if l.goingInCircles(call, text) {
		text += repeatWarning
	}
	return &journal.ToolResult{Result: model.Result{CallID: call.ID, Text: text, IsError: err != nil}}
}
