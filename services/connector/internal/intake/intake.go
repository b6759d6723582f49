// Package intake takes channels' events. It verifies a request, stores its events, and only then acknowledges it.
package intake

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/protobuf/encoding/protojson"

	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/rpc"
	"warren/pkg/store"
)

const (
	maxBody     = 16 << 20
	bodyTimeout = time.Minute
	// A body has to be read before its signature can be checked. So only a few large ones are
	// read at once, and those can't keep small ones out.
	smallBody, maxLargeBodies = 64 << 10, 8

	retryAfter = 5 * time.Second
)

var errTooLarge = fault.New(fault.TooLarge, "request_too_large", "a request may have at most %d MiB", maxBody>>20)

// Config is what an intake is made from.
type Config struct {
	Store    *store.Store
	Counter  counter.Counter
	Speakers *channel.Speakers
	// Stored is told that a chat has work. It must not block.
	Stored func()
	Log    *slog.Logger
}

// Intake serves a path that has a channel's id as {channel}.
type Intake struct {
	Config
	largeBodies *semaphore.Weighted
}

// New returns an intake.
func New(config Config) *Intake {
	return &Intake{Config: config, largeBodies: semaphore.NewWeighted(maxLargeBodies)}
}

func (i *Intake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := i.take(w, r); err != nil {
		i.refuse(w, r, err)
	}
}

func (i *Intake) take(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	found, err := store.Find(ctx, "channel", r.PathValue("channel"), i.Store.Read().Channel)
	switch {
	case err != nil:
		return err
	case !found.Live:
		return fault.Missing("channel")
	case r.ContentLength > maxBody:
		return errTooLarge
	}
	body, release, err := i.read(w, r)
	defer release()
	if err != nil {
		return err
	}
	// The secrets are read after the body, which may have been held back until they were replaced.
	speaker, err := i.Speakers.Open(ctx, found.Channel)
	if err != nil {
		return err
	}
	receiver, ok := speaker.Adapter.(adapter.Receiver)
	if !ok || speaker.Socket {
		return fault.Missing("channel")
	}
	receipt, err := receiver.Receive(r, body)
	if err == nil {
		err = i.Keep(ctx, found.Channel, speaker.Kind, receipt.Events)
	}
	if err == nil && len(receipt.Answer) > 0 {
		answer(w, receipt.Answer)
	}
	return err
}

// answer echoes what a vendor chose, and so never as a page.
func answer(w http.ResponseWriter, body []byte) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if body[0] == '{' && json.Valid(body) {
		w.Header().Set("Content-Type", "application/json")
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = w.Write(body) // It fails only if the caller has gone.
}

// read returns a body, and the function to call when its memory is no longer needed.
func (i *Intake) read(w http.ResponseWriter, r *http.Request) (body []byte, release func(), err error) {
	release = func() {}
	if err := http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeout)); err != nil {
		return nil, release, err
	}
	limited := http.MaxBytesReader(w, r.Body, maxBody)
	if body, err = io.ReadAll(io.LimitReader(limited, smallBody)); len(body) == smallBody {
		if !i.largeBodies.TryAcquire(1) {
			return nil, release, fault.New(fault.Busy, "too_many_uploads", "too many large requests are arriving at once; send this one again shortly")
		}
		release = func() { i.largeBodies.Release(1) }
		var rest []byte
		rest, err = io.ReadAll(limited)
		body = append(body, rest...)
	}
	if _, exceeded := errors.AsType[*http.MaxBytesError](err); exceeded {
		return nil, release, errTooLarge
	}
	if err != nil {
		return nil, release, fault.New(fault.Invalid, "incomplete_request", "the request was cut short, so nothing was stored")
	}
	return body, release, fault.CheckValues(body)
}

// refuse answers in the shape of the API's errors.
func (i *Intake) refuse(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() != nil {
		err = context.Canceled // Whatever a driver made of it.
	}
	status, code := rpc.Status(err)
	if code >= http.StatusInternalServerError {
		i.Log.ErrorContext(r.Context(), "an event could not be taken", "error", err)
	}
	if refusal, ok := fault.As(err); ok && (refusal.Kind == fault.Busy || refusal.Kind == fault.Unavailable) {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(max(refusal.RetryAfter, retryAfter).Seconds()))))
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(code)
	body, _ := protojson.Marshal(status.Proto()) // Without a body, the status still tells.
	_, _ = w.Write(body)                         // It fails only if the caller has gone.
}
