// Package lesson decides what becomes of an agent's changes to its memory, its skills and
// its subagents, and keeps the record of them that its user reviews and undoes.
//
// Every such change passes a [Pupil]. A lesson's files are a [workspace.Amendment] of the
// same id, which the user's personal tree keeps. Unless the lesson is [Live] they are in
// no tree, so nothing but the run that is writing them, and a trial of them, can read them.
// Where the agent has checks, the [Gate] stands between a lesson and its going live.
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
	// Outcome is empty if it has not been put to the agent's checks. TrialID is empty too once the trial has expired.
	Outcome Outcome
	TrialID string
	// Testable means that [Feed.Test] would take it.
	Testable bool
	Facts
	Created time.Time
}

var errMoved = fault.New(fault.Stale, "lesson_changed", "that lesson has just been tested, approved, rejected or undone")

// update stores a lesson's row, if it still stands as it did when it was read.
func update(ctx context.Context, tx *db.Queries, from, to db.Lesson) error {
	updated, err := tx.UpdateLesson(ctx, db.UpdateLessonParams{
		ID: from.ID, FromState: from.State, FromOutcome: from.Outcome, FromTrialID: from.TrialID,
		State: to.State, HeldFor: to.HeldFor, Reason: to.Reason, Untrusted: to.Untrusted,
		Outcome: to.Outcome, TrialID: to.TrialID, Rounds: to.Rounds, Approved: to.Approved,
	})
	if err == nil && updated == 0 {
		return errMoved
	}
	return err
}

// move is update for the state alone. A lesson that was still to be tried no longer is.
func move(ctx context.Context, tx *db.Queries, row db.Lesson, state State) error {
	to := row
	if to.State = string(state); Outcome(row.Outcome) == Pending {
		to.Outcome, to.TrialID = "", ""
	}
	return update(ctx, tx, row, to)
}
