// Package scheduler decides which runs a runner holds: it claims them, keeps
// their lease alive and hands them back.
package scheduler

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"warren/pkg/bus"
	"warren/pkg/fault"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/telemetry"
)

// queryTimeout bounds the bookkeeping that no run's context does.
const queryTimeout = 10 * time.Second

// errStopping interrupts the steps that outlast the grace period.
var errStopping = errors.New("the runner is stopping")

// Driver does the work of a claimed run.
type Driver interface {
	// Drive returns nil once the run has ended or is parked, with the run that
	// this made ready, if any. After handover is closed it returns
	// [run.ErrHandover] between two steps.
	Drive(ctx context.Context, claim *run.Claim, handover <-chan struct{}) (next string, err error)
}

// Config is what a scheduler is made from.
type Config struct {
	Lease   *run.Lease
	Bus     *bus.Bus
	Driver  Driver
	MaxRuns int
	Grace   time.Duration
	Log     *slog.Logger
	// BeforeClaim may be nil.
	BeforeClaim func(context.Context)
}

// Scheduler gives each run that it holds a goroutine.
type Scheduler struct {
	Config
	handover chan struct{}
	running  sync.WaitGroup
	// poked asks for a sweep before the next is due.
	poked     chan struct{}
	takeovers atomic.Int64

	mu       sync.Mutex
	stopping bool
	slots    slots
	// backlog means that runs may be waiting for room, so a freed slot goes to a sweep.
	backlog bool
	// undriven is the runs that the last heartbeat found held with no slot, by their epochs.
	undriven map[string]run.Held
	// lastBeat is the latest heartbeat that succeeded, and steadySince is the first of those that came without a gap.
	lastBeat, steadySince time.Time
}

// New takes out the lease, without which a claimed run would be an orphan.
func New(ctx context.Context, config Config) (*Scheduler, error) {
	s := &Scheduler{Config: config, handover: make(chan struct{}), poked: make(chan struct{}, 1), slots: newSlots(config.MaxRuns)}
	return s, s.beat(ctx)
}

// Load returns how many runs it is driving, and how many it has ever freed from runners that had died.
func (s *Scheduler) Load() (active int, takeovers int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.slots.byRun), s.takeovers.Load()
}

// Offer claims and drives a run in the background, and reports whether there was room to try.
func (s *Scheduler) Offer(candidate run.Candidate) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.slots.byRun[candidate.RunID] != nil {
		return true
	}
	// Without a heartbeat, whatever it claimed would be taken away again with a strike.
	if s.stopping || !s.beating() || !s.slots.admits(candidate) {
		s.backlog = true
		return false
	}
	ctx, interrupt := context.WithCancelCause(store.OnBehalfOf(context.Background(), candidate.UserID))
	held := &slot{Candidate: candidate, interrupt: interrupt}
	s.slots.add(held)
	s.running.Go(func() {
		defer interrupt(nil)
		next := s.hold(ctx, held)
		s.vacate(held, next)
	})
	return true
}

func (s *Scheduler) hold(ctx context.Context, held *slot) (next string) {
	log := s.Log.With("run", held.RunID)
	if s.BeforeClaim != nil {
		s.BeforeClaim(ctx)
	}
	claimCtx, cancel := context.WithTimeout(ctx, queryTimeout)
	claim, err := s.Lease.Claim(claimCtx, held.RunID)
	cancel()
	if err != nil {
		if !errors.Is(err, run.ErrNotReady) && ctx.Err() == nil {
			log.WarnContext(ctx, "claim failed", "error", err)
		}
		return ""
	}
	s.mu.Lock()
	held.claim = claim
	s.mu.Unlock()

	ctx, span := claim.Trace(ctx)
	defer span.End()
	if next, err = s.drive(ctx, claim); err == nil {
		return next
	}
	ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	switch {
	case errors.Is(err, run.ErrFenced):
		log.InfoContext(ctx, "the run is no longer this runner's")
		return ""
	case errors.Is(err, run.ErrHandover), errors.Is(err, errStopping), fault.Is(err, fault.Unavailable):
		err = s.Lease.Release(ctx, claim.RunID, claim.Epoch)
	default:
		telemetry.Fail(span, telemetry.ErrorType(err))
		log.ErrorContext(ctx, "run interrupted", "error", err)
		err = s.Lease.Fumble(ctx, claim.RunID, claim.Epoch, time.Second<<min(claim.Strikes, 5))
	}
	if err != nil {
		log.WarnContext(ctx, "the run will be released after a later heartbeat", "error", err)
	}
	return ""
}

// drive keeps one run's panic from ending the others.
func (s *Scheduler) drive(ctx context.Context, claim *run.Claim) (next string, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	return s.Driver.Drive(ctx, claim, s.handover)
}

// vacate frees a slot. The conversation's next run gets it only if nobody is waiting.
func (s *Scheduler) vacate(held *slot, next string) {
	s.mu.Lock()
	s.slots.remove(held)
	contended := s.backlog || held.claim != nil && held.claim.HoldsPlace()
	s.mu.Unlock()
	if contended {
		s.poke()
	}
	if next != "" && (contended || !s.Offer(run.Candidate{RunID: next, UserID: held.UserID})) {
		s.Bus.Wake()
	}
}

func (s *Scheduler) poke() {
	select {
	case s.poked <- struct{}{}:
	default:
	}
}

// Run keeps the lease and sweeps for work until ctx ends, then stops.
func (s *Scheduler) Run(ctx context.Context) error {
	unsubscribe, err := s.Bus.OnWake(s.poke)
	if err != nil {
		return err
	}
	defer unsubscribe()
	// Heartbeats outlive ctx, or runs would be taken over during the grace period.
	alive, die := context.WithCancel(context.WithoutCancel(ctx))
	var loops sync.WaitGroup
	loops.Go(func() { s.every(alive, s.Lease.Length()/beatsPerLease, nil, "heartbeat", s.beat) })
	// A release can wait on a frozen runner's lock, which must hold up neither of the others.
	loops.Go(func() { s.every(ctx, releaseInterval, nil, "releasing lost runs", s.releaseLost) })
	loops.Go(func() { s.every(ctx, sweepInterval, s.poked, "sweep", s.sweep) })
	<-ctx.Done()

	s.drain()
	die()
	loops.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	if err := s.Lease.End(ctx); err != nil {
		s.Log.WarnContext(ctx, "the lease is left to expire", "error", err)
	}
	return nil
}

// drain lets each run finish its step, for as long as the grace period allows.
func (s *Scheduler) drain() {
	s.mu.Lock()
	s.stopping = true
	close(s.handover)
	if held := len(s.slots.byRun); held > 0 {
		s.Log.Info("handing over", "runs", held)
	}
	s.mu.Unlock()

	deadline := time.AfterFunc(s.Grace, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, held := range s.slots.byRun {
			held.interrupt(errStopping)
		}
	})
	defer deadline.Stop()
	s.running.Wait()
}
