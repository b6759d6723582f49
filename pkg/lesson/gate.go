package lesson

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/trial"
	"warren/pkg/workspace"
)

// Purpose is that of the gate's trials.
const Purpose trial.Purpose = "lesson"

const (
	// maxRounds is how many trials a lesson gets, if what it is tried on keeps changing.
	maxRounds = 3
	// patience is the age up to which a lesson waits out an outage of storage, or its user's other trials.
	patience = time.Hour
)

// Gate tries lessons against their agents' checks, and lets through those that break none.
//
// It keeps no state but the lessons' rows, and waits for no event: each pass looks at where
// they stand, and takes one step. So whatever crashes, or is cancelled, erased or restored, the next
// pass goes on from there. A step fails if the row has moved, so any number of runners may make passes.
//
// A workspace has one lesson on trial at a time, so that each is tried with those that went live before it.
// That only saves trials. What keeps a lesson from going live untried is that a trial's results count
// only if it was of just what the user would have then, which is checked with their trees locked.
type Gate struct {
	Trials trial.Store
}

// Attend makes a pass. With no lesson to try, that is one query.
func (g Gate) Attend(ctx context.Context) (failed error) {
	queue, err := g.Trials.Store.Read().LessonsAtGate(ctx)
	if err != nil {
		return fmt.Errorf("list the lessons at the gate: %w", err)
	}
	for _, first := range slices.CompactFunc(queue, func(a, b db.LessonsAtGateRow) bool { return a.Lesson.TreeID == b.Lesson.TreeID }) {
		if first.OnTrial {
			continue
		}
		switch err := g.step(ctx, first); {
		case err == nil:
			g.Trials.Bus.WakeTrials()
		case !fault.Is(err, fault.Stale) && !fault.Is(err, fault.Busy):
			failed = errors.Join(failed, fmt.Errorf("lesson %s: %w", first.Lesson.ID, err))
		}
	}
	return failed
}

// Ended is a [trial.Ended]. Going live reads blobs, which no transaction may wait for, so that is left to the next pass.
func (Gate) Ended(ctx context.Context, tx *db.Queries, ended trial.Outcome) error {
	outcome, err := outcomeOfTrial(ctx, tx, ended)
	if err != nil {
		return err
	}
	return tx.SetLessonOutcome(ctx, db.SetLessonOutcomeParams{TrialID: ended.ID, Outcome: string(outcome)})
}

// step holds a lesson that can't be moved on, unless what stands in its way will pass.
func (g Gate) step(ctx context.Context, at db.LessonsAtGateRow) error {
	if outcome := Outcome(at.Lesson.Outcome); outcome.holdsBack() {
		return g.hold(ctx, at, ForChecks, outcome)
	}
	err := g.advance(access.WithActor(ctx, access.Actor{ID: at.UserID.String}), at)
	passing := fault.Is(err, fault.Unavailable) || fault.Is(err, fault.Busy)
	if err == nil || fault.Is(err, fault.Stale) || passing && time.Since(store.Time(at.Lesson.CreatedAt)) < patience {
		return err
	}
	unheld := g.hold(ctx, at, ForChecks, outcomeOfError(err))
	if _, refused := fault.As(err); refused {
		return unheld // A refusal is its user's business, and may name their files.
	}
	return errors.Join(err, unheld)
}

// advance takes a lesson that has no trial under way, and has failed none.
func (g Gate) advance(ctx context.Context, at db.LessonsAtGateRow) error {
	agent, err := access.NewChecker(g.Trials.Store).Agent(ctx, at.AgentID.String, access.Use)
	if err != nil {
		return err
	}
	c, err := readCandidate(ctx, g.Trials.Store.Read(), g.Trials.Workspaces.OpenForRun(agent, agent.Published()), at.Lesson.ID)
	if err != nil {
		return err
	}
	if Outcome(at.Lesson.Outcome) != Passed {
		return g.try(ctx, at.Lesson, c)
	}
	switch holds, err := g.Trials.Answers(ctx, agent, at.Lesson.TrialID, c.order); {
	case err != nil:
		return err
	case holds:
		return g.admit(ctx, at, c)
	case at.Lesson.Rounds >= maxRounds:
		return g.hold(ctx, at, ForChecks, Overtaken)
	}
	return g.try(ctx, at.Lesson, c)
}

func (g Gate) try(ctx context.Context, row db.Lesson, c candidate) error {
	return g.Trials.Store.Tx(ctx, func(tx *db.Queries) (err error) {
		if err := c.files.Lock(ctx, tx, c.merged.Changes); err != nil {
			return err
		}
		tried := row
		tried.Outcome, tried.Rounds = string(Pending), row.Rounds+1
		if tried.TrialID, err = trial.Open(ctx, tx, c.files.Proof(), c.order); err != nil {
			return err
		}
		return update(ctx, tx, row, tried)
	})
}

// admit makes live a lesson that has passed. One that nobody approved is held if the policy or its user has come to say otherwise meanwhile.
func (g Gate) admit(ctx context.Context, at db.LessonsAtGateRow, c candidate) error {
	if at.Lesson.Approved {
		return g.enact(ctx, at.Lesson, c, approval)
	}
	settings, _, err := c.files.Settings(ctx, c.stamp.Definition)
	if err != nil {
		return err
	}
	pupil, about := &Pupil{Store: g.Trials.Store, Files: c.files, Policy: settings.Learning}, subjectOf(at.Lesson)
	switch refused, err := pupil.refused(ctx, about, nil); {
	case err != nil:
		return err
	case refused:
		return g.hold(ctx, at, ForRefusal, Passed)
	case pupil.mode(about.kind) == workspace.LearnAfterReview, pupil.mode(about.kind) == workspace.LearnNothing:
		return g.hold(ctx, at, ForPolicy, Passed)
	}
	return g.enact(ctx, at.Lesson, c, at.Lesson.Cause)
}

func (g Gate) enact(ctx context.Context, row db.Lesson, c candidate, reason string) error {
	return g.Trials.Store.Tx(ctx, func(tx *db.Queries) error {
		if err := c.files.LockAt(ctx, tx, c.stamp); err != nil {
			return err
		}
		return enact(ctx, tx, c.files, row, c.merged, reason)
	})
}

// hold leaves a lesson to its reviewer, or rejects it if there is none. It needs no blob and no access to the agent,
// since it is the way out for a lesson that lacks them.
func (g Gate) hold(ctx context.Context, at db.LessonsAtGateRow, why Hold, outcome Outcome) error {
	return g.Trials.Store.Tx(ctx, func(tx *db.Queries) error {
		row, held := at.Lesson, at.Lesson
		if _, err := tx.LockTree(ctx, row.TreeID); store.NoRows(err) {
			return errMoved
		} else if err != nil {
			return err
		}
		if held.Outcome = string(outcome); State(row.State) == Waiting { // Its reviewer asked for the trial.
			return update(ctx, tx, row, held)
		}
		reviewer, err := tx.CanReview(ctx, at.UserID.String)
		if err != nil {
			return err
		}
		if held.State, held.HeldFor = string(Waiting), string(why); !reviewer {
			held.State = string(Rejected)
		}
		if err := update(ctx, tx, row, held); err != nil || !reviewer {
			return err
		}
		return postWaiting(ctx, tx, at.AgentID.String, at.UserID.String, row.TreeID, subjectOf(row))
	})
}
