package lesson

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"warren/pkg/access"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Feeds opens feeds.
type Feeds struct {
	Store      *store.Store
	Workspaces *workspace.Opener
}

// Of returns the feed of the workspace that the proof names. It reads nothing.
func (f Feeds) Of(agent access.Agent) Feed {
	return Feed{store: f.Store, files: f.Workspaces.Open(agent), agentsView: f.Workspaces.OpenForRun(agent, agent.Published())}
}

// Feed is one workspace's lessons, as its user has them.
type Feed struct {
	store *store.Store
	files *workspace.CompositeFilesystem
	// agentsView has the definition even where the user may not read it. It only tells whether there are checks.
	agentsView *workspace.CompositeFilesystem
}

// List returns the lessons from the one with this id on, newest first. Unless it is empty, only those in a state.
func (f Feed) List(ctx context.Context, state State, from string, most int) ([]Lesson, error) {
	if !slices.Contains([]State{"", Live, Testing, Waiting, Rejected, Undone}, state) {
		return nil, fault.New(fault.Invalid, "invalid_field", "state must be live, testing, waiting, rejected, undone or empty")
	}
	rows, err := f.store.Read().Lessons(ctx, db.LessonsParams{TreeID: f.files.PersonalID(), State: string(state), FromID: cmp.Or(from, id.Last), Most: int32(most)})
	if err != nil {
		return nil, fmt.Errorf("list lessons: %w", err)
	}
	return f.present(ctx, rows...)
}

// Get returns one lesson.
func (f Feed) Get(ctx context.Context, lessonID string) (Lesson, error) {
	row, err := f.read(ctx, lessonID)
	if err != nil {
		return Lesson{}, err
	}
	lessons, err := f.present(ctx, row)
	if err != nil {
		return Lesson{}, err
	}
	return lessons[0], nil
}

func (f Feed) present(ctx context.Context, rows ...db.LessonsRow) ([]Lesson, error) {
	guarded := sync.OnceValues(func() (bool, error) { return check.Any(ctx, f.agentsView) })
	lessons := make([]Lesson, len(rows))
	for i, row := range rows {
		one, err := describe(ctx, f.store.Read(), f.files, row.Lesson)
		if err != nil {
			return nil, err
		}
		if one.Unfinished = row.Unfinished; row.Title.Valid {
			one.ConversationID, one.ConversationTitle = row.Lesson.ConversationID, row.Title.String
		}
		if row.HasTrial {
			one.TrialID = row.Lesson.TrialID
		}
		if one.State == Waiting && one.Kind != Memory && one.Outcome != Pending && !one.Unfinished && f.files.Proof().Level() >= access.Use {
			if one.Testable, err = guarded(); err != nil {
				return nil, err
			}
		}
		lessons[i] = one
	}
	return lessons, nil
}

// describe fills in all that a lesson's own row and files tell.
func describe(ctx context.Context, q *db.Queries, files *workspace.CompositeFilesystem, row db.Lesson) (Lesson, error) {
	a, err := files.Amendment(ctx, q, row.ID)
	if err != nil && !fault.Is(err, fault.NotFound) { // Retention may just have taken it.
		return Lesson{}, err
	}
	about := subjectOf(row)
	facts, err := factsOf(ctx, files, a)
	return Lesson{
		ID: row.ID, Kind: about.kind, Name: about.name(), Change: about.change(a.Changes()), State: State(row.State), HeldFor: Hold(row.HeldFor),
		Reason: row.Reason, Cause: row.Cause, Untrusted: row.Untrusted, Outcome: Outcome(row.Outcome), Facts: facts, Created: store.Time(row.CreatedAt),
	}, err
}

// Diff shows a lesson's changes to the first files whose paths sort after the one given.
func (f Feed) Diff(ctx context.Context, lessonID, after string, most int) ([]workspace.FileDiff, error) {
	found, err := f.find(ctx, lessonID)
	if err != nil {
		return nil, err
	}
	return f.files.DiffAmendment(ctx, found.amendment, after, most)
}

// stored is a lesson with its files.
type stored struct {
	db.Lesson
	unfinished bool
	amendment  workspace.Amendment
}

func (f Feed) read(ctx context.Context, lessonID string) (db.LessonsRow, error) {
	if !id.Valid(lessonID) {
		return db.LessonsRow{}, fault.Missing("lesson")
	}
	rows, err := f.store.Read().Lessons(ctx, db.LessonsParams{TreeID: f.files.PersonalID(), FromID: lessonID, Most: 1})
	if err != nil {
		return db.LessonsRow{}, fmt.Errorf("read lesson %s: %w", lessonID, err)
	}
	if len(rows) == 0 || rows[0].Lesson.ID != lessonID {
		return db.LessonsRow{}, fault.Missing("lesson")
	}
	return rows[0], nil
}

func (f Feed) find(ctx context.Context, lessonID string) (stored, error) {
	row, err := f.read(ctx, lessonID)
	if err != nil {
		return stored{}, err
	}
	a, err := f.files.Amendment(ctx, f.store.Read(), lessonID)
	return stored{Lesson: row.Lesson, unfinished: row.Unfinished, amendment: a}, err
}

var errUnfinished = fault.New(fault.Conflict, "lesson_unfinished", "the agent may still add to this lesson; wait for its answer, or stop it")

// findIn refuses a lesson that is in none of the states, or that its run may still add to without that taking effect.
func (f Feed) findIn(ctx context.Context, lessonID string, states ...State) (stored, error) {
	found, err := f.find(ctx, lessonID)
	switch state := State(found.State); {
	case err != nil:
	case !slices.Contains(states, state):
		err = fault.New(fault.Conflict, "lesson_state", "that can't be done to a lesson that is %s", state)
	case found.unfinished && (state == Waiting || state == Testing):
		err = errUnfinished
	}
	return found, err
}
