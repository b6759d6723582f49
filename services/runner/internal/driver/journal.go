package driver

import (
	"context"
	"time"

	"warren/pkg/fault"
	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/lesson"
	"warren/pkg/run"
	"warren/pkg/store/db"
)

const (
	// journalTimeout bounds a read or a commit, which the run's context does not.
	journalTimeout   = 30 * time.Second
	commitPatience   = 5 * time.Minute
	commitRetryDelay = 500 * time.Millisecond
)

// claimJournal is the [harness.Journal] of a claim. A commit is the boundary
// between two steps, so it is also where the loop is told to stop.
type claimJournal struct {
	claim *run.Claim
	// pupil is nil for a run that only has to be ended, which changes no file.
	pupil     *lesson.Pupil
	preview   *preview
	interrupt context.CancelCauseFunc
	handover  <-chan struct{}
	// changed, unless nil, is called once changes to files have been committed.
	changed func(context.Context)
	// next is the run that became ready when this one ended.
	next string
}

func (j *claimJournal) Read(ctx context.Context) ([]journal.Event, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), journalTimeout)
	defer cancel()
	events, err := j.claim.History(ctx)
	if err != nil {
		return nil, err
	}
	if len(events) == 0 {
		return nil, run.ErrFenced // The conversation has been deleted.
	}
	j.preview.follow(events[len(events)-1].Seq)
	return events, nil
}

func (j *claimJournal) Commit(ctx context.Context, edit harness.Edit, bodies ...journal.Body) ([]journal.Event, error) {
	j.preview.flush()
	receipt, err := j.try(ctx, edit, bodies)
	// Outlast a restart of the database: this may be an answer that was paid
	// for, or the only record of an effect.
	for began := time.Now(); fault.Is(err, fault.Unavailable) && time.Since(began) < commitPatience && ctx.Err() == nil; {
		select {
		case <-time.After(commitRetryDelay):
		case <-ctx.Done():
		}
		receipt, err = j.try(ctx, edit, bodies)
	}
	if err != nil {
		return nil, err
	}
	if j.changed != nil && len(edit.Changes) > 0 {
		j.changed(ctx)
	}
	if j.next = receipt.Next; j.pupil != nil {
		j.pupil.Untrusted = j.claim.Untrusted
	}
	j.preview.follow(receipt.Events[len(receipt.Events)-1].Seq)
	if receipt.CancelRequested {
		j.interrupt(harness.ErrCancelled)
	}
	select {
	case <-j.handover:
		// An intent is the middle of a step: the next holder would have to call its outcome unknown.
		if bodies[0].ToolStarted == nil {
			j.interrupt(run.ErrHandover)
		}
	default:
	}
	return receipt.Events, nil
}

func (j *claimJournal) try(ctx context.Context, edit harness.Edit, bodies []journal.Body) (run.Receipt, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), journalTimeout)
	defer cancel()
	if len(edit.Changes) == 0 {
		return j.claim.Commit(ctx, nil, bodies...)
	}
	batch, bodies, err := j.prepare(ctx, edit, bodies)
	if err != nil {
		return run.Receipt{}, err
	}
	receipt, err := j.claim.Commit(ctx, func(tx *db.Queries) error { return batch.Apply(ctx, tx) }, bodies...)
	if err == nil {
		batch.Committed()
	}
	return receipt, err
}
