package model

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	maxAttempts  = 4
	firstBackoff = 500 * time.Millisecond
	// maxOutage is how long a provider that is down is worth holding a run for.
	// The caller can park the run, or ask another model, through a longer outage.
	maxOutage = 8 * time.Second
)

// Retrying returns a model that asks m again while it is [Unavailable], a
// bounded number of times. It is the only layer that retries.
func Retrying(m Model) Model {
	return retrying{next: m}
}

type retrying struct {
	next Model
}

func (r retrying) Generate(ctx context.Context, req Request, emit func(Delta)) (Reply, error) {
	shown, began := preview{emit: emit}, time.Now()
	for attempt := 1; ; attempt++ {
		reply, err := r.next.Generate(ctx, req, shown.add)
		failure, ok := errors.AsType[*Error](err)
		if !ok {
			return reply, err
		}
		wait := delay(attempt, failure.RetryAfter)
		if failure.Kind != Unavailable || attempt == maxAttempts || failure.Down && time.Since(began)+wait > maxOutage {
			return Reply{}, afterAttempts(failure, attempt)
		}
		shown.reset()
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return Reply{}, context.Cause(ctx)
		}
	}
}

// delay adds its jitter on top, so that runs that were refused together neither
// come back together nor come back sooner than they were told to.
func delay(attempt int, retryAfter time.Duration) time.Duration {
	backoff := firstBackoff << (attempt - 1)
	return max(backoff, retryAfter) + rand.N(backoff/2)
}

func afterAttempts(failure *Error, attempts int) *Error {
	if attempts == 1 {
		return failure
	}
	final := *failure
	final.Message = fmt.Sprintf("%s (after %d attempts)", failure.Message, attempts)
	return &final
}

// preview passes deltas on, and remembers whether any would need voiding.
type preview struct {
	emit  func(Delta)
	dirty bool
}

func (p *preview) add(delta Delta) {
	p.dirty = delta.Kind != DeltaReset
	p.emit(delta)
}

func (p *preview) reset() {
	if p.dirty {
		p.add(Delta{Kind: DeltaReset})
	}
}
