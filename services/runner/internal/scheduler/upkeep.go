package scheduler

import (
	"context"
	"time"

	"warren/pkg/harness"
	"warren/pkg/run"
)

const (
	beatsPerLease = 5
	sweepInterval = time.Second
)

// every runs a pass now and then at each interval. It logs the first failure
// of a series and the recovery, since an outage fails every pass alike.
func (s *Scheduler) every(ctx context.Context, interval time.Duration, name string, pass func(context.Context) error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for failing := false; ctx.Err() == nil; {
		passCtx, cancel := context.WithTimeout(ctx, queryTimeout)
		err := pass(passCtx)
		cancel()
		switch {
		case ctx.Err() != nil:
		case err != nil && !failing:
			s.Log.Error(name+" is failing", "error", err)
		case err == nil && failing:
			s.Log.Info(name + " works again")
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

type heartbeat struct {
	*Scheduler
	// last is the latest beat that succeeded, and since is the first of those
	// that came without a gap.
	last, since time.Time
}

// beat renews the lease, and makes what the runner drives agree with what it holds.
func (h *heartbeat) beat(ctx context.Context) error {
	// Only a claim from before the query can be judged by its answer.
	claimed := h.claimed()
	held, err := h.Lease.Renew(ctx)
	if err != nil {
		h.last = time.Time{}
		return err
	}
	if time.Since(h.last) > h.Lease.Length()/2 {
		h.since = time.Now()
	}
	h.last = time.Now()

	for runID, slot := range claimed {
		switch row := held[runID]; {
		case row.Epoch != slot.epoch:
			slot.interrupt(run.ErrFenced)
		case row.CancelRequested:
			slot.interrupt(harness.ErrCancelled)
		}
	}
	for _, runID := range h.undriven(held) {
		if err := h.Lease.Release(ctx, runID, held[runID].Epoch); err != nil {
			return err
		}
	}

	// If this runner could not reach the database, perhaps nobody could. The
	// others get one lease to show that they are alive.
	if time.Since(h.since) < h.Lease.Length() {
		return nil
	}
	released, err := h.Lease.ReleaseOrphans(ctx)
	if released > 0 {
		h.Log.Info("released the runs of a runner that stopped", "runs", released)
		return h.sweep(ctx)
	}
	return err
}

func (s *Scheduler) claimed() map[string]slot {
	s.mu.Lock()
	defer s.mu.Unlock()
	claimed := make(map[string]slot, len(s.slots))
	for runID, held := range s.slots {
		if held.epoch > 0 {
			claimed[runID] = *held
		}
	}
	return claimed
}

func (s *Scheduler) undriven(held map[string]run.Held) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var undriven []string
	for runID := range held {
		if s.slots[runID] == nil {
			undriven = append(undriven, runID)
		}
	}
	return undriven
}

// sweep takes the runs that no offer has placed: unclaimed, handed back or orphaned.
func (s *Scheduler) sweep(ctx context.Context) error {
	s.mu.Lock()
	room := s.MaxRuns - len(s.slots)
	s.mu.Unlock()
	if room == 0 {
		return nil
	}
	ready, err := s.Lease.Ready(ctx, room)
	for _, runID := range ready {
		s.Offer(runID)
	}
	return err
}
