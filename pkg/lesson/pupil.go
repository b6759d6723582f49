package lesson

import (
	"context"
	"fmt"
	"slices"

	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Pupil is an agent for as long as one run, or one pass of the learner, lasts. It is for one goroutine at a time.
type Pupil struct {
	Store  *store.Store
	Files  *workspace.CompositeFilesystem
	Policy workspace.LearningPolicy

	// RunID is the run that its revisions are put down to. ConversationID is the one that teaches it, if any.
	RunID, ConversationID string
	// Untrusted says that what teaches it has read untrusted content.
	Untrusted bool
	// Background is the learner, for which nobody has asked. It drops what it would otherwise have to ask about twice.
	Background bool
	// Attempt is a run of a check. Its lessons are held as a user's would be, but nobody is told and nothing is tried.
	Attempt bool

	// unchecked is for changes that are in force already.
	unchecked bool
	// held is the run's own lessons that are not live, and view the workspace with them, or nil.
	held []db.Lesson
	view *workspace.CompositeFilesystem
}

// Resume reads the lessons that earlier holders of the run left held.
func (p *Pupil) Resume(ctx context.Context) (err error) {
	p.held, p.view, err = p.readHeld(ctx, p.Store.Read())
	return err
}

func (p *Pupil) readHeld(ctx context.Context, q *db.Queries) ([]db.Lesson, *workspace.CompositeFilesystem, error) {
	rows, err := q.LessonsOfRun(ctx, p.RunID)
	if err != nil {
		return nil, nil, fmt.Errorf("list the lessons of run %s: %w", p.RunID, err)
	}
	rows = slices.DeleteFunc(rows, func(row db.Lesson) bool { return row.State != string(Waiting) && row.State != string(Testing) })
	amendments := make([]workspace.Amendment, len(rows))
	for i, row := range rows {
		if amendments[i], err = p.Files.Amendment(ctx, q, row.ID); err != nil {
			return nil, nil, err
		}
	}
	return rows, p.Files.Amended(amendments...), nil
}

// View returns the workspace with the run's own held lessons in it, so that it can finish them.
func (p *Pupil) View() *workspace.CompositeFilesystem {
	if p.view == nil {
		return p.Files
	}
	return p.view
}

// Testing reports whether the run holds a lesson that the [Gate] will take once it has ended.
func (p *Pupil) Testing() bool {
	return slices.ContainsFunc(p.held, func(row db.Lesson) bool { return row.State == string(Testing) })
}

func (p *Pupil) holding(about subject) (db.Lesson, bool) {
	if i := slices.IndexFunc(p.held, func(row db.Lesson) bool { return subjectOf(row) == about }); i >= 0 {
		return p.held[i], true
	}
	return db.Lesson{}, false
}

// Withholds reports whether a change to a file would not go live. staged is all that its call has changed so far.
func (p *Pupil) Withholds(ctx context.Context, file string, staged []vfs.Change) (bool, error) {
	if kindOf(file) == "" {
		return false, nil
	}
	folders, err := readSkillFolders(ctx, p.View(), append(slices.Clip(staged), vfs.Change{Path: file}))
	if err != nil {
		return false, err
	}
	own := slices.DeleteFunc(slices.Clone(staged), func(change vfs.Change) bool { return change.Path != file })
	judged, err := p.judge(ctx, "", folders.subject(file), own)
	return judged.state != Live, err
}

// Learns reports whether a lesson of a kind could be kept at all, and so is worth a model's time.
func (p *Pupil) Learns(ctx context.Context, kind Kind) (bool, error) {
	judged, err := p.judge(ctx, "", subject{kind: kind}, nil)
	return judged.barred == "", err
}
