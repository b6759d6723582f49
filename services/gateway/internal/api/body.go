package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"warren/pkg/archive"
	"warren/pkg/fault"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/openai"
)

// slowBody is how long a body may take before its sender is checked again. Otherwise
// someone could begin a request, wait to be revoked, and then finish it.
const slowBody = 5 * time.Millisecond

const (
	// maxJSON has room for the largest message, of which JSON may spell one byte as six.
	maxJSON     = 8 << 20
	maxAuthJSON = 16 << 10
	// smallBody costs about as much as its connection, and so never waits for room.
	smallBody = 64 << 10
	// uploadWeight stands for the buffers through which a file of any size passes.
	uploadWeight = 3 << 20
)

var errRequestTooLarge = fault.New(fault.TooLarge, "request_too_large", "a request may have at most %d MiB of JSON, or %d KiB when signing in", maxJSON>>20, maxAuthJSON>>10)

// bodyRule is what one kind of request may send.
type bodyRule struct {
	size     int64
	patience time.Duration
	tooLarge error
	// weight is the most that it takes of its room. Zero is its size.
	weight int64
	room   *room
	// streamed is read by its handler.
	streamed bool
}

// rooms are apart, since an upload may stay for an hour.
type rooms struct{ json, uploads room }

func (in *rooms) ruleFor(r *http.Request) bodyRule {
	switch {
	case r.Method == http.MethodPut && filePath.MatchString(r.URL.Path):
		return bodyRule{size: workspace.MaxFileSize, patience: time.Hour, tooLarge: workspace.ErrFileTooLarge, weight: uploadWeight, room: &in.uploads, streamed: true}
	case r.Method == http.MethodPost && zipPath.MatchString(r.URL.Path):
		return bodyRule{size: archive.MaxZipSize, patience: time.Hour, tooLarge: archive.ErrZipTooLarge, weight: uploadWeight, room: &in.uploads, streamed: true}
	case strings.HasPrefix(r.URL.Path, authPrefix):
		return bodyRule{size: maxAuthJSON, patience: time.Minute, tooLarge: errRequestTooLarge, room: &in.json}
	case SpeaksOpenAI(r):
		return bodyRule{size: openai.MaxRequestSize, patience: 5 * time.Minute, tooLarge: openai.ErrRequestTooLarge, room: &in.json, streamed: true}
	}
	return bodyRule{size: maxJSON, patience: time.Minute, tooLarge: errRequestTooLarge, room: &in.json}
}

// limitBody bounds a body's size, time and memory, and checks the sender again at the end of a slow one.
func (b *Backend) limitBody(ctx context.Context, current *exchange) error {
	w, r := current.w, current.r
	if r.ContentLength == 0 {
		return nil
	}
	rule := b.rooms.ruleFor(r)
	if r.ContentLength > rule.size {
		return rule.tooLarge
	}
	rule.weight = cmp.Or(rule.weight, rule.size)
	if r.ContentLength > 0 {
		rule.weight = min(rule.weight, r.ContentLength)
	}
	r.Body = &limitedBody{
		ReadCloser: http.MaxBytesReader(w, r.Body, rule.size), tooLarge: rule.tooLarge, began: time.Now(),
		recheck: func() error { return b.stillAdmitted(ctx, current) },
		makeRoom: func() (err error) {
			current.leaveRoom, err = rule.room.enter(ctx, current.identity.Actor.ID, rule.weight)
			return err
		},
	}
	if err := http.NewResponseController(w).SetReadDeadline(time.Now().Add(rule.patience)); err != nil || rule.streamed {
		return err
	}
	// A decoder would stop before the end, and generated code goes on whatever it meets there.
	whole, err := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(whole))
	return cmp.Or(err, fault.CheckValues(whole))
}

// doneWithBody lets others have the room that the body took.
func (e *exchange) doneWithBody() {
	if e.leaveRoom != nil {
		e.leaveRoom()
	}
}

// limitedBody makes the failure of a body the client's fault, wherever it is read.
type limitedBody struct {
	io.ReadCloser
	tooLarge error
	began    time.Time
	recheck  func() error
	// makeRoom is called once, when the body turns out not to be small.
	makeRoom func() error
	read     int
	noRoom   error
}

func (l *limitedBody) Read(p []byte) (int, error) {
	if l.read > smallBody && l.makeRoom != nil {
		l.noRoom, l.makeRoom = l.makeRoom(), nil
	}
	if l.noRoom != nil {
		return 0, l.noRoom
	}
	n, err := l.ReadCloser.Read(p)
	l.read += n
	_, exceeded := errors.AsType[*http.MaxBytesError](err)
	switch {
	case exceeded:
		return n, l.tooLarge
	case err != nil && !errors.Is(err, io.EOF):
		return n, fault.New(fault.Invalid, "incomplete_request", "the request was cut short, so nothing was saved")
	case err != nil && time.Since(l.began) > slowBody:
		// Without the last bytes, a reader that has counted them all still can't take this for the end.
		if refusal := l.recheck(); refusal != nil {
			return 0, refusal
		}
	}
	return n, err
}
