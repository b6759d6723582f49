package model

import "time"

// Error is a failure of the provider, or of the way to it.
type Error struct {
	Kind ErrorKind
	// Message is fit to show to a user. It never contains a key.
	Message string
	// RetryAfter is how long the provider asked us to wait. Zero means that it
	// did not say.
	RetryAfter time.Duration
	// Status is the HTTP status of the refusal. Zero means that there was none.
	Status int
	// Down marks an Unavailable error that is about the provider and not this
	// request, so that other requests would meet it too: a rate limit, an
	// overload, or no answer at all.
	Down bool
}

func (e *Error) Error() string { return e.Message }

// ErrorKind sorts failures by what can be done about them.
type ErrorKind string

const (
	// Unavailable may pass: a rate limit, an outage, a stall or a cut stream.
	// It is the only kind that is worth retrying.
	Unavailable ErrorKind = "unavailable"
	// Unauthorized is a key that is missing, wrong or not allowed this model.
	Unauthorized ErrorKind = "unauthorized"
	// Exhausted is a quota or a balance that waiting will not restore.
	Exhausted ErrorKind = "exhausted"
	// Overflow is a request that does not fit the model's context window.
	Overflow ErrorKind = "overflow"
	// ImagesRefused is a model that takes no images, or not these.
	ImagesRefused ErrorKind = "images_refused"
	// Rejected is any other request that the provider will never accept.
	Rejected ErrorKind = "rejected"
)
