package lesson

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Approve puts in force a lesson that is waiting, or that its user has changed their mind about.
func (f Feed) Approve(ctx context.Context, lessonID string) error {
	found, err := f.findIn(ctx, lessonID, Waiting, Rejected, Undone)
	if err != nil {
		return err
	}
	marks, err := marksOf(ctx, f.files, subjectOf(found.Lesson), found.amendment)
	if err != nil {
		return err
	}
	return f.enact(ctx, found, "approve", func(tx *db.Queries) error {
		if err := setRefused(ctx, tx, found.TreeID, marks, false); err != nil {
			return err
		}
		return withdrawWaiting(ctx, tx, found.TreeID)
	})
}

// enact makes a lesson live, and then does whatever follows in the same transaction.
func (f Feed) enact(ctx context.Context, found stored, reason string, follow func(*db.Queries) error) error {
	merged, err := f.files.Merge(ctx, found.amendment)
	if err != nil {
		return err
	}
	return f.store.Tx(ctx, func(tx *db.Queries) error {
		revisionID, err := f.files.Enact(ctx, tx, workspace.Cause{RunID: found.RunID, Reason: reason, Untrusted: found.Untrusted}, merged)
		if err != nil {
			return err
		}
		if err := move(ctx, tx, found.Lesson, Live); err != nil {
			return err
		}
		if err := tx.DeleteLessonRevisions(ctx, found.ID); err != nil {
			return err
		}
		if err := tx.AddLessonRevision(ctx, db.AddLessonRevisionParams{LessonID: found.ID, RevisionID: revisionID}); err != nil {
			return err
		}
		return follow(tx)
	})
}

// Reject turns down a lesson that is waiting.
func (f Feed) Reject(ctx context.Context, lessonID string) error {
	found, err := f.findIn(ctx, lessonID, Waiting)
	if err != nil {
		return err
	}
	marks, err := marksOf(ctx, f.files, subjectOf(found.Lesson), found.amendment)
	if err != nil {
		return err
	}
	return f.store.Tx(ctx, func(tx *db.Queries) error {
		if err := f.files.Lock(ctx, tx, nil); err != nil {
			return err
		}
		if err := move(ctx, tx, found.Lesson, Rejected); err != nil {
			return err
		}
		if err := setRefused(ctx, tx, found.TreeID, marks, true); err != nil {
			return err
		}
		return withdrawWaiting(ctx, tx, found.TreeID)
	})
}

// Conclude ends the testing of a lesson. One that passed goes live, unless the files have changed
// so that it no longer fits. Any other waits for review.
func (f Feed) Conclude(ctx context.Context, lessonID string, passed bool) error {
	found, err := f.findIn(ctx, lessonID, Testing)
	if err != nil {
		return err
	}
	if passed {
		err := f.enact(ctx, found, found.Cause, func(*db.Queries) error { return nil })
		if refusal, refused := fault.As(err); !refused || refusal.Kind == fault.Stale || refusal.Kind == fault.Unavailable {
			return err
		}
	}
	found.HeldFor = string(ForChecks)
	return f.store.Tx(ctx, func(tx *db.Queries) error {
		if err := f.files.Lock(ctx, tx, nil); err != nil {
			return err
		}
		if err := move(ctx, tx, found.Lesson, Waiting); err != nil {
			return err
		}
		return postWaiting(ctx, tx, f.files, subjectOf(found.Lesson))
	})
}
