package lesson

import (
	"context"

	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/trial"
	"warren/pkg/workspace"
)

// Approve accepts a lesson that is waiting, or that its user has changed their mind about. Unless that is despite
// the checks, one that broke any is refused, and one that they apply to is left to the [Gate]. Any other is live at once.
func (f Feed) Approve(ctx context.Context, lessonID string, despiteChecks bool) error {
	found, err := f.findIn(ctx, lessonID, Waiting, Rejected, Undone)
	if err != nil {
		return err
	}
	if Outcome(found.Outcome) == Broke && !despiteChecks {
		return fault.New(fault.Conflict, "lesson_broke_checks", "this lesson broke one of the agent's checks; with despiteChecks, it is approved all the same")
	}
	merged, err := f.files.Merge(ctx, found.amendment)
	if err != nil {
		return err
	}
	switch gated, err := f.gated(ctx, found.Lesson); {
	case err != nil:
		return err
	case gated && !despiteChecks:
		return f.submit(ctx, found)
	}
	return f.review(ctx, found, false, func(tx *db.Queries) error {
		if err := trial.Withdraw(ctx, tx, found.TrialID); err != nil {
			return err
		}
		return enact(ctx, tx, f.files, found.Lesson, merged, approval)
	})
}

// approval is the reason of a revision that puts an approved lesson in force.
const approval = "approve"

// submit leaves an approved lesson to the gate. It keeps a trial that is
// under way or has passed, which counts only if it was of what the user has then.
func (f Feed) submit(ctx context.Context, found stored) error {
	if found.unfinished { // Its run could add what nobody has approved.
		return errUnfinished
	}
	approved := found.Lesson
	approved.State, approved.Approved, approved.Rounds = string(Testing), true, 0
	if Outcome(found.Outcome).holdsBack() {
		approved.Outcome, approved.TrialID = "", ""
	}
	return f.review(ctx, found, false, func(tx *db.Queries) error {
		if err := f.files.Lock(ctx, tx, nil); err != nil {
			return err
		}
		return update(ctx, tx, found.Lesson, approved)
	})
}

// gated reports whether a lesson is of a kind that is tried, and its agent has checks.
func (f Feed) gated(ctx context.Context, row db.Lesson) (bool, error) {
	if Kind(row.Kind) == Memory {
		return false, nil
	}
	return check.Any(ctx, f.agentsView)
}

// Reject turns down a lesson that is waiting or being tested.
func (f Feed) Reject(ctx context.Context, lessonID string) error {
	found, err := f.findIn(ctx, lessonID, Waiting, Testing)
	if err != nil {
		return err
	}
	return f.review(ctx, found, true, func(tx *db.Queries) error {
		if err := trial.Withdraw(ctx, tx, found.TrialID); err != nil {
			return err
		}
		if err := f.files.Lock(ctx, tx, nil); err != nil {
			return err
		}
		return move(ctx, tx, found.Lesson, Rejected)
	})
}

// review commits a user's decision with all that follows from one. decide locks the tree.
func (f Feed) review(ctx context.Context, found stored, refused bool, decide func(*db.Queries) error) error {
	marks, err := marksOf(ctx, f.files, subjectOf(found.Lesson), found.amendment)
	if err != nil {
		return err
	}
	return f.store.Tx(ctx, func(tx *db.Queries) error {
		if err := decide(tx); err != nil {
			return err
		}
		if err := setRefused(ctx, tx, found.TreeID, marks, refused); err != nil {
			return err
		}
		return withdrawWaiting(ctx, tx, found.TreeID)
	})
}

// Test puts a waiting lesson before the [Gate], unless it is there already. One that
// only the gate held back is [Testing] again, and any other is tried for its reviewer to see.
func (f Feed) Test(ctx context.Context, lessonID string) error {
	found, err := f.findIn(ctx, lessonID, Waiting, Testing)
	if err != nil || State(found.State) == Testing || Outcome(found.Outcome) == Pending {
		return err
	}
	switch gated, err := f.gated(ctx, found.Lesson); {
	case err != nil:
		return err
	case !gated:
		return fault.New(fault.Conflict, "lesson_untestable", "only a skill or a subagent can be tested, and only if the agent has checks")
	}
	asked := found.Lesson
	if asked.Outcome, asked.TrialID, asked.Rounds = string(Pending), "", 0; Hold(asked.HeldFor) == ForChecks {
		asked.State, asked.HeldFor = string(Testing), ""
	}
	return f.store.Tx(ctx, func(tx *db.Queries) error {
		if err := f.files.Lock(ctx, tx, nil); err != nil {
			return err
		}
		if err := update(ctx, tx, found.Lesson, asked); err != nil {
			return err
		}
		return withdrawWaiting(ctx, tx, found.TreeID)
	})
}

// enact makes a lesson live, or fails with a Stale fault if it or its files have changed since they were read.
func enact(ctx context.Context, tx *db.Queries, files *workspace.CompositeFilesystem, row db.Lesson, merged workspace.Merged, reason string) error {
	revisionID, err := files.Enact(ctx, tx, workspace.Cause{RunID: row.RunID, Reason: reason, Untrusted: row.Untrusted}, merged)
	if err != nil {
		return err
	}
	if err := move(ctx, tx, row, Live); err != nil {
		return err
	}
	if err := tx.DeleteLessonRevisions(ctx, row.ID); err != nil {
		return err
	}
	return tx.AddLessonRevision(ctx, db.AddLessonRevisionParams{LessonID: row.ID, RevisionID: revisionID})
}
