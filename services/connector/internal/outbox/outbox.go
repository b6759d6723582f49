// Package outbox delivers a chat's letters, in order and one part at a time.
//
// That a part is being sent is committed before it is. So whoever finds that mark
// knows that the part may have arrived, and says so when sending it again.
package outbox

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/trace"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
	"warren/pkg/workspace"
	"warren/services/connector/internal/chats"
)

const sendTimeout = 20 * time.Second

// Outbox holds what all chats share.
type Outbox struct {
	Store         *store.Store
	Access        *access.Checker
	Conversations *conversation.Store
	Workspaces    *workspace.Opener
	Speakers      *channel.Speakers
	Log           *slog.Logger
}

// letter is one that is being delivered.
type letter struct {
	*Outbox
	channel.Letter
	row     db.ChannelLetter
	chat    *chats.Chat
	speaker channel.Speaker
	to      adapter.Chat
	// replyTo and ref are of the event that it answers, if that is in the same chat.
	replyTo, ref string
	// lapsing, unless nil, is that event, if it is old and its sender was admitted as a member.
	lapsing *adapter.Event
	// restored means that it may have been sent under another id, after the backup was taken.
	restored bool
	// authorID is the principal whose conversation it is from, or empty.
	authorID string
	age      time.Duration
}

// DeliverNext implements [chats.Outbox].
func (o *Outbox) DeliverNext(ctx context.Context, chat *chats.Chat) (advanced bool, wait time.Duration, err error) {
	next, err := o.Store.Read().NextLetter(ctx, chat.ID)
	if store.NoRows(err) {
		return false, 0, nil
	}
	if err != nil {
		return false, 0, fmt.Errorf("read the next letter: %w", err)
	}
	row := next.ChannelLetter
	// Any of its parts may have been sent after the backup was taken.
	row.Doubtful = row.Doubtful || next.Restored
	l := &letter{
		Outbox: o, row: row, chat: chat, restored: next.Restored, authorID: next.AuthorID.String,
		age: time.Duration(next.Now-row.CreatedAt) * time.Microsecond,
	}
	if next.AskedIn.String == chat.ID {
		l.replyTo, l.ref = next.ReplyTo.String, next.Ref.String
	}
	l.lapsing = lapsing(chat.Channel, next)
	switch {
	case l.authorID != "" && row.EventID != "" && !next.Admitted:
		return true, 0, l.finish(ctx) // The agent's words are not for a sender who has since been shut out.
	case row.RetryAt > next.Now:
		return false, time.Duration(row.RetryAt-next.Now) * time.Microsecond, nil
	}
	ctx, span := telemetry.Begin(telemetry.Under(ctx, row.TraceParent), "deliver reply", trace.SpanKindConsumer)
	defer func() { telemetry.End(span, err) }()
	if err := l.step(ctx); err != nil {
		return false, 0, fmt.Errorf("deliver letter %s: %w", row.ID, err)
	}
	return true, 0, nil
}

func (l *letter) step(ctx context.Context) (err error) {
	if err := json.Unmarshal(l.row.Body, &l.Letter); err != nil {
		return err
	}
	if l.speaker, err = l.Speakers.Open(ctx, l.chat.Channel); err != nil {
		return err
	}
	if l.Test {
		return l.test(ctx)
	}
	if l.to, err = adapter.ParseChat(l.chat.Address); err != nil {
		return err
	}
	if len(l.Parts) > 0 {
		return l.sendPart(ctx)
	}
	parts, err := l.compose(ctx)
	switch {
	case err != nil:
		return err
	case len(parts) == 0:
		return l.finish(ctx)
	}
	return l.chat.Tx(ctx, func(tx *db.Queries) error { return l.rewrite(ctx, tx, parts) })
}

func (l *letter) test(ctx context.Context) error {
	attempt, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	outcome := db.SetChannelTestParams{ID: l.chat.ChannelID, Test: channel.TestPassed}
	if err := l.speaker.Test(attempt); err != nil {
		outcome.Test, outcome.TestProblem = channel.TestFailed, l.explain(ctx, err).Message
	}
	if err := l.Store.Write().SetChannelTest(ctx, outcome); err != nil {
		return err
	}
	return l.finish(ctx)
}

// explain returns what the channel's keeper is told of an error.
func (l *letter) explain(ctx context.Context, err error) *fault.Error {
	failure, hasCause := channel.Explain(err)
	if !hasCause {
		l.Log.ErrorContext(ctx, "a message to a channel failed", "channel", l.chat.ChannelID, "error", err)
	}
	return failure
}

func (l *letter) rewrite(ctx context.Context, tx *db.Queries, parts []channel.Part) error {
	body, err := json.Marshal(channel.Letter{Parts: parts})
	if err != nil {
		return err
	}
	return tx.RewriteLetter(ctx, db.RewriteLetterParams{ID: l.row.ID, Body: body})
}

func (l *letter) finish(ctx context.Context) error {
	return l.chat.Tx(ctx, func(tx *db.Queries) error { return tx.FinishLetter(ctx, l.row.ID) })
}
