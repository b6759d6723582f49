package wire

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"

	"github.com/tidwall/gjson"

	"warren/pkg/model"
)

// Post makes a request whose answer is one JSON document. Its failures are sorted like a stream's.
func (e *Endpoint) Post(ctx context.Context, url string, request any) (gjson.Result, error) {
	x := &Exchange{endpoint: e, patience: e.Timeouts.First}
	posting, cancel := context.WithTimeoutCause(ctx, x.patience, errStalled)
	defer cancel()
	body, err := x.post(posting, url, request)
	switch {
	case err == nil:
		return gjson.ParseBytes(body), nil
	case ctx.Err() != nil:
		return gjson.Result{}, context.Cause(ctx)
	case posting.Err() != nil:
		err = errStalled
	}
	return gjson.Result{}, x.explain(err)
}

// Begin sends a request for which no SDK is needed. Its stream is then in [Exchange.Response].
func (x *Exchange) Begin(ctx context.Context, url string, request any) error {
	req, err := newPost(ctx, url, request)
	if err == nil {
		_, err = x.Do(req) //nolint:bodyclose // It is closed with the exchange.
	}
	return err
}

func newPost(ctx context.Context, url string, request any) (*http.Request, error) {
	// Buffers lets go of what has been read. Otherwise a copy of the whole prompt would last as long as its answer.
	var size int
	encode := func() (io.ReadCloser, error) {
		body, err := json.Marshal(request)
		size = len(body)
		return io.NopCloser(&net.Buffers{body}), err
	}
	body, err := encode()
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, body)
	if err != nil {
		return nil, err
	}
	req.ContentLength, req.GetBody = int64(size), encode
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json") // As OpenAI's SDKs say, also for a stream.
	req.Header.Set("User-Agent", "Warren")
	return req, nil
}

func (x *Exchange) post(ctx context.Context, url string, request any) ([]byte, error) {
	req, err := newPost(ctx, url, request)
	if err != nil {
		return nil, err
	}
	res, err := x.endpoint.Send(req)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, maxLookupBytes))
	switch {
	case res.StatusCode >= http.StatusMultipleChoices, gjson.GetBytes(body, "error").Type != gjson.Null:
		return nil, x.refused(res, body)
	case err != nil:
		return nil, x.Cut(nil)
	case !gjson.ValidBytes(body):
		failure := x.endpoint.Errorf(model.Rejected, "answered with %q instead of JSON: check the base URL", res.Header.Get("Content-Type"))
		failure.Status = res.StatusCode
		return nil, failure
	}
	return body, nil
}
