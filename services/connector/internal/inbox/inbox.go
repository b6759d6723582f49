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
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/trace"
	"golang.org/x/sync/semaphore"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/conversation"
	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/feedback"
	"warren/pkg/id"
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

// Config is what an inbox is made from.
type Config struct {
	Store         *store.Store
	Access        *access.Checker
	Conversations *conversation.Store
	Feedback      feedback.Store
	Workspaces    *workspace.Opener
	Queue         *run.Queue
	Speakers      *channel.Speakers
	Counter       counter.Counter
	// LinkPage is where people get their codes.
	LinkPage string
	Log      *slog.Logger
}

// Inbox holds what all chats share.
type Inbox struct {
	Config
	downloads *semaphore.Weighted
}

// New returns an inbox.
func New(config Config) *Inbox {
	return &Inbox{Config: config, downloads: semaphore.NewWeighted(maxDownloads)}
}

// message is an event that is being handled.
type message struct {
	*Inbox
	adapter.Event
	eventID string
	age     time.Duration
	chat    *chats.Chat
	speaker channel.Speaker
	// addressed means that it is known to be for the agent. No other is answered, even with a notice, or counted as a turn.
	addressed bool
	// linkID is empty for a guest. It and agent are known once the sender has been admitted.
	admitted bool
	linkID   string
	agent    access.Agent
}

// HandleNext implements [chats.Inbox].
func (i *Inbox) HandleNext(ctx context.Context, chat *chats.Chat) (handled bool, wait time.Duration, err error) {
	next, err := i.Store.Read().NextChannelEvent(ctx, db.NextChannelEventParams{ChannelID: chat.ChannelID, ChatID: chat.ID})
	if store.NoRows(err) {
		return false, 0, nil
	}
	if err != nil {
		return false, 0, fmt.Errorf("read the next event: %w", err)
	}
	row := next.ChannelEvent
	if wait := row.RetryAt - next.Now; wait > 0 {
		return false, time.Duration(wait) * time.Microsecond, nil
	}
	ctx, span := telemetry.Begin(telemetry.Under(ctx, row.TraceParent), "handle message", trace.SpanKindConsumer)
	defer span.End()
	m := &message{Inbox: i, eventID: row.ID, age: time.Duration(next.Now-row.CreatedAt) * time.Microsecond, chat: chat}
	if err = json.Unmarshal(row.Body, &m.Event); next.HasRun {
		m.addressed = true
		return true, 0, m.say(ctx, "")
	}
	if err == nil {
		err = m.screen(ctx)
	}
	switch {
	case row.Failures >= maxFailures:
		return true, 0, m.say(ctx, chat.Words().Say("That was not done: Warren failed, and its log has the cause."))
	case err == nil && !m.addressed:
		return true, 0, m.say(ctx, "")
	case err == nil:
		err = m.handle(ctx)
	}
	if delay, ok := errors.AsType[postponed](err); ok {
		return true, 0, i.Store.Write().PostponeChannelEvent(ctx, db.PostponeChannelEventParams{ID: row.ID, DelayUs: delay.Microseconds()})
	}
	switch refusal, ok := fault.As(err); {
	case ok && refusal.Kind != fault.Unavailable && !m.mayRefuse(ctx):
		return true, 0, m.say(ctx, "")
	case ok && refusal.Kind != fault.Unavailable:
		return true, 0, m.say(ctx, m.refused(refusal))
	case err != nil && !ok:
		err = errors.Join(err, i.Store.Write().FailChannelEvent(ctx, m.eventID))
	}
	return true, 0, err
}

func (m *message) refused(refusal *fault.Error) string {
	words := m.chat.Words()
	return words.Say("That was not done: %s.", words.Cause(refusal.Reason, refusal.Message))
}

// screen finds out whether the message is addressed to the agent, by someone who may still be heard.
func (m *message) screen(ctx context.Context) (err error) {
	if m.speaker, err = m.Speakers.Open(ctx, m.chat.Channel); err != nil {
		return err
	}
	screener, screens := m.speaker.Adapter.(adapter.Screener)
	if m.addressed = !screens; screens {
		err = m.ask(ctx, "a message could not be read", func(ctx context.Context) error {
			addressed, err := screener.Screen(ctx, &m.Event)
			m.addressed = addressed && err == nil
			return err
		})
	}
	m.Sender.Name = oneLine(m.Sender.Name, adapter.MaxIDLength)
	if m.addressed && m.Sender.Bot {
		var turns int32
		turns, err = m.Store.Read().BotTurns(ctx, db.BotTurnsParams{ChannelID: m.chat.ChannelID, Address: m.Chat.Whole().String()})
		m.addressed = err == nil && m.chat.Channel.Bots && turns < maxBotTurns
	}
	return err
}

func (m *message) handle(ctx context.Context) error {
	name, argument := m.command()
	if name == "" && !m.Review && !m.Sender.Bot {
		m.chat.Language = string(m.chat.Words().After(m.Text))
	}
	if name == "link" {
		return m.link(ctx, argument)
	}
	admitted, err := m.admit(ctx)
	switch {
	case m.Review && fault.Is(err, fault.Forbidden):
		return m.say(ctx, "") // They asked for nothing.
	case err != nil:
		return err
	}
	if m.admitted = true; m.Refusal != "" {
		return fault.New(fault.Invalid, "unsupported_message", "%s", m.Refusal)
	}
	ctx = admitted
	open, err := m.Store.Read().OpenRunsOfChannel(ctx, m.chat.ChannelID)
	if err != nil {
		return fmt.Errorf("list the channel's runs: %w", err)
	}
	switch answer, decides := answers[name]; {
	case m.Review:
		return m.review(ctx, open)
	case decides:
		return m.decide(ctx, open, answer, argument)
	case name == "new":
		return m.startAfresh(ctx, open)
	case name == "stop":
		return m.stop(ctx, open)
	case name == "good":
		return m.rate(ctx, feedback.Opinion{Rating: feedback.Up, Correction: argument})
	case name == "bad":
		return m.rate(ctx, feedback.Opinion{Rating: feedback.Down, Correction: argument})
	case name == "attach":
		return m.attach(ctx, argument)
	case name == "withdraw":
		return m.withdraw(ctx)
	}
	return m.send(ctx, open)
}

// say finishes the message with a notice from Warren, or without one if that is empty.
func (m *message) say(ctx context.Context, notice string) error {
	return m.finish(ctx, func(*db.Queries) (string, error) { return notice, nil })
}

// finish marks the message as handled, together with what last does and the notice that it returns.
func (m *message) finish(ctx context.Context, last func(*db.Queries) (string, error)) error {
	return m.chat.Tx(ctx, func(tx *db.Queries) error {
		notice, err := last(tx)
		if err == nil && notice != "" && m.addressed {
			err = channel.Reply(ctx, tx, m.eventID, "", channel.Letter{Text: notice})
		}
		if err == nil && m.addressed && m.chat.Channel.Bots {
			err = m.countTurn(ctx, tx)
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
	return tx.SaveChat(ctx, db.SaveChatParams{ID: m.chat.ID, ConversationID: m.chat.ConversationID, Language: m.chat.Language})
}

// countTurn counts for a room as a whole, or two bots could go on by starting a thread each time.
func (m *message) countTurn(ctx context.Context, tx *db.Queries) error {
	turn := db.CountTurnParams{ID: id.New(), ChannelID: m.chat.ChannelID, Address: m.Chat.Whole().String()}
	if m.Sender.Bot {
		turn.BotTurns = 1
	}
	return tx.CountTurn(ctx, turn)
}
