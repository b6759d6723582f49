// Package chore runs the upkeep that an installation needs once, however many runners it has.
package chore

import (
	"context"
	"log/slog"
	"time"

	"warren/pkg/job"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// checkInterval is the longest that a runner waits before it asks whether a chore is due.
const checkInterval = 30 * time.Second

// Chore is a pass that is safe to interrupt, and to run beside another of its kind.
type Chore struct {
	Name string
	// Every is the time between passes, and Retry is when one that has not succeeded is begun again.
	Every, Retry time.Duration
	Pass         func(context.Context) error
}

// Keep makes the passes that fall to this process, until ctx ends.
func (c Chore) Keep(ctx context.Context, st *store.Store, log *slog.Logger) {
	for ticks := time.Tick(min(c.Every, checkInterval)); ; {
		if done, err := c.DoIfDue(ctx, st); err != nil && ctx.Err() == nil {
			log.ErrorContext(ctx, "upkeep failed", "chore", c.Name, "error", err)
		} else if done {
			log.DebugContext(ctx, "upkeep is done", "chore", c.Name)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// DoIfDue makes a pass if one is due and nobody else has begun it.
func (c Chore) DoIfDue(ctx context.Context, st *store.Store) (done bool, _ error) {
	claimed, err := st.Write().ClaimChore(ctx, db.ClaimChoreParams{Name: c.Name, DelayUs: c.Retry.Microseconds()})
	if err != nil || claimed == 0 {
		return false, err
	}
	if err := (job.Job{Kind: job.Upkeep, Name: c.Name}).Ended(ctx, st, c.Pass(ctx)); err != nil {
		return false, err
	}
	return true, st.Write().PostponeChore(ctx, db.PostponeChoreParams{Name: c.Name, DelayUs: c.Every.Microseconds()})
}
