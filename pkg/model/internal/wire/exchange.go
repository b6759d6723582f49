package wire

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"warren/pkg/model"
)

const (
	maxErrorBytes  = 64 << 10
	maxStreamBytes = 128 << 20
	// lingerTimeout is the wait for what follows a finished answer: its usage,
	// and the end of the body, without which the connection is not reused.
	lingerTimeout = 2 * time.Second
)

var errStalled = errors.New("stalled")

// Exchange is one request and its streamed answer. It is the HTTP client that
// an SDK is given, so that every refusal is bounded and sorted in one place.
type Exchange struct {
	endpoint *Endpoint
	prompt   Prompt
	emit     func(model.Delta)

	cancel   context.CancelCauseFunc
	watchdog *time.Timer
	patience time.Duration
	response *http.Response

	blocks   []*Block
	size     int
	finished bool
}

// Stream runs an exchange. The read function sends the prompt with the context
// and the client that it is given, and adds what arrives to the answer.
func (e *Endpoint) Stream(
	ctx context.Context, prompt Prompt, emit func(model.Delta),
	read func(context.Context, *Exchange) (model.Stop, model.Usage, error),
) (model.Reply, error) {
	if err := e.checkImages(prompt); err != nil {
		return model.Reply{}, err
	}
	streamCtx, cancel := context.WithCancelCause(ctx)
	x := &Exchange{endpoint: e, prompt: prompt, emit: emit, cancel: cancel, patience: e.Timeouts.First}
	x.watchdog = time.AfterFunc(x.patience, func() { cancel(errStalled) })
	defer x.close()

	stop, usage, err := read(streamCtx, x)
	if x.size > maxAnswerBytes {
		err = errTooLong // The terminal event may have been buffered already.
	}
	if err == nil {
		x.Linger()
		_, _ = io.CopyN(io.Discard, x.response.Body, maxErrorBytes)
		return x.reply(stop, usage), nil
	}
	if ctx.Err() != nil {
		return model.Reply{}, context.Cause(ctx)
	}
	if cause := context.Cause(streamCtx); cause != nil {
		err = cause
	}
	return model.Reply{}, x.explain(err)
}

// Do sends the request, and returns a response only if it is a stream.
func (x *Exchange) Do(req *http.Request) (*http.Response, error) {
	res, err := x.endpoint.Send(req)
	if err != nil {
		return nil, err
	}
	contentType := res.Header.Get("Content-Type")
	isDocument := strings.HasPrefix(contentType, "application/json") || strings.HasPrefix(contentType, "text/html")
	if res.StatusCode != http.StatusOK || isDocument {
		defer res.Body.Close()
		// The status says enough when the body cannot be read.
		body, _ := io.ReadAll(io.LimitReader(res.Body, maxErrorBytes))
		return nil, x.refused(res, body)
	}
	res.Body = http.MaxBytesReader(nil, res.Body, maxStreamBytes)
	x.response = res
	return res, nil
}

// Response holds the stream, once the request has been sent. Adapters split
// it with the SDK's decoder but read events into small types of their own: the
// SDKs' types are slow to fill, and know nothing of the dialects.
func (x *Exchange) Response() *http.Response { return x.response }

// Linger notes that the answer is whole, so that little time is spent on a
// server that then keeps the stream open.
func (x *Exchange) Linger() {
	x.finished = true
	x.watchdog.Reset(lingerTimeout)
}

// Cut is the error for a stream that ended before its terminal event. The cause
// is nil when it was closed cleanly.
func (x *Exchange) Cut(cause error) error {
	if _, tooLong := errors.AsType[*http.MaxBytesError](cause); tooLong {
		return errTooLong
	}
	return x.endpoint.Errorf(model.Unavailable, "closed the stream before the answer was finished")
}

func (x *Exchange) close() {
	x.watchdog.Stop()
	if x.response != nil {
		_ = x.response.Body.Close()
	}
	x.cancel(nil)
}

func (x *Exchange) explain(err error) *model.Error {
	if failure, ok := errors.AsType[*model.Error](err); ok {
		return failure
	}
	e := x.endpoint
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return e.Errorf(model.Rejected, "has a certificate that is not trusted: %v", untrusted.Err)
	}
	if unreachable, ok := errors.AsType[*url.Error](err); ok {
		return down(e.Errorf(model.Unavailable, "could not be reached: %v", unreachable.Err))
	}
	switch {
	case errors.Is(err, errStalled) && x.size == 0:
		return down(e.Errorf(model.Unavailable, "sent no output for %s", x.patience))
	case errors.Is(err, errStalled):
		return e.Errorf(model.Unavailable, "sent no output for %s", x.patience)
	case errors.Is(err, errTooLong):
		return e.Errorf(model.Rejected, "sent an answer beyond the limit of %d MiB or %d parts", maxAnswerBytes>>20, maxBlocks)
	case x.response == nil:
		return e.Errorf(model.Rejected, "could not be sent the request: %v", err)
	default:
		return e.Errorf(model.Unavailable, "sent a stream that could not be read: %v", err)
	}
}

func down(failure *model.Error) *model.Error {
	failure.Down = true
	return failure
}
