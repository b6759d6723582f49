package watch

import (
	"sync"

	"warren/pkg/fault"
)

// maxWatches is for one user on one gateway, and lets them watch every message that they may have waiting.
const maxWatches = 2000

// Seats counts each user's open streams, which hold memory for as long as they last. The zero value has none.
type Seats struct {
	mu    sync.Mutex
	taken map[string]int
}

// Take refuses a user who has too many. Otherwise leave must follow.
func (s *Seats) Take(userID string) (leave func(), _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[userID] >= maxWatches {
		return nil, fault.New(fault.Busy, "too_many_streams", "a user may have at most %d event streams open; close some", maxWatches)
	}
	if s.taken == nil {
		s.taken = map[string]int{}
	}
	s.taken[userID]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.taken[userID]--; s.taken[userID] == 0 {
			delete(s.taken, userID)
		}
	}, nil
}
