// Package learner is what an agent does between conversations: it distils facts
// from them, keeps its memory consistent, and makes skills of work that recurs.
//
// It writes to the personal tree alone, even an owner's, and only what the
// conversation's rules and mode would let the agent write without asking.
package learner

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"go.opentelemetry.io/otel/trace"

	"warren/pkg/access"
	"warren/pkg/fault"
	jobs "warren/pkg/job"
	"warren/pkg/personal"
	"warren/pkg/profile"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
	"warren/pkg/workspace"
	"warren/services/runner/internal/question"
)

const (
	// MaxPasses is for one workspace in one day. A pass makes at most three model calls.
	MaxPasses = 100

	// maxTries is how many passes in a row may fail. After that the work waits until another run ends.
	maxTries = 3

	maxPollInterval = 10 * time.Second
	// passTimeout is also when a pass that failed, or whose runner died, is made again.
	passTimeout = 10 * time.Minute
	// busyDelay is when a pass that gave way to a run is made again, at the latest.
	busyDelay = time.Minute
	day       = 24 * time.Hour
)

// Learner makes one pass at a time, which keeps it a small load beside the runs.
type Learner struct {
	Store      *store.Store
	Access     *access.Checker
	Workspaces *workspace.Opener
	Profiles   *profile.Catalog
	Client     *http.Client
	Log        *slog.Logger
	// Personal is nil on a server.
	Personal *personal.Instance
}

// Keep learns from the workspaces that have been quiet for that long, until ctx ends.
func (l *Learner) Keep(ctx context.Context, quiet time.Duration) {
	for ticks := time.Tick(min(quiet, maxPollInterval)); ; {
		worked, err := l.next(ctx, quiet)
		if err != nil && ctx.Err() == nil {
			l.Log.WarnContext(ctx, "learning failed", "error", err)
		}
		if worked && err == nil {
			continue
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// next makes a pass for the workspace that has been due longest, if there is one.
func (l *Learner) next(ctx context.Context, quiet time.Duration) (worked bool, _ error) {
	job, err := l.Store.Read().DueLearning(ctx)
	if err != nil {
		return false, store.UnlessNoRows(err)
	}
	now := time.Now()
	if today := now.Unix() / int64(day.Seconds()); job.Day != today {
		job.Day, job.Passes = today, 0
	}
	switch {
	case job.Tries >= maxTries:
		return true, store.UnlessNoRows(l.move(ctx, &job, nil))
	case job.Passes >= MaxPasses:
		return true, store.UnlessNoRows(l.move(ctx, &job, new(now.Truncate(day).Add(day).Sub(now))))
	}
	// A pass is counted before it is made, so that one which kills its runner counts too.
	job.Passes++
	job.Tries++
	if err := l.move(ctx, &job, new(passTimeout)); err != nil {
		return false, store.UnlessNoRows(err)
	}

	more, err := l.observedPass(ctx, job)
	delay := new(time.Duration(0))
	switch {
	case errors.Is(err, question.ErrBusy):
		job.Tries--
		delay = new(min(quiet, busyDelay))
	case fault.Is(err, fault.Stale): // Someone changed a file meanwhile, and the next pass starts from theirs.
	case err != nil:
		return true, fmt.Errorf("learn in the workspace of user %s with agent %s: %w", job.UserID, job.AgentID, err)
	case more:
		job.Tries = 0
	default:
		job.Passes-- // It only found that nothing is left.
		job.Tries, delay = 0, nil
		l.Log.DebugContext(ctx, "learning is done", "user", job.UserID, "agent", job.AgentID)
	}
	return true, store.UnlessNoRows(l.move(ctx, &job, delay))
}

// move makes a job due after a delay, or never if that is nil. It finds no row if a run or another runner has moved the job since.
func (l *Learner) move(ctx context.Context, job *db.Learning, delay *time.Duration) (err error) {
	to := db.MoveLearningParams{AgentID: job.AgentID, UserID: job.UserID, DueAt: job.DueAt, Day: job.Day, Passes: job.Passes, Tries: job.Tries}
	if delay != nil {
		to.DelayUs = sql.NullInt64{Int64: delay.Microseconds(), Valid: true}
	}
	job.DueAt, err = l.Store.Write().MoveLearning(ctx, to)
	return err
}

// observedPass gives a pass its time limit and its trace, and lets admins know how it went.
func (l *Learner) observedPass(ctx context.Context, due db.Learning) (more bool, err error) {
	ctx, span := telemetry.Begin(ctx, "learn", trace.SpanKindInternal)
	defer func() { telemetry.End(span, err) }()
	passing, cancel := context.WithTimeout(access.WithActor(ctx, access.Actor{ID: due.UserID}), passTimeout)
	defer cancel()
	if more, err = l.pass(passing, due); errors.Is(err, question.ErrBusy) || fault.Is(err, fault.Stale) {
		return more, err // It only gave way.
	}
	return more, jobs.Job{Kind: jobs.Learning, Name: "learn", UserID: due.UserID, AgentID: due.AgentID}.Ended(ctx, l.Store, err)
}

// pass does one piece of work, and reports whether there may be more. Consolidation comes after all that is new has been read.
func (l *Learner) pass(ctx context.Context, job db.Learning) (more bool, _ error) {
	agent, err := l.Access.Agent(ctx, job.AgentID, access.Use)
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Forbidden) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	unread, err := l.Store.Read().UnlearnedConversation(ctx, db.UnlearnedConversationParams{AgentID: job.AgentID, UserID: job.UserID})
	if err == nil {
		return true, l.study(ctx, agent, unread)
	}
	if !store.NoRows(err) {
		return false, err
	}
	latest, err := l.Store.Read().LatestLearnedRun(ctx, db.LatestLearnedRunParams{AgentID: job.AgentID, UserID: job.UserID})
	if err != nil {
		return false, store.UnlessNoRows(err)
	}
	s, err := l.open(ctx, agent, latest.ConversationID, latest.ModelID)
	if err != nil {
		return false, err
	}
	s.pupil.RunID = latest.ID
	if job.Untidy {
		return true, s.consolidate(ctx)
	}
	return false, s.archiveStale(ctx)
}
