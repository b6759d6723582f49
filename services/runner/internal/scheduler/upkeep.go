package scheduler

import (
	"context"
	"errors"
	"maps"
	"time"

	"warren/pkg/harness"
	"warren/pkg/run"
)

const (
	beatsPerLease   = 5
	sweepInterval   = time.Second
	releaseInterval = 500 * time.Millisecond
	// maxSweep bounds one burst of claims. A sweep that is cut short asks for another.
	maxSweep = 256
)

// every runs a pass now, at each interval, and when poked. It logs the first
// failure of a series and the recovery, since an outage fails every pass alike.
func (s *Scheduler) every(ctx context.Context, interval time.Duration, poked <-chan struct{}, name string, pass func(context.Context) error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for failing := false; ctx.Err() == nil; {
		began := time.Now()
		passCtx, cancel := context.WithTimeout(ctx, min(queryTimeout, s.Lease.Length()))
		err := pass(passCtx)
		cancel()
		switch {
		case ctx.Err() != nil:
		case err != nil && !failing:
			s.Log.ErrorContext(ctx, name+" is failing", "error", err)
		case err == nil && failing:
			s.Log.InfoContext(ctx, name+" works again")
		}
		failing = err != nil

		// However often it is poked, a pass takes no more than a quarter of the time.
		rested := time.After(3 * time.Since(began))
		select {
		case <-ticker.C:
		case <-ctx.Done():
		case <-poked:
			select {
			case <-rested:
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	}
}

// beat renews the lease, and makes what the runner drives agree with what it holds.
func (s *Scheduler) beat(ctx context.Context) error {
	// Only a claim from before the query can be judged by its answer.
	var claimed []slot
	s.mu.Lock()
	for _, held := range s.slots.byRun {
		if held.claim != nil {
			claimed = append(claimed, *held)
		}
	}
	s.mu.Unlock()
	rows, err := s.Lease.Renew(ctx)

	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.lastBeat = time.Time{}
		return err
	}
	if !s.beating() {
		s.steadySince = time.Now()
	}
	s.lastBeat = time.Now()
	for _, held := range claimed {
		switch row := rows[held.RunID]; {
		case row.Epoch != held.claim.Epoch:
			held.interrupt(run.ErrFenced)
		case row.CancelRequested:
			held.interrupt(harness.ErrCancelled)
		}
	}
	maps.DeleteFunc(rows, func(runID string, _ run.Held) bool { return s.slots.byRun[runID] != nil })
	s.undriven = rows
	return nil
}

// beating reports whether the lease is surely still in force. s.mu must be held.
func (s *Scheduler) beating() bool {
	return time.Since(s.lastBeat) < s.Lease.Length()*3/4
}

// releaseLost frees the runs that are held but not driven, here or by a runner that has stopped.
func (s *Scheduler) releaseLost(ctx context.Context) error {
	s.mu.Lock()
	undriven := s.undriven
	s.undriven = nil
	// If this runner could not reach the database, perhaps nobody could. The
	// others get one lease to show that they are alive.
	beating, steady := s.beating(), time.Since(s.steadySince) >= s.Lease.Length()
	s.mu.Unlock()
	if !beating {
		return errors.New("this runner has no heartbeat of its own")
	}

	for runID, row := range undriven {
		if err := s.Lease.Release(ctx, runID, row.Epoch); err != nil {
			return err
		}
	}
	if !steady {
		return nil
	}
	released, err := s.Lease.ReleaseOrphans(ctx)
	if released > 0 {
		s.takeovers.Add(released)
		s.Log.InfoContext(ctx, "took over from a runner that stopped", "runs", released)
		s.poke()
	}
	return err
}

// sweep takes the runs that no offer has placed: unclaimed, handed back, orphaned or done waiting.
func (s *Scheduler) sweep(ctx context.Context) error {
	s.mu.Lock()
	room := min(s.slots.room(), maxSweep)
	s.backlog = s.backlog || room == 0
	s.mu.Unlock()
	if room == 0 {
		return nil
	}
	// Reading past the room finds the runs that a reserved slot may take.
	ready, err := s.Lease.Ready(ctx, 2*room)
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.backlog = len(ready) >= 2*room
	s.mu.Unlock()
	for _, candidate := range ready {
		s.Offer(candidate)
	}
	if len(ready) >= 2*maxSweep {
		s.poke()
	}
	return nil
}
