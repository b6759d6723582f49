package wire

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"time"

	"warren/pkg/fault"
)

// Response is a vendor's answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte

	name  string
	asked *url.URL
}

// quotable is all that is told of a body, which may echo a secret, or be from a private host that the channel's keeper can't otherwise read.
var quotable = regexp.MustCompile(`^[\w.-]{1,60}$`)

// Fault returns the error for an answer that has a code of the vendor's, or an empty one. The caller may add advice to its message.
func (r *Response) Fault(kind fault.Kind, code any) *fault.Error {
	failure := &fault.Error{Kind: kind, Reason: "not_taken", Message: fmt.Sprintf("%s answered HTTP %d", r.name, r.Status)}
	if text := fmt.Sprint(code); quotable.MatchString(text) {
		failure.Message = fmt.Sprintf("%s answered with the error %s", r.name, text)
	}
	after := r.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil {
		failure.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		failure.RetryAfter = time.Until(at)
	}
	return failure
}

type staleToken struct{ error }

func (s staleToken) Unwrap() error { return s.error }

// Stale returns the error that has the token renewed. If that does not help it is a Busy fault, since the keeper can put it right.
func (r *Response) Stale(code any) error {
	failure := r.Fault(fault.Busy, code)
	failure.Message += "; check the channel's credentials"
	return staleToken{failure}
}

func (r *Response) verdict() error {
	switch status := r.Status; {
	case status < http.StatusMultipleChoices:
		return nil
	case status == http.StatusBadRequest, status == http.StatusGone, status == http.StatusRequestEntityTooLarge, status == http.StatusUnprocessableEntity:
		return r.Fault(fault.Invalid, "")
	case status >= http.StatusInternalServerError:
		return r.Fault(fault.Unavailable, "")
	}
	return r.Fault(fault.Busy, "")
}
