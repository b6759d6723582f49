package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
)

const maxErrorSize = 1 << 20

// Error is a refusal by Warren.
type Error struct {
	Status  int
	Reason  string
	Message string
	// RetryAfter is in seconds, or zero.
	RetryAfter int
}

func (e *Error) Error() string { return fmt.Sprintf("%s (%d %s)", e.Message, e.Status, e.Reason) }

// Reason returns the stable name of a refusal, or "" for any other error.
func Reason(err error) string {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Reason
	}
	return ""
}

// Status returns the HTTP status of a refusal, or 0 for any other error.
func Status(err error) int {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Status
	}
	return 0
}

// foreignError is an answer that is not Warren's: a proxy's, or another site's.
type foreignError struct {
	status            int
	address, location string
}

func (e *foreignError) Error() string {
	if e.location != "" {
		return fmt.Sprintf("%s redirects to %.200s; give Warren's own address", e.address, e.location)
	}
	return fmt.Sprintf("%s answered %d %s; check that this is Warren's address, and that it is up", e.address, e.status, http.StatusText(e.status))
}

func (c Client) errorOf(response *http.Response) error {
	var status struct {
		Message string
		Details []struct{ Reason string }
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxErrorSize)).Decode(&status); err != nil || len(status.Details) == 0 {
		return &foreignError{status: response.StatusCode, address: c.URL, location: response.Header.Get("Location")}
	}
	wait, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	return &Error{Status: response.StatusCode, Reason: status.Details[0].Reason, Message: status.Message, RetryAfter: wait}
}
