package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"warren/pkg/model"
)

const (
	maxMessageRunes = 600
	// A shorter key is a placeholder, and striking it out would mangle words.
	minSecretLength = 4
)

// Errorf returns a failure whose message starts with the provider's name. All
// of the provider's words pass through here, where the key is struck out.
func (e *Endpoint) Errorf(kind model.ErrorKind, format string, args ...any) *model.Error {
	message := fmt.Sprintf(format, args...)
	if len(e.APIKey) >= minSecretLength {
		message = strings.ReplaceAll(message, e.APIKey, "[key]")
	}
	runes := []rune(strings.Join(strings.Fields(strings.ReplaceAll(message, "\x00", "")), " "))
	if len(runes) > maxMessageRunes {
		runes = append(runes[:maxMessageRunes], '…')
	}
	return &model.Error{Kind: kind, Message: e.Name + " " + string(runes)}
}

// Failed is the error for an error object that arrived inside the stream.
func (x *Exchange) Failed(event []byte) error {
	c := readComplaint(event)
	c.status = c.impliedStatus()
	return x.failure(c, "failed while answering")
}

func (x *Exchange) refused(res *http.Response, body []byte) error {
	e, status := x.endpoint, res.StatusCode
	var failure *model.Error
	switch {
	case status == http.StatusOK && gjson.GetBytes(body, "error").Type != gjson.Null:
		return x.Failed(body)
	case status < http.StatusMultipleChoices:
		failure = e.Errorf(model.Rejected, "answered with %q instead of a stream: check the base URL", res.Header.Get("Content-Type"))
	case status < http.StatusBadRequest:
		target, _, _ := strings.Cut(res.Header.Get("Location"), "?")
		failure = e.Errorf(model.Rejected, "redirected the request to %q: correct the base URL, as redirects are not followed", target)
	default:
		c := readComplaint(body)
		c.status, c.retryAfter = status, cmp.Or(delayInHeader(res.Header), c.retryAfter)
		failure = x.failure(c, fmt.Sprintf("answered HTTP %d", status))
	}
	failure.Status = status
	return failure
}

func (x *Exchange) failure(c complaint, what string) *model.Error {
	kind := c.kind(x.prompt.hasImages, x.endpoint.QuotaClears)
	failure := x.endpoint.Errorf(kind, "%s: %s", what, cmp.Or(c.message, http.StatusText(c.status), "no reason given"))
	failure.RetryAfter = c.retryAfter
	// A plain 500 is as often something in the request that the server trips on.
	failure.Down = kind == model.Unavailable && (c.status != http.StatusInternalServerError || c.retryAfter > 0 || c.mentions("overloaded"))
	if remedy := c.remedy(); remedy != "" {
		failure.Message = strings.TrimSuffix(failure.Message, ".") + ". " + remedy
	}
	return failure
}

// GaveUp is the error for a finish reason that means a fault on the provider's side.
func (x *Exchange) GaveUp(reason string) error {
	return x.endpoint.Errorf(model.Unavailable, "gave up on the answer: %s", reason)
}
