package scheduler

import (
	"context"

	"warren/pkg/run"
)

// When a runner dies, every run that it held gets a strike, and only one of them
// may be to blame. So runs with strikes are kept more and more apart until they
// make progress: the guilty one collects its last strikes alone.
const (
	maxSuspects  = 32
	aloneStrikes = 3
)

// slot is a run's place on this runner, from before it is claimed until after
// it is let go of. So a run that is held and has no slot is one that nobody drives.
type slot struct {
	run.Candidate
	interrupt context.CancelCauseFunc
	// claim is nil until claiming has succeeded.
	claim *run.Claim
}

type slots struct {
	size   int
	byRun  map[string]*slot
	byUser map[string]int
}

func newSlots(size int) slots {
	return slots{size: size, byRun: map[string]*slot{}, byUser: map[string]int{}}
}

func (s slots) room() int {
	return s.size - len(s.byRun)
}

// admits keeps the last eighth of the slots for users who have none, so that
// one user's flood of long runs leaves room for another's single message.
func (s slots) admits(candidate run.Candidate) bool {
	reserved := min((s.size+7)/8, s.size-1)
	if s.room() <= 0 || s.room() <= reserved && s.byUser[candidate.UserID] > 0 {
		return false
	}
	if candidate.Strikes < run.SuspectStrikes {
		return true
	}
	suspects, worst := 0, candidate.Strikes
	for _, other := range s.byRun {
		if other.Strikes >= run.SuspectStrikes && (other.claim == nil || !other.claim.Progressed()) {
			suspects, worst = suspects+1, max(worst, other.Strikes)
		}
	}
	return suspects == 0 || worst < aloneStrikes && suspects < maxSuspects
}

func (s slots) add(held *slot) {
	s.byRun[held.RunID] = held
	s.byUser[held.UserID]++
}

func (s slots) remove(held *slot) {
	delete(s.byRun, held.RunID)
	if s.byUser[held.UserID]--; s.byUser[held.UserID] == 0 {
		delete(s.byUser, held.UserID)
	}
}
