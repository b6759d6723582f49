package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/telemetry"
	"warren/services/gateway/internal/watch"
)

const (
	// keepAliveInterval is under the idle timeout of common proxies.
	keepAliveInterval = 15 * time.Second
	// writeTimeout drops a client that has stopped reading. It can resume.
	writeTimeout = 30 * time.Second
)

func (b *Backend) watchEvents(w http.ResponseWriter, r *http.Request, params map[string]string) error {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	proof, err := b.Access.Conversation(ctx, params["conversation_id"], access.Use)
	if err != nil {
		return err
	}
	seq, err := b.resumePoint(ctx, proof, cmp.Or(r.Header.Get("Last-Event-ID"), "0"))
	if err != nil {
		return err
	}

	leave, err := b.Watches.Seats.Take(access.Anyone(ctx).ID)
	if err != nil {
		return err
	}
	defer leave()
	ctx = telemetry.Untraced(ctx)
	defer context.AfterFunc(b.Streams, cancel)()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	client := &eventStream{w: w, control: http.NewResponseController(w), wrote: time.Now(), level: proof.Agent().Level()}
	identity := exchangeOf(ctx).identity
	client.expires = identity.Expires
	client.signedIn = func() error {
		_, err := b.Accounts.Authenticate(ctx, bearerToken(r))
		return err
	}
	client.shownTheSame = func() error {
		now, err := b.Access.Conversation(ctx, proof.ID(), access.Use)
		if err == nil && conversation.Conceals(now.Agent().Level()) != conversation.Conceals(client.level) {
			err = errors.New("the caller's level has changed, and with it what they are shown")
		}
		return err
	}
	viewer := watch.Viewer{Conversation: proof, CredentialID: identity.CredentialID()}
	// However the stream ends, the client reconnects and is then told why, with a status.
	b.Log.DebugContext(r.Context(), "event stream ended", "cause", b.Watches.Follow(ctx, viewer, seq, client))
	return nil
}

func (b *Backend) resumePoint(ctx context.Context, proof access.Conversation, lastEventID string) (int64, error) {
	seq, err := strconv.ParseInt(lastEventID, 10, 64)
	if err != nil || seq < 0 {
		return 0, fault.New(fault.Invalid, "invalid_field", "Last-Event-ID must be the id of an event")
	}
	if seq == 0 {
		return 0, nil
	}
	found, err := b.Conversations.Get(ctx, proof)
	if err == nil && seq > found.LastSeq {
		err = fault.New(fault.Invalid, "invalid_field", "Last-Event-ID is %d, but the conversation has only %d events", seq, found.LastSeq)
	}
	return seq, err
}

// eventStream is a [watch.Client] that speaks server-sent events.
type eventStream struct {
	w       io.Writer
	control *http.ResponseController
	wrote   time.Time
	// level is the one that the stream was opened with, and expires is as in [account.Identity].
	level                  access.Level
	expires                time.Time
	signedIn, shownTheSame func() error
}

func (s *eventStream) Event(event journal.Event) error {
	// A run that was sent after a sign-out, or after the level fell, must not be shown as before, even until the next check.
	if event.RunStarted != nil {
		err := s.signedIn()
		if err == nil && event.Level != "" && event.Level != s.level.String() {
			err = s.shownTheSame()
		}
		if err != nil {
			return err
		}
	}
	return s.send(fmt.Sprintf("id: %d\n", event.Seq), &warrenv1.WatchEventsResponse{Kind: &warrenv1.WatchEventsResponse_Event{Event: eventMessage(event)}})
}

// Preview leaves out what [journal.Body.Concealed] does of the finished answer.
func (s *eventStream) Preview(preview *bus.Preview) error {
	if conversation.Conceals(s.level) {
		shown := *preview
		shown.Deltas = slices.DeleteFunc(slices.Clone(shown.Deltas), func(delta model.Delta) bool { return delta.Kind == model.DeltaReasoning })
		preview = &shown
	}
	return s.send("", &warrenv1.WatchEventsResponse{Kind: &warrenv1.WatchEventsResponse_Preview{Preview: previewMessage(preview)}})
}

// send relies on JSON escaping every line end, so that no text can start a field of its own.
func (s *eventStream) send(idLine string, response *warrenv1.WatchEventsResponse) error {
	data, err := wire.Marshal(response)
	if err != nil {
		return err
	}
	return s.write("%sdata: %s\n\n", idLine, data)
}

func (s *eventStream) write(format string, args ...any) error {
	s.wrote = time.Now()
	if err := s.control.SetWriteDeadline(s.wrote.Add(writeTimeout)); err != nil {
		return err
	}
	_, err := fmt.Fprintf(s.w, format, args...)
	return err
}

func (s *eventStream) Flush() error {
	return s.control.Flush()
}

func (s *eventStream) Check(context.Context) error {
	return cmp.Or(s.signedIn(), s.shownTheSame())
}

func (s *eventStream) Tick(context.Context) error {
	switch {
	case !s.expires.IsZero() && time.Now().After(s.expires):
		return errors.New("the access token has expired")
	case time.Since(s.wrote) < keepAliveInterval:
		return nil
	}
	return s.write(": still here\n\n")
}
