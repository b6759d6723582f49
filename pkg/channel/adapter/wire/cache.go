package wire

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"warren/pkg/fault"
)

// margin is how long before its end a value is renewed, or half its lifetime if that is less.
const margin = 5 * time.Minute

// Cache holds one value that a vendor gives out for a time: an access token, or the bot's own identity.
type Cache[T comparable] struct {
	fetch func(context.Context) (T, time.Duration, error)
	// turn has callers share one fetch, and lets them give up waiting for it.
	turn *semaphore.Weighted

	mu              sync.Mutex
	value           T
	renewAt, endsAt time.Time
}

// NewCache returns a cache of what fetch returns, with its lifetime.
func NewCache[T comparable](fetch func(context.Context) (T, time.Duration, error)) *Cache[T] {
	return &Cache[T]{fetch: fetch, turn: semaphore.NewWeighted(1)}
}

// Fixed returns the cache for a token that is one of the channel's settings.
func Fixed(token string) *Cache[string] {
	return NewCache(func(context.Context) (string, time.Duration, error) { return token, time.Hour, nil })
}

// Get returns the value. Its faults are all Busy: they say nothing of the message for which it was needed.
func (c *Cache[T]) Get(ctx context.Context) (none T, _ error) {
	if err := c.turn.Acquire(ctx, 1); err != nil {
		return none, err
	}
	defer c.turn.Release(1)
	c.mu.Lock()
	old, renewAt, endsAt := c.value, c.renewAt, c.endsAt
	c.mu.Unlock()
	now := time.Now()
	if now.Before(renewAt) {
		return old, nil
	}
	value, lifetime, err := c.fetch(ctx)
	switch failure, ok := fault.As(err); {
	case err != nil && time.Now().Before(endsAt):
		return old, nil
	case ok:
		return none, fault.Throttled(failure.RetryAfter, failure.Reason, "%s", failure.Message)
	case err != nil:
		return none, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.value, c.renewAt, c.endsAt = value, now.Add(lifetime-min(margin, lifetime/2)), now.Add(lifetime)
	return value, nil
}

// Peek returns the value if it is at hand, for where there is no time to fetch it.
func (c *Cache[T]) Peek() (T, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.value, time.Now().Before(c.endsAt)
}

// Forget drops a value that the vendor has refused, unless it has been replaced already.
func (c *Cache[T]) Forget(refused T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.value == refused {
		c.renewAt, c.endsAt = time.Time{}, time.Time{}
	}
}
