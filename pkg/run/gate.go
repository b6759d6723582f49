package run

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/store"
	"warren/pkg/store/db"
)

// How long an open breaker keeps the gate closed: it doubles from the first to the last, unless the provider asks for more.
const (
	firstClosure = time.Second
	lastClosure  = 8 * time.Second
	// maxClosure makes sure that a provider is tried again within minutes, whatever it asked for.
	maxClosure = 5 * time.Minute
)

// Gate limits the runs that use one model, on all runners together: to MaxRuns
// unless that is zero, and while the model is down to an occasional probe.
type Gate struct {
	ModelID string
	MaxRuns int
}

// Entry is a gate's answer. The zero value is a refusal for lack of room.
type Entry struct {
	Admitted bool
	// Down is why the breaker is open, or empty. A run that is admitted all the
	// same is a probe, and reports back through Recovered or Trip.
	Down string
	// Closed is how long it is until the next probe.
	Closed time.Duration
}

// Enter asks to call a model. The place is the run's until it enters another
// gate or stops being held, so a crash can't leak one.
func (c *Claim) Enter(ctx context.Context, gate Gate) (entry Entry, err error) {
	row, err := c.lease.store.Read().Gate(ctx, gate.ModelID)
	if err != nil && !store.NoRows(err) {
		return entry, fmt.Errorf("read the gate of model %s: %w", gate.ModelID, err)
	}
	switch state := row.ModelGate; {
	case state.ClosedUntil > row.Now:
		return Entry{Down: state.Why, Closed: time.Duration(state.ClosedUntil-row.Now) * time.Microsecond}, nil
	case c.entered == gate.ModelID:
		return Entry{Admitted: true, Down: state.Why}, nil
	case state.Failures == 0 && gate.MaxRuns == 0 && state.MaxRuns == 0 && c.gate == "":
		// There is nothing to count, which spares most runs a write.
		c.entered = gate.ModelID
		return Entry{Admitted: true}, nil
	}
	err = c.lease.store.Tx(ctx, func(tx *db.Queries) error {
		entry, err = c.takePlace(ctx, tx, gate)
		return err
	})
	if err != nil {
		return Entry{}, fmt.Errorf("enter the gate of model %s: %w", gate.ModelID, err)
	}
	if entry.Admitted {
		c.gate, c.entered = gate.ModelID, gate.ModelID
	}
	return entry, nil
}

func (c *Claim) takePlace(ctx context.Context, tx *db.Queries, gate Gate) (Entry, error) {
	state, err := tx.LockGate(ctx, db.LockGateParams{ModelID: gate.ModelID, MaxRuns: int32(gate.MaxRuns)})
	if err != nil {
		return Entry{}, err
	}
	inside, err := tx.CountOthersInGate(ctx, db.CountOthersInGateParams{GateID: gate.ModelID, ID: c.RunID})
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{Down: state.Why, Closed: time.Duration(max(state.ClosedUntil-state.Now, 0)) * time.Microsecond}
	if entry.Closed > 0 || gate.MaxRuns > 0 && inside >= int64(gate.MaxRuns) {
		return entry, nil
	}
	if state.Failures > 0 {
		if probed, err := tx.IsBeingProbed(ctx, db.IsBeingProbedParams{ModelID: gate.ModelID, ID: c.RunID}); probed || err != nil {
			return entry, err
		}
		if err := tx.SetProbe(ctx, db.SetProbeParams{ModelID: gate.ModelID, ProbeID: c.RunID}); err != nil {
			return entry, err
		}
	}
	entry.Admitted = true
	updated, err := tx.EnterGate(ctx, db.EnterGateParams{ID: c.RunID, Epoch: c.Epoch, GateID: gate.ModelID})
	if err == nil && updated == 0 {
		err = ErrFenced
	}
	return entry, err
}

// HoldsPlace reports whether other runs may be waiting for this claim to end.
func (c *Claim) HoldsPlace() bool {
	return c.gate != "" && c.gate == c.entered
}

// Trip opens a model's breaker, and returns how long it is until the next probe.
func (c *Claim) Trip(ctx context.Context, gate Gate, why string, retryAfter time.Duration) (closed time.Duration, err error) {
	c.entered = ""
	err = c.lease.store.Tx(ctx, func(tx *db.Queries) error {
		state, err := tx.LockGate(ctx, db.LockGateParams{ModelID: gate.ModelID, MaxRuns: int32(gate.MaxRuns)})
		if err != nil {
			return err
		}
		// Runs that were in flight together fail together, and count as one failure.
		if closed = time.Duration(state.ClosedUntil-state.Now) * time.Microsecond; closed <= 0 {
			closed = min(firstClosure<<min(state.Failures, 8), lastClosure)
			state.Failures++
		}
		closed = max(closed, min(retryAfter, maxClosure))
		return tx.SetBreaker(ctx, db.SetBreakerParams{
			ModelID: gate.ModelID, Failures: state.Failures, ClosedUntil: state.Now + closed.Microseconds(), Why: store.Text(why),
		})
	})
	if err != nil {
		return 0, fmt.Errorf("open the breaker of model %s: %w", gate.ModelID, err)
	}
	return closed, nil
}

// Recovered closes a model's breaker, and wakes the runs that wait for it.
func (c *Claim) Recovered(ctx context.Context, gate Gate) error {
	if err := c.lease.store.Write().SetBreaker(ctx, db.SetBreakerParams{ModelID: gate.ModelID}); err != nil {
		return fmt.Errorf("close the breaker of model %s: %w", gate.ModelID, err)
	}
	c.lease.bus.Wake()
	return nil
}
