package store

import (
	"context"
	"slices"
	"sync"
	"time"
)

type userKey struct{}

// OnBehalfOf says whose share of the connections a context's statements use, and whose line they wait in.
// Those that are for nobody have one line, and may use every connection.
func OnBehalfOf(ctx context.Context, user string) context.Context {
	return context.WithValue(ctx, userKey{}, user)
}

// turnstile hands out places to waiting users in turn. So however many statements
// one user has waiting, another's next is behind only one of them.
type turnstile struct {
	// share is the most places that one user has at once. All that Warren does for someone waits on the
	// database many times over, so this also keeps a flood from taking the processors, here and there.
	size, share int

	mu    sync.Mutex
	taken int
	held  map[string]int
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
	return &turnstile{size: size, share: max(size/8, 2), held: map[string]int{}, lines: map[string][]*waiter{}}
}

// place must be left once.
type place struct {
	in   *turnstile
	user string
}

func (t *turnstile) enter(ctx context.Context) (place, error) {
	user, _ := ctx.Value(userKey{}).(string)
	w := t.join(user)
	if w == nil {
		return place{t, user}, nil
	}
	began := time.Now()
	select {
	case <-w.admitted:
	case <-ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waited += time.Since(began); w.settled {
		return place{t, user}, nil
	}
	w.settled = true
	return place{}, ctx.Err()
}

// join returns nil if it could take a place at once.
func (t *turnstile) join(user string) *waiter {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.admits(user) {
		t.take(user)
		return nil
	}
	if t.lines[user] == nil {
		t.order = append(t.order, user)
	}
	w := &waiter{admitted: make(chan struct{})}
	t.lines[user] = append(t.lines[user], w)
	return w
}

func (t *turnstile) admits(user string) bool {
	return t.taken < t.size && (user == "" || t.held[user] < t.share)
}

func (t *turnstile) take(user string) {
	t.taken++
	t.held[user]++
}

func (p place) leave() {
	t := p.in
	t.mu.Lock()
	defer t.mu.Unlock()
	t.taken--
	if t.held[p.user]--; t.held[p.user] == 0 {
		delete(t.held, p.user)
	}
	for i := slices.IndexFunc(t.order, t.admits); i >= 0; i = slices.IndexFunc(t.order, t.admits) {
		user := t.order[i]
		if next := t.pop(i); !next.settled {
			next.settled = true
			t.take(user)
			close(next.admitted)
		}
	}
}

// pop takes the first waiter of a line, which then goes to the back.
func (t *turnstile) pop(i int) *waiter {
	user := t.order[i]
	line := t.lines[user]
	if t.order = slices.Delete(t.order, i, i+1); len(line) > 1 {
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
