package capture

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/store/db"
)

// turn is a message and all that it led to: its run, that run's retries, and the runs that its tasks' reports started.
type turn struct {
	message *journal.UserMessage
	events  []journal.Event
	// errands has, by the event that gave it, which turn of its task's conversation each is.
	errands map[int64]int
}

// turnsOf goes by runs, since a message that waits is journalled in the midst of another's events.
func turnsOf(events []journal.Event) (turns []*turn) {
	byRun, byTask, errands := map[string]*turn{}, map[string]*turn{}, map[string]int{}
	for _, event := range events {
		if message := event.UserMessage; message != nil {
			continued := byRun[message.RetryOf]
			if message.Report != nil {
				continued = byTask[message.Report.TaskID]
			}
			if continued == nil {
				continued = &turn{message: message, errands: map[int64]int{}}
				turns = append(turns, continued)
			}
			byRun[event.RunID] = continued
		}
		t := byRun[event.RunID]
		if t == nil {
			continue
		}
		t.events = append(t.events, event)
		if task := event.TaskStarted; task != nil {
			byTask[task.TaskID], t.errands[event.Seq] = t, errands[task.TaskID]
			errands[task.TaskID]++
		}
	}
	return turns
}

// answer is all that its user read.
func (t *turn) answer() string {
	var texts []string
	for _, event := range t.events {
		if event.AssistantMessage == nil {
			continue
		}
		if text := strings.TrimSpace(event.AssistantMessage.Message.Text()); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// personalRevision is that of the personal tree as the turn began.
func (t *turn) personalRevision() int64 {
	for _, event := range t.events {
		if event.RunStarted != nil {
			return event.RunStarted.PersonalRevision
		}
	}
	return 0
}

// call is one that has its result.
type call struct {
	model.Call
	result *journal.ToolResult
}

// argument returns one that is text, or nothing.
func (c call) argument(name string) string {
	var arguments map[string]any
	_ = json.Unmarshal([]byte(c.Arguments), &arguments) // A malformed call has none.
	text, _ := arguments[name].(string)
	return text
}

// scene is a turn, with what came before it and what its subagents did.
type scene struct {
	*turn
	earlier []*turn
	calls   []call
	// skills has the folders of those that were loaded, and subagents the names of those that were given work.
	skills, subagents []string
}

func readScene(ctx context.Context, q *db.Queries, conversationID, runID string) (*scene, error) {
	events, err := conversation.ReadAll(ctx, q, conversationID)
	if err != nil {
		return nil, err
	}
	turns := seenBy(runID, turnsOf(events))
	at := slices.IndexFunc(turns, func(t *turn) bool {
		return slices.ContainsFunc(t.events, func(event journal.Event) bool { return event.RunID == runID })
	})
	if at < 0 {
		return nil, fault.Missing("run")
	}
	s := &scene{turn: turns[at], earlier: turns[:at]}
	return s, s.follow(ctx, q, s.turn)
}

// seenBy leaves out what had been replaced before a run began. The run itself may have been since.
// It comes after errands are counted, since a task's conversation keeps those that were replaced.
func seenBy(runID string, turns []*turn) []*turn {
	var sent int64
	for _, t := range turns {
		if at := slices.IndexFunc(t.events, func(event journal.Event) bool { return event.RunID == runID }); at >= 0 {
			sent = t.events[at].Seq
		}
	}
	for _, t := range turns {
		t.events = slices.DeleteFunc(t.events, func(event journal.Event) bool { return event.ReplacedBy != 0 && event.ReplacedBy <= sent })
	}
	return slices.DeleteFunc(turns, func(t *turn) bool { return len(t.events) == 0 })
}

// follow gathers what a turn did, and each subagent's work in its place.
func (s *scene) follow(ctx context.Context, q *db.Queries, t *turn) error {
	made := map[string]model.Call{}
	for _, event := range t.events {
		switch {
		case event.RunStarted != nil && event.RunStarted.Skill != nil:
			s.skills = append(s.skills, event.RunStarted.Skill.Folder)
		case event.AssistantMessage != nil:
			for _, one := range event.AssistantMessage.Message.Calls() {
				made[one.ID] = one
			}
		case event.ToolResult != nil:
			s.calls = append(s.calls, call{Call: made[event.ToolResult.CallID], result: event.ToolResult})
			if folder := event.ToolResult.Skill; folder != "" {
				s.skills = append(s.skills, folder)
			}
		case event.TaskStarted != nil:
			if err := s.followTask(ctx, q, event.TaskStarted, t.errands[event.Seq]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *scene) followTask(ctx context.Context, q *db.Queries, task *journal.TaskStarted, errand int) error {
	events, err := conversation.ReadAll(ctx, q, task.TaskID)
	if err != nil {
		return err
	}
	turns := turnsOf(events)
	if errand >= len(turns) {
		return fmt.Errorf("read task %s: %w", task.TaskID, fault.Missing("conversation"))
	}
	s.subagents = append(s.subagents, task.Agent)
	return s.follow(ctx, q, turns[errand])
}
