package model

import (
	"context"
	"errors"
	"fmt"
)

// WithFallback returns a model that asks fallback when primary is
// [Unavailable], [Exhausted] or [Unauthorized]. The other kinds are faults of
// the request, which the caller has to hear of.
//
// When both fail, the error tells both reasons and has the kind that leaves the
// caller most to do: a request to shrink, or else an outage to wait out.
func WithFallback(primary, fallback Model) Model {
	return fallingBack{primary: primary, fallback: fallback}
}

type fallingBack struct {
	primary, fallback Model
}

func (f fallingBack) Generate(ctx context.Context, req Request, emit func(Delta)) (Reply, error) {
	shown := preview{emit: emit}
	reply, err := f.primary.Generate(ctx, req, shown.add)
	first, ok := errors.AsType[*Error](err)
	if !ok || (first.Kind != Unavailable && first.Kind != Exhausted && first.Kind != Unauthorized) {
		return reply, err
	}
	shown.reset()
	reply, err = f.fallback.Generate(ctx, req, emit)
	if second, ok := errors.AsType[*Error](err); ok {
		return Reply{}, bothFailed(first, second)
	}
	return reply, err
}

func bothFailed(first, second *Error) *Error {
	both := *first
	switch {
	case second.Kind == Overflow, second.Kind == ImagesRefused:
		both = *second
	case first.Down && !second.Down:
	case second.Kind == Unavailable && (!first.Down || second.RetryAfter < first.RetryAfter):
		both = *second
	}
	both.Message = fmt.Sprintf("%s; the fallback model failed too: %s", first.Message, second.Message)
	return &both
}
