package inbox

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/run"
	"warren/pkg/store/db"
)

// maxOpenRuns is for one channel. Its principals each have a queue, and together must not fill the installation's.
const maxOpenRuns = 200

type openRun = db.OpenRunsOfChannelRow

func awaitsApproval(r openRun) bool { return r.Status == string(journal.AwaitingApproval) }

// send starts a run for the message.
func (m *message) send(ctx context.Context, open []openRun) error {
	if strings.TrimSpace(m.About+m.Text) == "" && len(m.Files) == 0 {
		return fault.New(fault.Invalid, "empty_message", "a message needs text or a file")
	}
	if len(open) >= maxOpenRuns {
		return fault.New(fault.Busy, "queue_full", "%d messages on this channel are still waiting for an answer; send this one again shortly", len(open))
	}
	others := m.othersRuns(open)
	// Only the person who asked can settle a request for approval, and the room is not to wait a day for them.
	if slices.ContainsFunc(others, awaitsApproval) {
		m.chat.ConversationID, others = "", nil
	}
	// Someone else's run may ask at any moment, unless it is behind a request of the sender's own.
	asked := slices.ContainsFunc(m.ownRuns(open), func(r openRun) bool { return awaitsApproval(r) && r.ConversationID == m.chat.ConversationID })
	sent := run.Message{Text: m.Text, IdempotencyKey: m.eventID, Patient: len(others) > 0 && !asked}
	if m.Chat.Room && !m.Review {
		sent.Text = cmp.Or(m.Sender.Name, m.Sender.ID) + ": " + m.Text
	}
	if m.About != "" {
		sent.Text = m.About + "\n\n" + sent.Text
	}
	sent.Preface = len(sent.Text) - len(m.Text)
	var err error
	if sent.Attachments, err = m.saveFiles(ctx); err != nil {
		return err
	}
	to, err := m.conversation(ctx)
	if err != nil {
		return err
	}
	if _, err := m.Queue.Send(ctx, to, sent); err != nil {
		return err
	}
	if err := m.showProgress(ctx); err != nil {
		return err
	}
	return m.say(ctx, "")
}

// review starts one in place of any that is under way, which is of changes that are out of date.
func (m *message) review(ctx context.Context, open []openRun) error {
	var rest []openRun
	for _, r := range open {
		if !r.Review || r.ChatID != m.chat.ID {
			rest = append(rest, r)
		} else if _, err := m.cancel(ctx, r); err != nil {
			return err
		}
	}
	return m.send(ctx, rest)
}

// othersRuns are those of other senders in the chat's conversation. To a review all are, since a push answers no request for approval.
func (m *message) othersRuns(open []openRun) []openRun {
	return slices.DeleteFunc(slices.Clone(open), func(r openRun) bool {
		return r.RootID != m.chat.ConversationID || r.SenderID == m.Sender.ID && !m.Review
	})
}

// conversation returns the chat's, or a new one if the principal has none here. It records that, and
// how the sender was admitted, before there is a run.
func (m *message) conversation(ctx context.Context) (access.Conversation, error) {
	to, err := m.Access.Conversation(ctx, m.chat.ConversationID, access.Use)
	if fault.Is(err, fault.NotFound) {
		created, createErr := m.Conversations.Create(ctx, m.agent, "", "", false)
		if createErr != nil {
			return to, createErr
		}
		to, err = m.Access.Conversation(ctx, created.ID, access.Use)
	}
	if err != nil {
		return to, err
	}
	m.chat.ConversationID = to.ID()
	admission := db.AdmitChannelEventParams{ID: m.eventID, LinkID: m.linkID, Member: m.Sender.Member}
	if m.linkID == "" && m.Sender.Member {
		admission.SenderName = m.Sender.Name
	}
	return to, m.chat.Tx(ctx, func(tx *db.Queries) error {
		if err := tx.AdmitChannelEvent(ctx, admission); err != nil {
			return err
		}
		return m.saveChat(ctx, tx)
	})
}
