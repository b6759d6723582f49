package api

import (
	"context"
	"sync"
	"time"

	"warren/pkg/fault"
)

const (
	// roomSize is in bytes of body, which take up to four times as much to decode.
	roomSize = 96 << 20
	// roomShare fits the largest request, and leaves room for others however slowly one user sends.
	roomShare    = 64 << 20
	roomPatience = 10 * time.Second
)

var errNoRoom = fault.Throttled(5*time.Second, "too_many_uploads", "too many large requests are arriving at once; send this one again shortly")

// room bounds the memory that large bodies take together. Whoever fits goes first, so
// that one who waits for much keeps nobody out. The zero value is ready for use.
type room struct {
	mu    sync.Mutex
	taken int64
	held  map[string]int64
	// freed is closed when anyone leaves.
	freed chan struct{}
}

// enter waits a little for room. leave may be called more than once.
func (r *room) enter(ctx context.Context, user string, size int64) (leave func(), _ error) {
	ctx, cancel := context.WithTimeout(ctx, roomPatience)
	defer cancel()
	for {
		ok, freed := r.take(user, size)
		if ok {
			return sync.OnceFunc(func() { r.give(user, size) }), nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return nil, errNoRoom
		}
	}
}

func (r *room) take(user string, size int64) (ok bool, freed <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.held == nil {
		r.held, r.freed = map[string]int64{}, make(chan struct{})
	}
	if ok = r.taken+size <= roomSize && r.held[user]+size <= roomShare; ok {
		r.taken += size
		r.held[user] += size
	}
	return ok, r.freed
}

func (r *room) give(user string, size int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.taken -= size
	if r.held[user] -= size; r.held[user] == 0 {
		delete(r.held, user)
	}
	close(r.freed)
	r.freed = make(chan struct{})
}
