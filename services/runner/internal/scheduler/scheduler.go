// Package scheduler decides which runs a runner holds: it claims them, keeps
// their lease alive and hands them back.
package scheduler

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"warren/pkg/run"
)

// queryTimeout bounds the bookkeeping that must go on after a context has ended.
const queryTimeout = 5 * time.Second

// errStopping interrupts the steps that outlast the grace period.
var errStopping = errors.New("the runner is stopping")

// Driver does the work of a claimed run.
type Driver interface {
	// Drive returns nil once the run has ended, with the run that this made
	// ready, if any. After handover is closed it returns [run.ErrHandover]
	// between two steps.
	Drive(ctx context.Context, claim *run.Claim, handover <-chan struct{}) (next string, err error)
}

// Config is what a scheduler is made from.
type Config struct {
	Lease   *run.Lease
	Driver  Driver
	MaxRuns int
	Grace   time.Duration
	Log     *slog.Logger
}

// Scheduler gives each run that it holds a goroutine.
type Scheduler struct {
	Config
	handover chan struct{}
	running  sync.WaitGroup

	mu       sync.Mutex
	stopping bool
	// slots has a run from before it is claimed until after it is let go of,
	// so a run that is held and has no slot is one that nobody drives.
	slots map[string]*slot
}

type slot struct {
	interrupt context.CancelCauseFunc
	// epoch is zero until the claim has succeeded.
	epoch int64
}

// New returns a scheduler. Start must succeed before it is offered a run.
func New(config Config) *Scheduler {
	return &Scheduler{Config: config, handover: make(chan struct{}), slots: map[string]*slot{}}
}

// Offer claims and drives a run in the background, if there is room for it.
func (s *Scheduler) Offer(runID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping || len(s.slots) >= s.MaxRuns || s.slots[runID] != nil {
		return
	}
	ctx, interrupt := context.WithCancelCause(context.Background())
	held := &slot{interrupt: interrupt}
	s.slots[runID] = held
	s.running.Go(func() {
		next := s.hold(ctx, runID, held)
		interrupt(nil)
		s.mu.Lock()
		delete(s.slots, runID)
		s.mu.Unlock()
		if next != "" {
			s.Offer(next)
		}
	})
}

func (s *Scheduler) hold(ctx context.Context, runID string, held *slot) (next string) {
	claim, err := s.Lease.Claim(ctx, runID)
	if err != nil {
		if !errors.Is(err, run.ErrNotReady) && ctx.Err() == nil {
			s.Log.Warn("claim failed", "run", runID, "error", err)
		}
		return ""
	}
	s.mu.Lock()
	held.epoch = claim.Epoch
	s.mu.Unlock()

	next, err = s.Driver.Drive(ctx, claim, s.handover)
	if err == nil || errors.Is(err, run.ErrFenced) {
		return next
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	if errors.Is(err, run.ErrHandover) || errors.Is(err, errStopping) {
		err = s.Lease.Release(ctx, runID, claim.Epoch)
	} else {
		s.Log.Error("run interrupted", "run", runID, "error", err)
		err = s.Lease.Fumble(ctx, runID, claim.Epoch, time.Second<<min(claim.Strikes, 5))
	}
	if err != nil {
		s.Log.Warn("the next heartbeat will release the run", "run", runID, "error", err)
	}
	return ""
}

// Start takes out the lease, without which a claimed run would be an orphan.
func (s *Scheduler) Start(ctx context.Context) error {
	_, err := s.Lease.Renew(ctx)
	return err
}

// Run keeps the lease and sweeps for work until ctx ends, then stops.
func (s *Scheduler) Run(ctx context.Context) {
	// Heartbeats outlive ctx, or runs would be taken over during the grace period.
	alive, die := context.WithCancel(context.WithoutCancel(ctx))
	var loops sync.WaitGroup
	heart := &heartbeat{Scheduler: s}
	loops.Go(func() { s.every(alive, s.Lease.Length()/beatsPerLease, "heartbeat", heart.beat) })
	s.every(ctx, sweepInterval, "sweep", s.sweep)

	s.drain()
	die()
	loops.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	if err := s.Lease.End(ctx); err != nil {
		s.Log.Warn("the lease is left to expire", "error", err)
	}
}

// drain lets each run finish its step, for as long as the grace period allows.
func (s *Scheduler) drain() {
	s.mu.Lock()
	s.stopping = true
	close(s.handover)
	s.mu.Unlock()

	deadline := time.AfterFunc(s.Grace, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, held := range s.slots {
			held.interrupt(errStopping)
		}
	})
	defer deadline.Stop()
	s.running.Wait()
}
