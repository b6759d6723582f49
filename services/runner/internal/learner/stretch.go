package learner

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/memory"
	"warren/pkg/model"
	"warren/pkg/store/db"
)

// maxEvents bounds the memory of one pass.
const maxEvents = 300

// stretch is part of a conversation without any tool's result, which is a stranger's text.
type stretch struct {
	conversationID string
	last           journal.Event
	// runID is the latest run in it, and untrusted says that the conversation has read untrusted content.
	runID     string
	untrusted bool
	// said has the user's messages, which dialogue numbers from 1.
	said           []*journal.UserMessage
	dialogue, work strings.Builder
	// saved is what the agent saved or forgot itself at the time, and so must not be added now.
	saved []memory.Entry
	// calls has those that could be steps of a procedure, by id.
	calls map[string]string
	// steps counts the calls that succeeded, and skilled says that a skill was used or written.
	steps   int
	skilled bool
}

// bookkeeping is the tools that are no part of a procedure.
var bookkeeping = []string{memoryTool, "memory_search", "memory_get", "todo_write"}

// readStretch reads about room bytes of what has not been learned from.
func readStretch(ctx context.Context, q *db.Queries, unread db.Conversation, room int) (*stretch, error) {
	// Any later events are of a run that has begun since.
	events, err := conversation.ReadAfter(ctx, q, unread.ID, unread.LearnedSeq, int(min(maxEvents, unread.LastSeq-unread.LearnedSeq)))
	if err != nil {
		return nil, err
	}
	if len(events) == 0 {
		return nil, errOvertaken
	}
	s := &stretch{conversationID: unread.ID, untrusted: unread.Untrusted, calls: map[string]string{}}
	for _, event := range events {
		if max(s.dialogue.Len(), s.work.Len()) > room/2 {
			break
		}
		s.last, s.runID, s.untrusted = event, cmp.Or(event.RunID, s.runID), s.untrusted || event.Marks()
		switch {
		case event.ReplacedBy != 0: // The user took it back.
		case event.RunStarted != nil:
			// As in the prompt, a message counts from here: one that is withdrawn first reaches no model.
			message, err := conversation.ReadMessage(ctx, q, event.RunID)
			if err != nil {
				return nil, err
			}
			s.addMessage(message, room/4)
			s.skilled = s.skilled || event.RunStarted.Skill != nil
		case event.AssistantMessage != nil:
			s.addAnswer(event.AssistantMessage.Message)
		case event.ToolResult != nil:
			s.addResult(event.ToolResult)
		}
	}
	return s, nil
}

func (s *stretch) addMessage(message *journal.UserMessage, most int) {
	if message.Report != nil || message.RetryOf != "" {
		return
	}
	s.said = append(s.said, message)
	text := quoted(message.Text)
	fmt.Fprintf(&s.dialogue, "<user number=\"%d\" date=\"%s\">\n%.*s\n</user>\n", len(s.said), message.Date(), most, text)
	fmt.Fprintf(&s.work, "<user>\n%.2000s\n</user>\n", text)
}

func (s *stretch) addAnswer(answer model.Message) {
	// The end of an answer has the question that the user's next message may only say yes to.
	if text := []rune(answer.Text()); len(text) > 0 {
		fmt.Fprintf(&s.dialogue, "<assistant>\n%s\n</assistant>\n", quoted(string(text[max(0, len(text)-500):])))
	}
	for _, call := range answer.Calls() {
		switch call.Tool {
		case skillTool:
			s.skilled = true
		case memoryTool, "memory_forget":
			var save struct{ Content string }
			_ = json.Unmarshal([]byte(call.Arguments), &save) // A call whose arguments don't parse saved nothing.
			s.saved = append(s.saved, memory.Entries(save.Content)...)
		}
		if !slices.Contains(bookkeeping, call.Tool) {
			s.calls[call.ID] = fmt.Sprintf("%s %.1500s", call.Tool, quoted(call.Arguments))
		}
	}
}

func (s *stretch) addResult(result *journal.ToolResult) {
	call, isStep := s.calls[result.CallID]
	if !isStep {
		return
	}
	s.skilled = s.skilled || result.Skill != ""
	if !result.IsError {
		s.steps++
	}
	fmt.Fprintf(&s.work, "<call failed=\"%t\">%s</call>\n", result.IsError, call)
}

// quoted keeps a text from passing itself off as a message of the user's.
func quoted(text string) string {
	return strings.NewReplacer("<user", "<_user", "</user", "</_user", "</assistant", "</_assistant", "</call", "</_call").Replace(text)
}

// source dates the stretch by its last message.
func (s *stretch) source() memory.Source {
	source := memory.Source{Date: s.last.At.UTC().Format("2006-01-02"), ConversationID: s.conversationID}
	if len(s.said) > 0 {
		source.Date = s.said[len(s.said)-1].Date()
	}
	return source
}
