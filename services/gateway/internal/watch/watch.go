// Package watch follows conversations for clients. Each event is delivered once
// and in order: from the bus if it is the very next, and otherwise from the
// journal. Previews come only from the bus.
package watch

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
)

const (
	readBatch = 200
	// backlog is how far a client may fall behind before it skips previews.
	backlog = 64
)

// Client is where a conversation is sent. Any error ends the watch.
type Client interface {
	Event(journal.Event) error
	Preview(*bus.Preview) error
	// Flush is called when there is nothing more to send for now.
	Flush() error
	// Check fails if the client may watch no longer. It is called within seconds of that having become possible.
	Check(context.Context) error
	// Tick is called every few seconds.
	Tick(context.Context) error
}

// Viewer is who watches what.
type Viewer struct {
	Conversation access.Conversation
	// CredentialID is that of their login or API token. Without one, they are checked in every round.
	CredentialID string
}

type watch struct {
	Viewer

	conversations *conversation.Store
	bus           *bus.Bus
	client        Client
	// findings has room for one, and only the hub's rounds send to it.
	findings chan finding

	// sent is the last event that the client has.
	sent int64
	// settled is, for each run, the last event that replaced its preview.
	settled map[string]int64
	// shown is the last batch that the client has, and shownAfter is the event that it followed.
	shown      bus.Preview
	shownAfter int64
}

func (h *Hub) newWatch(viewer Viewer, seq int64, client Client) *watch {
	return &watch{
		Viewer: viewer, conversations: conversation.NewStore(h.Store), bus: h.Bus, client: client,
		findings: make(chan finding, 1), sent: seq, settled: map[string]int64{},
	}
}

// Follow sends the events after seq, and then whatever happens, until ctx ends or something fails.
func (h *Hub) Follow(ctx context.Context, viewer Viewer, seq int64, client Client) error {
	w := h.newWatch(viewer, seq, client)
	updates, missed := make(chan bus.Update, backlog), make(chan struct{}, 1)
	// Subscribe before reading, so that nothing falls between the two.
	stop, err := h.Bus.OnUpdate(viewer.Conversation.ID(), func(update bus.Update) {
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
	defer h.join(w)()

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
		case found := <-w.findings:
			err = w.heed(ctx, found)
		}
	}
	return err
}

func (w *watch) heed(ctx context.Context, found finding) error {
	err := found.err
	if err == nil && found.doubtful {
		err = w.client.Check(ctx)
	}
	if err == nil {
		err = w.client.Tick(ctx)
	}
	if err != nil || found.lastSeq <= w.sent {
		return err
	}
	return w.catchUp(ctx)
}

// rejoin catches up with the journal, and asks for the answer in progress.
func (w *watch) rejoin(ctx context.Context) error {
	err := w.catchUp(ctx)
	w.bus.Command(w.Conversation.ID(), bus.Command{Replay: true})
	return err
}

func (w *watch) catchUp(ctx context.Context) error {
	for {
		events, err := w.conversations.After(ctx, w.Conversation, w.sent, readBatch)
		if err == nil {
			err = w.send(events)
		}
		if err != nil || len(events) < readBatch {
			return err
		}
	}
}

func (w *watch) send(events []journal.Event) error {
	for _, event := range events {
		if err := w.client.Event(event); err != nil {
			return err
		}
		if w.sent = event.Seq; event.AssistantMessage != nil || event.RunEnded != nil {
			w.settled[event.RunID] = event.Seq
		}
	}
	return nil
}

// reach sends the events up to an update's.
func (w *watch) reach(ctx context.Context, update bus.Update) error {
	if update.Seq <= w.sent {
		return nil
	}
	if events := update.Carried(); len(events) > 0 && events[0].Seq == w.sent+1 {
		return w.send(conversation.Shown(w.Conversation.Agent().Level(), events))
	}
	return w.catchUp(ctx)
}

func (w *watch) update(ctx context.Context, update bus.Update) error {
	if err := w.reach(ctx, update); err != nil {
		return err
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
		w.bus.Command(w.Conversation.ID(), bus.Command{Replay: true})
		return nil
	}
	w.shown, w.shownAfter = *preview, update.Seq
	return w.client.Preview(preview)
}
