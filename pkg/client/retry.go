package client

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	firstPause, longestPause = 250 * time.Millisecond, 4 * time.Second
	// retryPatience outlasts a restart, and a minute's rate limit.
	retryPatience = 75 * time.Second
)

// Retry calls try again while it fails for a reason that may pass, for about a minute. Since a
// request whose answer was lost may have had its effect, try must be safe to repeat.
func Retry(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, retryPatience)
	defer cancel()
	deadline, _ := ctx.Deadline()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := try(ctx)
		wait, passes := passing(err)
		if wait = max(wait, pause); !passes || wait > time.Until(deadline) || !pauseFor(ctx, wait) {
			return err
		}
	}
}

// passing reports whether the same request may fare better later, and the least wait that was asked for.
func passing(err error) (wait time.Duration, passes bool) {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return time.Duration(refusal.RetryAfter) * time.Second, refusal.Status == http.StatusTooManyRequests || refusal.Status == http.StatusServiceUnavailable
	}
	if foreign, ok := errors.AsType[*foreignError](err); ok {
		return 0, foreign.status == http.StatusTooManyRequests || foreign.status >= http.StatusInternalServerError
	}
	_, unanswered := errors.AsType[*url.Error](err)
	return 0, unanswered || errors.Is(err, io.ErrUnexpectedEOF)
}

func pauseFor(ctx context.Context, pause time.Duration) (lasted bool) {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
