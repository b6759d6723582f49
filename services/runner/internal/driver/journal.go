package driver

import (
	"context"
	"time"

	"warren/pkg/harness"
	"warren/pkg/journal"
	"warren/pkg/run"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// journalTimeout bounds a read or a commit, which the run's context does not.
const journalTimeout = 30 * time.Second

// claimJournal is the [harness.Journal] of a claim. A commit is the boundary
// between two steps, so it is also where the loop is told to stop.
type claimJournal struct {
	claim     *run.Claim
	files     *workspace.CompositeFilesystem
	preview   *preview
	interrupt context.CancelCauseFunc
	handover  <-chan struct{}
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
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), journalTimeout)
	defer cancel()
	var apply func(*db.Queries) error
	if len(edit.Changes) > 0 {
		apply = func(tx *db.Queries) error {
			return j.files.Apply(ctx, tx, workspace.Cause{RunID: j.claim.RunID, Reason: edit.Tool}, edit.Changes)
		}
	}
	j.preview.flush()
	receipt, err := j.claim.Commit(ctx, apply, bodies...)
	if err != nil {
		return nil, err
	}
	j.next = receipt.Next
	j.preview.follow(receipt.Events[len(receipt.Events)-1].Seq)
	if receipt.CancelRequested {
		j.interrupt(harness.ErrCancelled)
	}
	select {
	case <-j.handover:
		j.interrupt(run.ErrHandover)
	default:
	}
	return receipt.Events, nil
}
