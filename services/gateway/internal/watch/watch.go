// Package watch follows a conversation for one client. Events always come from
// the journal, so each is delivered once and in order. The bus only says when
// to look, and carries the previews.
package watch

import (
	"context"
	"time"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
)

const (
	// pollInterval bounds how late an event or a revocation is noticed without the bus.
	pollInterval = 2 * time.Second
	readBatch    = 200
	// backlog is how far a client may fall behind before it skips previews.
	backlog = 64
)

// Client is where a conversation is sent. Any error ends the watch.
type Client interface {
	Event(journal.Event) error
	Preview(*bus.Preview) error
	// Flush is called when there is nothing more to send for now.
	Flush() error
	// Check is called every few seconds, and fails once the client may watch no longer.
	Check(context.Context) error
}

type watch struct {
	conversations *conversation.Store
	bus           *bus.Bus
	conversation  access.Conversation
	client        Client

	// sent is the last event that the client has.
	sent int64
	// settled is, for each run, the last event that replaced its preview.
	settled map[string]int64
	// shown is the last batch that the client has, and shownAfter is the event that it followed.
	shown      bus.Preview
	shownAfter int64
}

// Follow sends the events after seq, and then whatever happens, until ctx ends or something fails.
func Follow(ctx context.Context, conversations *conversation.Store, b *bus.Bus, proof access.Conversation, seq int64, client Client) error {
	w := &watch{conversations: conversations, bus: b, conversation: proof, client: client, sent: seq, settled: map[string]int64{}}
	updates, missed := make(chan bus.Update, backlog), make(chan struct{}, 1)
	// Subscribe before reading, so that nothing falls between the two.
	stop, err := b.OnUpdate(proof.ID(), func(update bus.Update) {
		select {
		case updates <- update:
			return
		default:
		}
		select {
		case missed <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return err
	}
	defer stop()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()

	for err = w.rejoin(ctx); err == nil; {
		if len(updates) == 0 {
			if err := client.Flush(); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case update := <-updates:
			err = w.update(ctx, update)
		case <-missed:
			err = w.rejoin(ctx)
		case <-poll.C:
			if err = client.Check(ctx); err == nil {
				err = w.catchUp(ctx)
			}
		}
	}
	return err
}

// rejoin catches up with the journal, and asks for the answer in progress.
func (w *watch) rejoin(ctx context.Context) error {
	err := w.catchUp(ctx)
	w.bus.Command(w.conversation.ID(), bus.Command{Replay: true})
	return err
}

func (w *watch) catchUp(ctx context.Context) error {
	for {
		events, err := w.conversations.After(ctx, w.conversation, w.sent, readBatch)
		if err != nil {
			return err
		}
		for _, event := range events {
			if err := w.client.Event(event); err != nil {
				return err
			}
			if w.sent = event.Seq; event.AssistantMessage != nil || event.RunEnded != nil {
				w.settled[event.RunID] = event.Seq
			}
		}
		if len(events) < readBatch {
			return nil
		}
	}
}

func (w *watch) update(ctx context.Context, update bus.Update) error {
	if update.Seq > w.sent {
		if err := w.catchUp(ctx); err != nil {
			return err
		}
	}
	preview := update.Preview
	if preview == nil || update.Seq < w.settled[preview.RunID] {
		return nil
	}
	sameRun := preview.RunID == w.shown.RunID
	if sameRun && preview.Epoch < w.shown.Epoch {
		return nil // From a runner that has not yet noticed the takeover.
	}
	continues := sameRun && preview.Epoch == w.shown.Epoch && update.Seq == w.shownAfter && preview.Index == w.shown.Index+1
	if preview.Index > 0 && !continues {
		w.bus.Command(w.conversation.ID(), bus.Command{Replay: true})
		return nil
	}
	w.shown, w.shownAfter = *preview, update.Seq
	return w.client.Preview(preview)
}
