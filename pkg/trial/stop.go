package trial

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const wasCancelled = "the trial was cancelled"

// Cancel stops a trial, unless it has ended. It ends once its runs have, with the results that it has by then.
func (s Store) Cancel(ctx context.Context, proof access.Trial) error {
	return s.stop(ctx, proof.ID(), Cancelled, "")
}

// Withdraw is [Store.Cancel] in the caller's transaction, for a trial whose outcome no longer
// matters. It locks the trial, so it comes before any tree is locked. The runs notice
// within seconds, and the trial's end is acted on like any other.
func Withdraw(ctx context.Context, tx *db.Queries, trialID string) error {
	return halt(ctx, tx, trialID, Cancelled, "")
}

func (s Store) stop(ctx context.Context, trialID string, status Status, problem string) error {
	var runs []db.OpenRunsOfTrialRow
	err := s.Store.Tx(ctx, func(tx *db.Queries) (err error) {
		if err = halt(ctx, tx, trialID, status, problem); err == nil {
			runs, err = tx.OpenRunsOfTrial(ctx, trialID)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("stop trial %s: %w", trialID, err)
	}
	for _, run := range runs {
		s.Bus.Command(run.ConversationID, bus.Command{Cancel: run.ID})
	}
	s.Bus.WakeTrials()
	return nil
}

// halt revokes the runs and leaves them to end, so that a model call which is cut short is still paid for.
func halt(ctx context.Context, tx *db.Queries, trialID string, status Status, problem string) error {
	if _, err := tx.LockOpenTrial(ctx, trialID); err != nil {
		return store.UnlessNoRows(err)
	}
	if err := tx.StopTrial(ctx, db.StopTrialParams{ID: trialID, Status: string(status), Problem: store.Text(problem)}); err != nil {
		return err
	}
	if err := giveUpWaiting(ctx, tx, trialID, cmp.Or(problem, wasCancelled)); err != nil {
		return err
	}
	return tx.DisableAttemptUsers(ctx, trialID)
}

// giveUpWaiting leaves undecided the attempts that have not started. The trial must be locked.
func giveUpWaiting(ctx context.Context, tx *db.Queries, trialID, problem string) error {
	result, err := json.Marshal(Result{Problem: problem})
	if err != nil {
		return err
	}
	return tx.GiveUpWaitingAttempts(ctx, db.GiveUpWaitingAttemptsParams{TrialID: trialID, Result: result})
}
