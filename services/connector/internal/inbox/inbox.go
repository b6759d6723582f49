// Package inbox acts on the messages of a chat, one at a time: it decides whom
// each speaks as, and obeys it as a command or starts a run for it.
//
// A message is marked as handled last, so after a crash it is handled again.
// Each thing that it can do is therefore harmless the second time.
package inbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"go.opentelemetry.io/otel/trace"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
	"warren/pkg/workspace"
	"warren/services/connector/internal/chats"
)

const (
	// maxBotTurns is how many messages of bots are heard in a chat, with no person's between.
	maxBotTurns = 5
	// maxFailures keeps a message that Warren can't handle from holding up its chat for ever.
	maxFailures = 10
)

// Inbox holds what all chats share.
type Inbox struct {
	Store         *store.Store
	Access        *access.Checker
	Conversations *conversation.Store
	Workspaces    *workspace.Opener
	Queue         *run.Queue
	// LinkPage is where people get their codes.
	LinkPage string
}

// message is an event that is being handled.
type message struct {
	*Inbox
	adapter.Event
	eventID string
	chat    *chats.Chat
	// linkID is empty for a guest. It and agent are known once the sender has been admitted.
	linkID string
	agent  access.Agent
}

// HandleNext implements [chats.Inbox].
func (i *Inbox) HandleNext(ctx context.Context, chat *chats.Chat) (bool, error) {
	next, err := i.Store.Read().NextChannelEvent(ctx, db.NextChannelEventParams{ChannelID: chat.ChannelID, ChatID: chat.ID})
	if store.NoRows(err) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("read the next event: %w", err)
	}
	ctx, span := telemetry.Begin(telemetry.Under(ctx, next.ChannelEvent.TraceParent), "handle message", trace.SpanKindConsumer)
	defer span.End()
	m := &message{Inbox: i, eventID: next.ChannelEvent.ID, chat: chat}
	err = json.Unmarshal(next.ChannelEvent.Body, &m.Event)
	switch {
	case next.HasRun, m.Sender.Bot && chat.BotTurns >= maxBotTurns:
		return true, m.say(ctx, "")
	case next.ChannelEvent.Failures >= maxFailures:
		return true, m.say(ctx, "That was not done: Warren failed, and its log has the cause.")
	case err == nil:
		err = m.handle(ctx)
	}
	switch refusal, ok := fault.As(err); {
	case ok && refusal.Kind != fault.Unavailable:
		return true, m.say(ctx, refused(refusal))
	case err != nil && !ok:
		err = errors.Join(err, i.Store.Write().FailChannelEvent(ctx, m.eventID))
	}
	return true, err
}

func refused(refusal *fault.Error) string {
	return "That was not done: " + refusal.Message + "."
}

func (m *message) handle(ctx context.Context) (err error) {
	name, argument := commandIn(m.Text)
	if name == "/link" {
		return m.link(ctx, argument)
	}
	if ctx, err = m.admit(ctx); err != nil {
		return err
	}
	open, err := m.Store.Read().OpenRunsOfChannel(ctx, m.chat.ChannelID)
	if err != nil {
		return fmt.Errorf("list the channel's runs: %w", err)
	}
	switch answer, decides := answers[name]; {
	case decides:
		return m.decide(ctx, open, answer, argument)
	case name == "/new":
		return m.startAfresh(ctx, open)
	case name == "/stop":
		return m.stop(ctx, open)
	}
	return m.send(ctx, open)
}

// say finishes the message with a notice from Warren, or without one if that is empty.
func (m *message) say(ctx context.Context, notice string) error {
	return m.finish(ctx, func(*db.Queries) (string, error) { return notice, nil })
}

// finish marks the message as handled, together with what last does and the notice that it returns.
func (m *message) finish(ctx context.Context, last func(*db.Queries) (string, error)) error {
	if m.chat.BotTurns = min(m.chat.BotTurns+1, maxBotTurns); !m.Sender.Bot {
		m.chat.BotTurns = 0
	}
	return m.chat.Tx(ctx, func(tx *db.Queries) error {
		notice, err := last(tx)
		if err == nil && notice != "" {
			err = channel.Reply(ctx, tx, m.eventID, "", channel.Letter{Text: notice})
		}
		if err == nil {
			err = m.saveChat(ctx, tx)
		}
		if err != nil {
			return err
		}
		return tx.FinishChannelEvent(ctx, m.eventID)
	})
}

func (m *message) saveChat(ctx context.Context, tx *db.Queries) error {
	return tx.SaveChat(ctx, db.SaveChatParams{ID: m.chat.ID, ConversationID: m.chat.ConversationID, BotTurns: m.chat.BotTurns})
}
