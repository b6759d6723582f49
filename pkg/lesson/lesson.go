// Package lesson decides what becomes of an agent's changes to its memory, its skills and
// its subagents, and keeps the record of them that its user reviews and undoes.
//
// Every such change passes a [Pupil]. A lesson's files are a [workspace.Amendment] of the
// same id, which the user's personal tree keeps. Unless the lesson is [Live] they are in
// no tree, so nothing but the run that is writing them can read them.
package lesson

import (
	"context"
	"time"

	"warren/pkg/fault"
	"warren/pkg/store/db"
)

// Kind is what a lesson changes.
type Kind string

// The kinds.
const (
	Memory   Kind = "memory"
	Skill    Kind = "skill"
	Subagent Kind = "subagent"
)

// State is where a lesson stands.
type State string

// The states. Only a live lesson is in force.
const (
	Live     State = "live"
	Testing  State = "testing"
	Waiting  State = "waiting"
	Rejected State = "rejected"
	Undone   State = "undone"
)

// Hold is why a lesson had to wait.
type Hold string

// The reasons to wait.
const (
	ForPolicy    Hold = "policy"
	ForUntrusted Hold = "untrusted"
	// ForRefusal is for the like of what the user has rejected or undone.
	ForRefusal Hold = "refused_before"
	ForChecks  Hold = "checks"
)

const (
	// MaxHeld is how many lessons may be waiting or being tested in one workspace.
	MaxHeld = 100
	// MaxReason is in characters. A longer one is cut.
	MaxReason = 300
)

// Lesson is what one run, or one pass of the learner, did to memory, to one skill or to one subagent.
type Lesson struct {
	ID   string
	Kind Kind
	// Name is empty for memory.
	Name string
	// Change is "added", "modified" or "deleted".
	Change string
	State  State
	// HeldFor is empty if it never had to wait.
	HeldFor Hold
	// Reason is the model's, and may be empty. Cause is as the reason of a revision.
	Reason, Cause string
	// ConversationID and ConversationTitle are empty if no conversation taught it, or that has been deleted.
	ConversationID, ConversationTitle string
	Untrusted                         bool
	// Unfinished means that its run may still add to it.
	Unfinished bool
	Facts
	Created time.Time
}

var errMoved = fault.New(fault.Stale, "lesson_changed", "that lesson has just been approved, rejected or undone")

// update stores a lesson's row, if it is still in the state that it was read in.
func update(ctx context.Context, tx *db.Queries, row db.Lesson, from string) error {
	updated, err := tx.UpdateLesson(ctx, db.UpdateLessonParams{
		ID: row.ID, FromState: from, State: row.State, HeldFor: row.HeldFor, Reason: row.Reason, Untrusted: row.Untrusted,
	})
	if err == nil && updated == 0 {
		return errMoved
	}
	return err
}

// move is update for the state alone.
func move(ctx context.Context, tx *db.Queries, row db.Lesson, to State) error {
	from := row.State
	row.State = string(to)
	return update(ctx, tx, row, from)
}
