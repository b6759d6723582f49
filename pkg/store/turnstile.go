package store

import (
	"context"
	"sync"
	"time"
)

type userKey struct{}

// OnBehalfOf says whose line a context's statements wait in when every connection is taken.
// Those that are for nobody share a line.
func OnBehalfOf(ctx context.Context, user string) context.Context {
	return context.WithValue(ctx, userKey{}, user)
}

// turnstile hands out places to waiting users in turn. So however many statements
// one user has waiting, another's next is behind only one of them.
type turnstile struct {
	size int

	mu    sync.Mutex
	taken int
	// lines has no empty one, and order has each of its keys once.
	lines  map[string][]*waiter
	order  []string
	waited time.Duration
}

type waiter struct {
	admitted chan struct{}
	// settled means that it has been admitted or has given up, whichever came first.
	settled bool
}

func newTurnstile(size int) *turnstile {
	return &turnstile{size: size, lines: map[string][]*waiter{}}
}

// enter takes a place, which must be left again.
func (t *turnstile) enter(ctx context.Context) error {
	w := t.join(ctx)
	if w == nil {
		return nil
	}
	began := time.Now()
	select {
	case <-w.admitted:
	case <-ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waited += time.Since(began); w.settled {
		return nil
	}
	w.settled = true
	return ctx.Err()
}

// join returns nil if it could take a place at once.
func (t *turnstile) join(ctx context.Context) *waiter {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.taken < t.size {
		t.taken++
		return nil
	}
	user, _ := ctx.Value(userKey{}).(string)
	if t.lines[user] == nil {
		t.order = append(t.order, user)
	}
	w := &waiter{admitted: make(chan struct{})}
	t.lines[user] = append(t.lines[user], w)
	return w
}

func (t *turnstile) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(t.order) > 0 {
		if next := t.pop(); !next.settled {
			next.settled = true
			close(next.admitted)
			return
		}
	}
	t.taken--
}

// pop takes the first waiter of the first line, which then goes to the back.
func (t *turnstile) pop() *waiter {
	user := t.order[0]
	line := t.lines[user]
	if t.order = t.order[1:]; len(line) > 1 {
		t.lines[user], t.order = line[1:], append(t.order, user)
	} else {
		delete(t.lines, user)
	}
	return line[0]
}

// usage returns the places that are taken, and all the time that has been spent waiting for one.
func (t *turnstile) usage() (taken int, waited time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.taken, t.waited
}
