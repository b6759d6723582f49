// Package fault holds the errors that are meant to be read by whoever caused
// them, a person or a model. Any other error means that Warren itself failed,
// and its text stays in the log.
package fault

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Kind decides the status code that an error is answered with.
type Kind int

// The kinds of fault.
const (
	Invalid Kind = iota + 1
	Unauthenticated
	Forbidden
	// NotFound covers what is missing and what the caller may not see alike.
	NotFound
	// Conflict is a request that is well formed, but not possible as things stand.
	Conflict
	// Stale is a write that was based on a version which has been replaced.
	Stale
	TooLarge
	// Busy is a limit on work in progress. The same request may succeed later.
	Busy
	// Unavailable is a service that Warren depends on being out of reach.
	Unavailable
)

// Error is a fault with its explanation.
type Error struct {
	Kind Kind
	// Reason is a stable lower_snake name that clients may branch on and translate.
	Reason string
	// Message names the cause and, where there is one, the way out.
	Message string
	// Metadata has facts of the message, for a client that words its own.
	Metadata map[string]string
	// RetryAfter is how long a Busy fault lasts, if that is known.
	RetryAfter time.Duration

	// cause is for the log alone.
	cause error
}

func (e *Error) Error() string {
	if e.cause != nil {
		return e.Message + ": " + e.cause.Error()
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.cause }

// Outage returns the Unavailable error for a service such as "the database".
func Outage(service string, cause error) error {
	return &Error{Kind: Unavailable, Reason: "unavailable", Message: service + " is not available at the moment", cause: cause}
}

// New returns an [*Error] with a formatted message.
func New(kind Kind, reason, format string, args ...any) error {
	return &Error{Kind: kind, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Throttled returns the Busy error for a limit on a rate, which ends after wait.
func Throttled(wait time.Duration, reason, format string, args ...any) error {
	return &Error{Kind: Busy, Reason: reason, Message: fmt.Sprintf(format, args...), RetryAfter: wait}
}

// Missing returns the NotFound error for a thing such as "agent".
func Missing(thing string) error {
	return New(NotFound, "not_found", "no such %s", thing)
}

// As returns the fault in err, if there is one. Warren sets deadlines only on
// calls to what it depends on, so one that has passed is an outage too.
func As(err error) (*Error, bool) {
	found, ok := errors.AsType[*Error](err)
	if !ok && errors.Is(err, context.DeadlineExceeded) {
		return errors.AsType[*Error](Outage("a service that Warren needs", err))
	}
	return found, ok
}

// Is reports whether err is a fault of this kind.
func Is(err error, kind Kind) bool {
	found, ok := As(err)
	return ok && found.Kind == kind
}
