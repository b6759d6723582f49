package inbox

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/run"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// maxOpenRuns is for one channel. Its principals each have a queue, and together must not fill the installation's.
const maxOpenRuns = 200

type openRun = db.OpenRunsOfChannelRow

func awaitsApproval(r openRun) bool { return r.Status == string(journal.AwaitingApproval) }

// send starts a run for the message.
func (m *message) send(ctx context.Context, open []openRun) error {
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
	if m.Chat.Room {
		sent.Text = cmp.Or(m.Sender.Name, m.Sender.ID) + ": " + m.Text
	}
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
	return m.say(ctx, "")
}

// othersRuns are those of other senders in the chat's conversation.
func (m *message) othersRuns(open []openRun) []openRun {
	return slices.DeleteFunc(slices.Clone(open), func(r openRun) bool { return r.RootID != m.chat.ConversationID || r.SenderID == m.Sender.ID })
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
	return to, m.chat.Tx(ctx, func(tx *db.Queries) error {
		if err := tx.AdmitChannelEvent(ctx, db.AdmitChannelEventParams{ID: m.eventID, LinkID: m.linkID}); err != nil {
			return err
		}
		return m.saveChat(ctx, tx)
	})
}

// saveFiles gives each file a folder of its own, so that it replaces no other, and a second try only itself.
func (m *message) saveFiles(ctx context.Context) (paths []string, _ error) {
	files := m.Workspaces.Open(m.agent)
	for i, file := range m.Files {
		folder := m.eventID[len(m.eventID)-12:] + "-" + strconv.Itoa(i+1)
		saved, err := files.Put(ctx, path.Join("uploads", folder, file.Name), vfs.AnyVersion, bytes.NewReader(file.Content))
		if err != nil {
			return nil, err
		}
		paths = append(paths, saved.Path)
	}
	return paths, nil
}
