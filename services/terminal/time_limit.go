package terminal

import (
	"context"
	"errors"
	"time"
)

var (
	errTimeLimit     = errors.New("the time limit has passed")
	errNegativeLimit = errors.New("--timeout can't be negative")
)

// withTimeLimit applies a --timeout, of which zero is no limit.
func withTimeLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, limit, errTimeLimit)
}

// timedOut tells the end of that limit from an interruption.
func timedOut(ctx context.Context) bool { return errors.Is(context.Cause(ctx), errTimeLimit) }

func gaveUp(limit time.Duration, cause error) error {
	return failure(exitTimedOut, "gave up after %s: %w", limit, cause)
}
