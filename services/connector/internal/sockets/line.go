package sockets

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"go.opentelemetry.io/otel/trace"

	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

const (
	// A connection that has lasted for steady is opened again at once. Otherwise the wait doubles, unless the vendor asks for longer.
	steady                               = time.Minute
	firstDelay, lastDelay, maxRetryAfter = time.Second, time.Minute, time.Hour

	// storeTimeout is past any vendor's deadline, and keeps a socket from going unread for so long that it is taken for dead.
	storeTimeout = 15 * time.Second
)

// line is one channel's connection, through all its breaks. It implements [adapter.Sink].
type line struct {
	*Holder
	db.HoldSocketsRow
	kind adapter.Kind
	// opened is the channel as it was when the connection was made.
	opened db.Channel
}

func (l *line) run(ctx context.Context) {
	for delay := time.Duration(0); ; delay = min(max(2*delay, firstDelay), lastDelay) {
		began := time.Now()
		err := l.listen(ctx)
		if ctx.Err() != nil {
			return
		}
		if time.Since(began) > steady {
			delay = 0
		}
		wait, problem := delay+rand.N(delay/4+1), ""
		if err != nil {
			failure, hasCause := channel.Explain(err)
			if !hasCause {
				l.Log.ErrorContext(ctx, "a channel's socket failed", "channel", l.ChannelID, "error", err)
			}
			wait, problem = max(wait, min(failure.RetryAfter, maxRetryAfter)), failure.Message
		}
		l.note(ctx, false, problem)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

func (l *line) listen(ctx context.Context) error {
	found, err := l.Holder.Store.Read().Channel(ctx, l.ChannelID)
	if err != nil {
		return fmt.Errorf("read the channel: %w", err)
	}
	speaker, err := l.Speakers.Open(ctx, found.Channel)
	if err != nil {
		return err
	}
	listener, ok := speaker.Adapter.(adapter.Listener)
	if l.kind, l.opened = speaker.Kind, found.Channel; !ok || !speaker.Socket {
		return nil // It has just been saved, and is about to be hung up.
	}
	return listener.Listen(ctx, l)
}

func (l *line) Connected(ctx context.Context) {
	l.note(ctx, true, "")
}

func (l *line) note(ctx context.Context, connected bool, problem string) {
	err := l.Holder.Store.Write().NoteSocket(ctx, db.NoteSocketParams{ChannelID: l.ChannelID, Holder: l.id, Revision: l.Revision, Connected: connected, Problem: problem})
	if err != nil && ctx.Err() == nil {
		l.Log.WarnContext(ctx, "the status of a channel's socket could not be stored", "channel", l.ChannelID, "error", err)
	}
}

// Store reads the channel afresh, since it may have stopped or been saved since the last renewal.
func (l *line) Store(ctx context.Context, events ...adapter.Event) bool {
	if len(events) == 0 {
		return true
	}
	// What has been read is stored even while hanging up, since not every vendor sends it again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	ctx, span := telemetry.Begin(ctx, "receive message", trace.SpanKindConsumer)
	found, err := l.Holder.Store.Read().Channel(ctx, l.ChannelID)
	// A former keeper's or host's connection must not speak for those who have linked since.
	current := found.Live && found.Channel.KeeperID == l.opened.KeeperID && found.Channel.Host == l.opened.Host
	if err == nil && current {
		err = l.Keep(ctx, found.Channel, l.kind, events)
	}
	if telemetry.End(span, err); err != nil {
		l.Log.WarnContext(ctx, "an event could not be taken", "channel", l.ChannelID, "error", err)
	}
	return err == nil && current
}
