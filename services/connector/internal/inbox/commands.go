package inbox

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store/db"
)

var answers = map[string]journal.Answer{"approve": journal.Once, "always": journal.Always, "deny": journal.Deny}

// command returns what follows the "/" or "!" that the message begins with, if it does. Any word that is no command goes to the agent.
func (m *message) command() (name, argument string) {
	word, argument := firstWord(m.Text)
	if m.Review || m.Refusal != "" || strings.IndexAny(word, "/!") != 0 {
		return "", ""
	}
	return word[1:], argument
}

// firstWord returns that of a text in lower case, and the rest.
func firstWord(text string) (word, argument string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		text, argument = text[:end], strings.TrimSpace(text[end:])
	}
	return strings.ToLower(text), argument
}

func (m *message) link(ctx context.Context, code string) error {
	mayRefuse := m.mayRefuse(ctx) // A transaction does not wait for the counter.
	return m.finish(ctx, func(tx *db.Queries) (string, error) {
		err := channel.Redeem(ctx, tx, m.chat.Channel, m.Chat, m.Sender, code)
		if refusal, ok := fault.As(err); ok && refusal.Kind != fault.Unavailable {
			if !mayRefuse {
				return "", nil
			}
			return m.refused(refusal), nil
		}
		return m.chat.Words().Say("You are now linked to your Warren account."), err
	})
}

func (m *message) startAfresh(ctx context.Context, open []openRun) error {
	if len(m.othersRuns(open)) > 0 {
		return fault.New(fault.Conflict, "conversation_in_use", "someone else is still waiting for an answer in this conversation")
	}
	m.chat.ConversationID = ""
	return m.say(ctx, m.chat.Words().Say("Your next message starts a new conversation."))
}

// ownRuns are those that the sender has asked for in this chat.
func (m *message) ownRuns(open []openRun) []openRun {
	return slices.DeleteFunc(slices.Clone(open), func(r openRun) bool { return r.ChatID != m.chat.ID || r.SenderID != m.Sender.ID })
}

// stop takes the newest first, so that cancelling one lets no other start.
func (m *message) stop(ctx context.Context, open []openRun) error {
	notice := m.chat.Words().Say("Nothing of yours is running here.")
	for _, own := range m.ownRuns(open) {
		switch found, err := m.cancel(ctx, own); {
		case err != nil:
			return err
		case found:
			notice = m.chat.Words().Say("Stopped.")
		}
	}
	return m.say(ctx, notice)
}

// cancel reports false if the run is gone, or another principal's.
func (m *message) cancel(ctx context.Context, r openRun) (bool, error) {
	proof, err := m.Access.Run(ctx, r.ID, access.Keep)
	if err == nil {
		_, err = m.Queue.Cancel(ctx, proof)
	}
	if fault.Is(err, fault.NotFound) {
		return false, nil
	}
	return true, err
}

// decide needs the request's code, so that an answer which comes late or twice can't land on another request.
// It may come from any thread of the room, since replying to a comment on GitLab starts one.
func (m *message) decide(ctx context.Context, open []openRun, answer journal.Answer, argument string) error {
	if answer == journal.Always && m.Chat.Room {
		return fault.New(fault.Forbidden, "always_not_offered", "%s", m.chat.Words().Say("one person can't make a rule for a whole room; use %s", m.speaker.Kind.Command("approve")))
	}
	code, reason := firstWord(argument)
	for _, own := range open {
		if own.SenderID != m.Sender.ID {
			continue
		}
		waiting, err := m.Store.Read().UndecidedApprovals(ctx, own.ID)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(waiting, func(approvalID string) bool { return channel.ApprovalCode(approvalID) == code })
		if i < 0 {
			continue
		}
		proof, err := m.Access.Run(ctx, own.ID, access.Use)
		if fault.Is(err, fault.NotFound) {
			continue // It is another room's.
		}
		if err == nil {
			err = m.Queue.Decide(ctx, proof, waiting[i:i+1], answer, reason)
		}
		if err != nil {
			return err
		}
		return m.say(ctx, "")
	}
	return fault.New(fault.NotFound, "not_found", "no request of yours with that code is waiting here; only the person who asked can answer one")
}
