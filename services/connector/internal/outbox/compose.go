package outbox

import (
	"context"
	"fmt"
	"strings"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/services/connector/internal/split"
	"warren/services/connector/internal/wording"
)

// compose returns a letter's parts. It has none if its conversation has just been erased.
func (l *letter) compose(ctx context.Context) ([]channel.Part, error) {
	if l.Seq == 0 {
		return l.cut(l.Text), nil
	}
	words := l.chat.Words()
	in, err := l.source(ctx)
	var events []journal.Event
	if err == nil {
		events, err = l.Conversations.Before(ctx, in, l.Seq+1, 2)
	}
	switch {
	case fault.Is(err, fault.NotFound), err == nil && len(events) < 2:
		return nil, nil
	case err != nil:
		return nil, err
	case events[0].ApprovalRequested != nil:
		return l.cut(card(events[0].ApprovalRequested, l.speaker.Kind, l.to.Room, words)), nil
	case events[0].RunEnded.Status == journal.Failed:
		failure := events[0].RunEnded.Failure
		return l.cut(words.Say("There is no answer: %s.", words.Cause(failure.Reason, failure.Message))), nil
	case events[1].AssistantMessage == nil || strings.TrimSpace(events[1].AssistantMessage.Message.Text()) == "":
		return l.cut(words.Say("The agent has finished, and said nothing.")), nil
	}
	// A run that completes commits its answer together with its end.
	answer := events[1].AssistantMessage.Message.Text()
	files, err := l.attachments(ctx, in.Agent(), answer)
	return append(l.cut(answer), files...), err
}

// source is the letter's conversation, as its author may see it.
func (l *letter) source(ctx context.Context) (access.Conversation, error) {
	return l.Access.Conversation(access.WithActor(ctx, access.Actor{ID: l.authorID}), l.row.ConversationID.String, access.Keep)
}

func (l *letter) cut(text string) (parts []channel.Part) {
	limits := l.speaker.Limits()
	if !limits.TellsRepeats {
		limits.Length -= split.Measure(repeatMark(wording.English), limits.Width)
	}
	for _, piece := range split.Formatted(text, limits.Length, limits.Width, limits.Format) {
		parts = append(parts, channel.Part{Text: piece})
	}
	return parts
}

// card keeps all that the model wrote inside a block of code, where it can't pass for Warren's words.
func card(request *journal.ApprovalRequested, kind adapter.Kind, room bool, words wording.Language) string {
	code := channel.ApprovalCode(request.ID)
	lines := []string{request.Asked.Tool + " " + request.Arguments}
	for _, destination := range request.Destinations {
		lines = append(lines, words.Say("Sends data to %s", destination))
	}
	choices := fmt.Sprintf("`%s %s`", kind.Command("approve"), code)
	if len(request.Always) > 0 && !room {
		choices += fmt.Sprintf(", `%s %s`", kind.Command("always"), code)
		for _, rule := range request.Always {
			lines = append(lines, strings.TrimSpace(words.Say("%s would allow %s %s", kind.Command("always"), rule.Tool, rule.Pattern)))
		}
	}
	return words.Say("The agent needs approval (%s risk) for this:\n\n%s\n\nWhoever asked can answer the agent with %s or `%s %s`.",
		words.Risk(request.Risk), channel.Fenced(strings.Join(lines, "\n")), choices, kind.Command("deny"), code)
}
