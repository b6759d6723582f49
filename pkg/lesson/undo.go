package lesson

import (
	"context"
	"fmt"
	"slices"

	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Undo takes a live lesson out of force, and keeps those that came after it. If later ones about
// the same skill or subagent can't stand without it, it fails, or withLater undoes them too.
func (f Feed) Undo(ctx context.Context, lessonID string, withLater bool) error {
	found, err := f.findIn(ctx, lessonID, Live)
	if err != nil {
		return err
	}
	about := subjectOf(found.Lesson)
	marks, err := marksOf(ctx, f.files, about, found.amendment)
	if err != nil {
		return err
	}
	undone, merged, err := f.mergeUndo(ctx, found, withLater)
	if err != nil {
		return err
	}
	return f.store.Tx(ctx, func(tx *db.Queries) error {
		revisionID, err := f.files.Enact(ctx, tx, workspace.Cause{Reason: "revert"}, merged)
		if err == nil && revisionID == "" {
			err = f.checkNotAside(ctx, tx, about)
		}
		if err != nil {
			return err
		}
		for _, row := range undone {
			if err := move(ctx, tx, row, Undone); err != nil {
				return err
			}
			if err := tx.DeleteLessonRevisions(ctx, row.ID); err != nil {
				return err
			}
			if err := tx.AddUndoingRevision(ctx, db.AddUndoingRevisionParams{LessonID: row.ID, RevisionID: revisionID}); err != nil {
				return err
			}
		}
		return setRefused(ctx, tx, found.TreeID, marks, true)
	})
}

// checkNotAside is for an undo that finds nothing to change. A copy that has stepped aside would come back, with the lesson in it.
func (f Feed) checkNotAside(ctx context.Context, tx *db.Queries, about subject) error {
	agent := f.files.Proof()
	aside, err := tx.IsAside(ctx, db.IsAsideParams{AuthorID: agent.Principal(), AgentID: agent.ID(), OwnPath: about.path})
	if aside {
		return fault.New(fault.Conflict, "lesson_published", "%s was proposed and is now the agent's own, so only its editors can take it out", about)
	}
	return err
}

// mergeUndo returns the lessons that have to be undone, and the changes that do so.
func (f Feed) mergeUndo(ctx context.Context, found stored, withLater bool) ([]db.Lesson, workspace.Merged, error) {
	about, alone := subjectOf(found.Lesson), []db.Lesson{found.Lesson}
	merged, overlap := f.files.MergeUndo(ctx, found.amendment)
	// Undoing the making of a skill may overlap nothing, and yet leave later lessons' files with no skill.
	if about.kind == Memory || !fault.Is(overlap, fault.Conflict) && (overlap != nil || about.change(found.amendment.Changes()) != added) {
		return alone, merged, overlap
	}
	q := f.store.Read()
	later, err := q.LaterLessons(ctx, db.LaterLessonsParams{TreeID: found.TreeID, Subject: found.Subject, ID: found.ID})
	if err != nil {
		return nil, merged, fmt.Errorf("list the lessons after %s: %w", found.ID, err)
	}
	if len(later) == 0 {
		return alone, merged, overlap
	}
	undone := slices.Concat(later, alone)
	amendments := make([]workspace.Amendment, len(undone))
	for i, row := range undone {
		if amendments[i], err = f.files.Amendment(ctx, q, row.ID); err != nil {
			return nil, merged, err
		}
	}
	// Nobody is asked to give up later lessons if a person's change stands in the way all the same.
	if merged, err = f.files.MergeUndo(ctx, amendments...); err == nil && !withLater {
		err = fault.New(fault.Conflict, "lesson_built_on", "later lessons about %s build on this one; with withLater, all %d are undone", about, len(undone))
	}
	return undone, merged, err
}

// Revert is [workspace.CompositeFilesystem.Revert], and counts as refusing whatever the revision taught.
// A lesson is undone once all its revisions are, and is live again if their undoing is reverted.
func (f Feed) Revert(ctx context.Context, revisionID string) (workspace.Revision, error) {
	made, err := f.files.Made(ctx, revisionID)
	if err != nil {
		return workspace.Revision{}, err
	}
	steps, err := f.store.Read().LessonsOfRevision(ctx, db.LessonsOfRevisionParams{RevisionID: made.ID, TreeID: f.files.PersonalID()})
	if err != nil {
		return workspace.Revision{}, fmt.Errorf("list the lessons of revision %s: %w", made.ID, err)
	}
	marks := make([][]string, len(steps))
	for i, step := range steps {
		taught := made
		if step.Undoes {
			taught = made.Reversed()
		}
		if marks[i], err = marksOf(ctx, f.files, subjectOf(step.Lesson), taught); err != nil {
			return workspace.Revision{}, err
		}
	}
	return f.files.Revert(ctx, revisionID, func(tx *db.Queries, revertedBy string) error {
		for i, step := range steps {
			if err := f.reverse(ctx, tx, step, made.ID, revertedBy, marks[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f Feed) reverse(ctx context.Context, tx *db.Queries, step db.LessonsOfRevisionRow, revisionID, revertedBy string, marks []string) error {
	row := step.Lesson
	if err := f.files.Lock(ctx, tx, nil); err != nil {
		return err
	}
	if err := tx.ReverseLessonRevision(ctx, db.ReverseLessonRevisionParams{LessonID: row.ID, RevisionID: revisionID, RevertedBy: revertedBy}); err != nil {
		return err
	}
	stands, err := tx.LessonStands(ctx, row.ID)
	if err != nil {
		return err
	}
	state := Undone
	if stands {
		state = Live
	}
	if err := move(ctx, tx, row, state); err != nil {
		return err
	}
	if err := setRefused(ctx, tx, row.TreeID, marks, !step.Undoes); err != nil {
		return err
	}
	return withdrawWaiting(ctx, tx, row.TreeID) // The gate may have held it on its way back from being undone.
}
