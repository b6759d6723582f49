// Package wire is what adapters share for talking to their vendors: calls, tokens, downloads and sockets.
// Its errors are the contract's faults, and quote no URL and no body, either of which may hold a secret.
package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"

	"warren/pkg/fault"
)

const maxAnswer = 4 << 20

// API is a vendor's. It is a value, so a copy can be changed for a call that is unlike the others.
type API struct {
	Client *http.Client
	// Name is what faults call it.
	Name string
	// Base is put before every path, so that a token goes nowhere else.
	Base   string
	Header http.Header
	// Token is nil for calls that need none. Authorize puts it in a request, and is nil for a bearer token.
	Token     *Cache[string]
	Authorize func(request *http.Request, token string)
	// Judge, unless nil, sees every answer first, for the errors that the vendor puts in the body. Nil from it leaves the verdict to the status.
	Judge func(*Response) error
}

// Body is a request's that is not JSON.
type Body struct {
	Type    string
	Content []byte
}

// At returns the API for a whole URL that the vendor has named. That is sent no token, and calls to it have an empty path.
func (a API) At(address string) API {
	return API{Client: a.Client, Name: a.Name, Base: address, Judge: a.Judge}
}

// Call makes one call, and a second with a new token if the vendor says that the first was stale.
// in is nil, a [Body], [url.Values] for a form, or else sent as JSON. The answer's JSON goes into out, unless that is nil.
func (a API) Call(ctx context.Context, method, path string, in, out any) error {
	body, err := encode(in)
	if err != nil {
		return err
	}
	limit := int64(maxAnswer)
	if out == nil && a.Judge == nil {
		limit = 0 // The status is all that counts, whatever becomes of the body.
	}
	response, err := a.exchange(ctx, method, path, body, limit)
	if err == nil {
		err = response.verdict()
	}
	if err == nil && out != nil && json.Unmarshal(response.Body, out) != nil {
		return fault.New(fault.Unavailable, "bad_answer", "%s gave an answer that Warren can't read", a.Name)
	}
	return err
}

func encode(in any) (Body, error) {
	switch in := in.(type) {
	case nil:
		return Body{}, nil
	case Body:
		return in, nil
	case url.Values:
		return Body{Type: "application/x-www-form-urlencoded", Content: []byte(in.Encode())}, nil
	}
	content, err := json.Marshal(in)
	return Body{Type: "application/json; charset=utf-8", Content: content}, err
}

// exchange returns an answer that has passed Judge, with up to limit bytes of its body.
func (a API) exchange(ctx context.Context, method, path string, body Body, limit int64) (*Response, error) {
	if a.Token == nil {
		return a.attempt(ctx, method, path, body, limit, "")
	}
	token, err := a.Token.Get(ctx)
	if err != nil {
		return nil, err
	}
	response, err := a.attempt(ctx, method, path, body, limit, token)
	if _, stale := errors.AsType[staleToken](err); !stale {
		return response, err
	}
	a.Token.Forget(token)
	switch renewed, renewErr := a.Token.Get(ctx); {
	case renewErr != nil:
		return nil, renewErr
	case renewed != token:
		return a.attempt(ctx, method, path, body, limit, renewed)
	}
	return nil, err
}

func (a API) attempt(ctx context.Context, method, path string, body Body, limit int64, token string) (*Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, a.Base+path, bytes.NewReader(body.Content))
	if err != nil {
		return nil, fault.New(fault.Invalid, "bad_address", "the address of a call to %s is no URL", a.Name)
	}
	request.Header.Set("User-Agent", "Warren")
	if body.Type != "" {
		request.Header.Set("Content-Type", body.Type)
	}
	maps.Copy(request.Header, a.Header)
	switch {
	case a.Token == nil:
	case a.Authorize == nil:
		request.Header.Set("Authorization", "Bearer "+token)
	default:
		a.Authorize(request, token)
	}
	answer, err := a.Client.Do(request)
	if err != nil {
		return nil, unreachable(a.Name, err)
	}
	defer answer.Body.Close()
	response := &Response{Status: answer.StatusCode, Header: answer.Header, name: a.Name, asked: request.URL}
	if response.Body, err = io.ReadAll(io.LimitReader(answer.Body, limit)); err != nil {
		return nil, unreachable(a.Name, err)
	}
	if a.Judge != nil {
		err = a.Judge(response)
	}
	if err == nil && response.Status == http.StatusUnauthorized {
		err = response.Stale("")
	}
	return response, err
}

func unreachable(name string, err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // The whole error quotes the URL.
	}
	return fault.New(fault.Unavailable, "unreachable", "%s gave no answer: %v", name, err)
}

// NotSent is for the error of a step that comes before a message is posted, such as an upload.
// The message can't have arrived, so its next attempt is no repeat.
func NotSent(err error) error {
	if failure, ok := fault.As(err); ok && failure.Kind == fault.Unavailable {
		return fault.Throttled(failure.RetryAfter, failure.Reason, "%s", failure.Message)
	}
	return err
}
