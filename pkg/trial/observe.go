package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/pkg/check"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Limits on the files of one attempt that expectations can look into, in bytes.
const maxWrittenFile, maxWritten = 1 << 20, 16 << 20

// ownFailures are the reasons for which a run fails through the agent's own doing. Any other says nothing of the agent.
var ownFailures = []string{"step_limit", "time_limit", "repeated_call", "empty_answer", "instructions_too_large", "instructions_not_text", "model_overflow"}

// lastingFailures would meet every later attempt too.
var lastingFailures = []string{"budget_exceeded", "model_unavailable", "model_unauthorized", "model_exhausted", "storage_unavailable"}

// observation is what the journals of an attempt show.
type observation struct {
	steps   []check.Step
	changed []string
	took    time.Duration
	// failure is the agent's own, and mishap is anything else that ended one of its runs or failed one of its calls.
	failure, mishap *journal.Failure
}

// observe reads the attempt's conversation from its message on, with each subagent's steps after the call that started it.
func (s Store) observe(ctx context.Context, a attempt) (*observation, error) {
	q := s.Store.Read()
	conversations, err := q.ConversationsOfAttempt(ctx, db.ConversationsOfAttemptParams{AgentID: a.Trial.AgentID, UserID: a.id})
	if err != nil || len(conversations) == 0 {
		return nil, fmt.Errorf("find the conversations of attempt %s: %w", a.id, cmp.Or(err, fault.Missing("conversation")))
	}
	journals := map[string][]journal.Event{}
	for _, one := range conversations {
		if journals[one.ID], err = conversation.ReadAll(ctx, q, one.ID); err != nil {
			return nil, err
		}
	}
	own, o := journals[conversations[0].ID], &observation{}
	o.follow(own[max(slices.IndexFunc(own, func(event journal.Event) bool { return event.RunID == a.RunID }), 0):], "", journals)
	return o, nil
}

// follow takes each subagent's journal out of journals as it reads it.
func (o *observation) follow(events []journal.Event, subagent string, journals map[string][]journal.Event) {
	calls := map[string]int{}
	for _, event := range events {
		switch {
		case event.UserMessage != nil && event.UserMessage.Report == nil && subagent == "":
			o.steps = append(o.steps, check.Step{Kind: check.Message, Text: event.UserMessage.Text})
		case event.AssistantMessage != nil:
			o.took += event.AssistantMessage.Took
			if text := event.AssistantMessage.Message.Text(); strings.TrimSpace(text) != "" {
				o.steps = append(o.steps, check.Step{Kind: check.Answer, Subagent: subagent, Text: text})
			}
			for _, call := range event.AssistantMessage.Message.Calls() {
				calls[call.ID] = len(o.steps)
				o.steps = append(o.steps, check.Step{Kind: check.Call, Subagent: subagent, Tool: call.Tool, Arguments: call.Arguments, Refused: true})
			}
		case event.ToolStarted != nil:
			o.steps[calls[event.ToolStarted.CallID]].Refused = false
		case event.TaskStarted != nil:
			task := event.TaskStarted
			o.steps[calls[task.CallID]].Refused = false
			theirs := journals[task.TaskID]
			delete(journals, task.TaskID)
			o.follow(theirs, task.Agent, journals)
		case event.ToolResult != nil:
			o.answer(&o.steps[calls[event.ToolResult.CallID]], event.ToolResult)
		case event.RunEnded != nil:
			o.end(event.RunEnded, subagent != "")
		}
	}
}

func (o *observation) answer(call *check.Step, result *journal.ToolResult) {
	call.Text, call.IsError = result.Text, result.IsError
	if !result.IsError || result.Decision != nil && result.Decision.Behavior == permission.Allow {
		call.Refused = false
	}
	if result.Unserved || result.Unknown {
		o.mishap = &journal.Failure{Reason: "unserved", Message: "Warren could not carry out a call of " + call.Tool}
	}
	o.changed, o.took = append(o.changed, result.Paths...), o.took+result.Took
}

// end leaves it to the agent to deal with a subagent that failed by its own doing, or that it cancelled.
func (o *observation) end(ended *journal.RunEnded, delegated bool) {
	switch {
	case ended.Failure != nil && !slices.Contains(ownFailures, ended.Failure.Reason):
		o.mishap = ended.Failure
	case delegated:
	case ended.Failure != nil:
		o.failure = ended.Failure
	case ended.Status == journal.Cancelled:
		o.mishap = &journal.Failure{Reason: "cancelled", Message: wasCancelled}
	}
}

// withHeld returns the workspace with the lessons that the runs left held, whose files count as changed.
func (o *observation) withHeld(ctx context.Context, q *db.Queries, files *workspace.CompositeFilesystem) (*workspace.CompositeFilesystem, error) {
	lessons, err := q.HeldLessons(ctx, files.PersonalID())
	if err != nil {
		return nil, fmt.Errorf("list the lessons of an attempt: %w", err)
	}
	amendments := make([]workspace.Amendment, len(lessons))
	for i, held := range lessons {
		if amendments[i], err = files.Amendment(ctx, q, held.ID); err != nil {
			return nil, err
		}
		for _, change := range amendments[i].Changes() {
			o.changed = append(o.changed, change.Path)
		}
	}
	return files.Amended(amendments...), nil
}

// written reads the files that the runs changed, as they left them.
func (o *observation) written(ctx context.Context, q *db.Queries, files *workspace.CompositeFilesystem) (all []check.Written, _ error) {
	files, err := o.withHeld(ctx, q, files)
	if err != nil {
		return nil, err
	}
	room := int64(maxWritten)
	for _, path := range slices.Compact(slices.Sorted(slices.Values(o.changed))) {
		file, err := files.Stat(ctx, path)
		if fault.Is(err, fault.NotFound) || file.Folder {
			continue
		}
		var text string
		if err == nil {
			text, err = file.Text(ctx, min(maxWrittenFile, room))
		}
		if err != nil && !fault.Is(err, fault.TooLarge) && !fault.Is(err, fault.Invalid) {
			return nil, err
		}
		all, room = append(all, check.Written{Path: path, Text: text}), room-int64(len(text))
	}
	return all, nil
}
