package trial

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

const (
	// PerUser is how many attempts of one user's trials are under way at once.
	PerUser = 4
	// runnersShare leaves all but a quarter of the runners' room to people.
	runnersShare = 4
	// Patience is how long a trial may take.
	Patience = 24 * time.Hour

	// While a trial is open, a conductor looks once in lookInterval. After a failure it waits troubleDelay.
	lookInterval, troubleDelay = time.Second, 5 * time.Second
	// stepTimeout covers a judge's call.
	stepTimeout = 10 * time.Minute

	lostAccess = "whoever started the trial can no longer use the agent"
)

// Outcome is a trial that is ending, and whose it is.
type Outcome struct {
	Summary
	AgentID, UserID string
}

// Ended acts on a trial's outcome, in the transaction that ends it, and so exactly once. The trial is
// locked, so it may lock trees but no conversation. If it fails, the trial stays open and it is called again.
type Ended func(ctx context.Context, tx *db.Queries, outcome Outcome) error

// Conductor moves trials on. Every runner has one, and none is needed.
type Conductor struct {
	Trials Store
	// RunnerID is that of the runner's lease. Others leave an attempt that it works on alone for as long as that lasts.
	RunnerID string
	Judge    Judge
	// Ended has an entry for each purpose. A trial that is erased never ends.
	Ended map[Purpose]Ended
	// Attend, unless it is nil, begins every pass, for whatever starts trials by itself.
	Attend func(context.Context) error
	// Nudges makes up for wake-ups that the bus has lost. Each costs an idle conductor one query, and Attend.
	Nudges <-chan struct{}
	Log    *slog.Logger

	workers sync.WaitGroup
	// working has the ids of the attempts that those are at.
	working sync.Map
}

// Keep conducts until ctx ends. While no trial is open it makes no query, until it is woken or nudged.
func (c *Conductor) Keep(ctx context.Context) error {
	woken := make(chan struct{}, 1)
	wake := func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
	unsubscribe, err := c.Trials.Bus.OnWakeTrials(wake)
	if err != nil {
		return err
	}
	defer unsubscribe()
	defer c.workers.Wait()
	for {
		var again <-chan time.Time
		switch open, err := c.pass(ctx, wake); {
		case err != nil && ctx.Err() == nil:
			c.Log.ErrorContext(ctx, "trials could not be moved on", "error", err)
			again = time.After(troubleDelay)
		case open:
			again = time.After(lookInterval)
		}
		select {
		case <-again:
		case <-woken:
		case <-c.Nudges:
		case <-ctx.Done():
			return nil
		}
	}
}

// pass reports whether any trial was open. One that fails holds up no other.
func (c *Conductor) pass(ctx context.Context, wake func()) (open bool, failed error) {
	if c.Attend != nil {
		failed = c.Attend(ctx)
	}
	trials, err := c.Trials.Store.Read().OpenTrials(ctx, Patience.Microseconds())
	if err != nil || len(trials) == 0 {
		return false, errors.Join(failed, err)
	}
	for _, trial := range trials {
		switch {
		case !trial.Busy && (trial.Planned || trial.Stopped):
			err = c.end(ctx, trial.ID)
		case trial.Overdue && !trial.Stopped:
			err = c.Trials.stop(ctx, trial.ID, Abandoned, fmt.Sprintf("the trial did not end within %g hours", Patience.Hours()))
		case !trial.Planned:
			err = c.planOpened(ctx, trial.ID)
		default:
			continue
		}
		if err != nil {
			failed = errors.Join(failed, fmt.Errorf("trial %s: %w", trial.ID, err))
		} else {
			wake() // Its next step may be due already.
		}
	}
	return true, errors.Join(failed, c.startAttempts(ctx), c.dispatch(ctx, wake))
}

// actAs returns a context and a proof for a principal who may use an agent. Otherwise it fails with a NotFound fault.
func (c *Conductor) actAs(ctx context.Context, userID, agentID string) (context.Context, access.Agent, error) {
	ctx = access.WithActor(ctx, access.Actor{ID: userID})
	agent, err := access.NewChecker(c.Trials.Store).Agent(ctx, agentID, access.Use)
	return ctx, agent, err
}

// planOpened plans a trial that [Open] has stored.
func (c *Conductor) planOpened(ctx context.Context, trialID string) error {
	row, err := c.Trials.Store.Read().Trial(ctx, trialID)
	if err != nil {
		return store.UnlessNoRows(err)
	}
	order, err := c.orderOf(ctx, row)
	if err != nil {
		return err
	}
	ctx, agent, err := c.actAs(ctx, row.UserID, row.AgentID)
	if fault.Is(err, fault.NotFound) {
		return c.Trials.stop(ctx, trialID, Abandoned, lostAccess)
	} else if err != nil {
		return err
	}
	planned, attempts, err := c.Trials.plan(ctx, agent, order)
	if why, refused := refusal(err); refused {
		return c.Trials.stop(ctx, trialID, Abandoned, why)
	} else if err != nil {
		return err
	}
	return c.Trials.Store.Tx(ctx, func(tx *db.Queries) error { return savePlan(ctx, tx, trialID, planned, attempts) })
}

func (c *Conductor) orderOf(ctx context.Context, row db.Trial) (order Order, err error) {
	if err := json.Unmarshal(row.Request, &order); err != nil {
		return order, fmt.Errorf("read its order: %w", err)
	}
	for role, side := range order.sides() {
		if side.Files, err = c.Trials.pinned(ctx, row.ID, role); err != nil {
			return order, err
		}
	}
	return order, nil
}

// startAttempts gives a principal to as many as there is room for.
func (c *Conductor) startAttempts(ctx context.Context) error {
	for {
		next, err := c.Trials.Store.Read().NextAttempt(ctx, db.NextAttemptParams{PerUser: PerUser, Share: runnersShare})
		if err != nil {
			return store.UnlessNoRows(err)
		}
		err = whileOpen(ctx, c.Trials.Store, next.TrialID, func(tx *db.Queries) error {
			if first, err := tx.StartAttempt(ctx, next.ID); err != nil || first == 0 {
				return err
			}
			return tx.CreateAttemptUser(ctx, db.CreateAttemptUserParams(next))
		})
		if err != nil {
			return fmt.Errorf("start attempt %s: %w", next.ID, err)
		}
	}
}

// dispatch gives each attempt that needs work a goroutine, so that a slow judge holds up no other.
func (c *Conductor) dispatch(ctx context.Context, wake func()) error {
	attempts, err := c.Trials.Store.Read().DueAttempts(ctx, c.RunnerID)
	for _, due := range attempts {
		if _, taken := c.working.LoadOrStore(due.ID, nil); taken {
			continue
		}
		c.workers.Go(func() {
			defer wake()
			defer c.working.Delete(due.ID)
			stepping, cancel := context.WithTimeout(ctx, stepTimeout)
			defer cancel()
			if err := c.work(stepping, due); err != nil && ctx.Err() == nil && !fault.Is(err, fault.NotFound) {
				c.Log.ErrorContext(ctx, "an attempt at a check could not be moved on", "attempt", due.ID, "error", err)
				select {
				case <-time.After(troubleDelay):
				case <-ctx.Done():
				}
			}
		})
	}
	return err
}

// end ends a trial that has no pending attempt, and can get none.
func (c *Conductor) end(ctx context.Context, trialID string) error {
	return c.Trials.Store.Tx(ctx, func(tx *db.Queries) error {
		row, err := tx.EndTrial(ctx, trialID)
		if err != nil {
			return store.UnlessNoRows(err)
		}
		if err := c.act(ctx, tx, row); err != nil {
			return err
		}
		if err := keepVerdicts(ctx, tx, row); err != nil {
			return err
		}
		if err := workspace.Unpin(ctx, tx, trialID); err != nil {
			return err
		}
		return tx.PruneTrials(ctx, db.PruneTrialsParams{UserID: row.UserID, AgentID: row.AgentID, Purpose: row.Purpose, Most: MaxKept})
	})
}

func (c *Conductor) act(ctx context.Context, tx *db.Queries, row db.Trial) error {
	if row.Purpose == "" {
		return nil
	}
	ended := c.Ended[Purpose(row.Purpose)]
	if ended == nil {
		return fmt.Errorf("this runner does not know the purpose %q, and leaves it to a newer one", row.Purpose)
	}
	summary, err := Summarise(ctx, tx, row.ID)
	if err != nil {
		return err
	}
	return ended(ctx, tx, Outcome{Summary: summary, AgentID: row.AgentID, UserID: row.UserID})
}
