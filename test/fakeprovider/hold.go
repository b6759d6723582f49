package fakeprovider

import (
	"context"
	"sync"
	"time"
)

// Hold stops a reply until it is released or the client goes away. Any number of
// replies may share one.
type Hold struct {
	// KeepAlive is the interval of pings during the hold. Zero sends none.
	KeepAlive time.Duration

	reached, released, abandoned signal
}

// NewHold returns a hold for [Reply.Hold].
func NewHold() *Hold {
	return &Hold{}
}

// Reached is closed when a reply has been sent up to the hold.
func (h *Hold) Reached() <-chan struct{} { return h.reached.channel() }

// Abandoned is closed when a client has gone away during the hold.
func (h *Hold) Abandoned() <-chan struct{} { return h.abandoned.channel() }

// Release lets replies go on, including those that have yet to get here.
func (h *Hold) Release() { h.released.fire() }

// wait reports whether the client is still there.
func (h *Hold) wait(ctx context.Context, ping func()) bool {
	if h == nil {
		return true
	}
	h.reached.fire()
	ticks := time.Tick(h.KeepAlive)
	for {
		select {
		case <-ticks:
			ping()
		case <-h.released.channel():
			return true
		case <-ctx.Done():
			h.abandoned.fire()
			return false
		}
	}
}

// signal is a channel that is closed at most once, and whose zero value works.
type signal struct {
	made, fired sync.Once
	done        chan struct{}
}

func (s *signal) channel() chan struct{} {
	s.made.Do(func() { s.done = make(chan struct{}) })
	return s.done
}

func (s *signal) fire() {
	s.fired.Do(func() { close(s.channel()) })
}
