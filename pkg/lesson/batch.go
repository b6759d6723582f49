package lesson

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/memory"
	"warren/pkg/permission"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Work is staged changes to any files, and why the model made them, if it said.
type Work struct {
	Reason  string
	Changes []vfs.Change
}

// Batch is what an agent changed in one step, sorted into lessons and judged.
type Batch struct {
	// Live is the changes that take effect, whether or not they are part of a lesson.
	Live []vfs.Change

	pupil *Pupil
	cause string
	parts []*part
	// held and view are the pupil's, once the batch has been committed. view is nil if they don't change.
	held []db.Lesson
	view *workspace.CompositeFilesystem
}

// part is a batch's changes to one subject.
type part struct {
	subject
	verdict
	reason  string
	changes []vfs.Change
	// row is the lesson as it stands. Its state is empty if it has yet to be stored.
	row db.Lesson
}

// Prepare does all the reading that storing work needs, and none if that learns nothing. cause is as the reason of a revision.
func (p *Pupil) Prepare(ctx context.Context, cause string, works ...Work) (*Batch, error) {
	b := &Batch{pupil: p, cause: cause}
	for _, work := range works {
		if err := b.sort(ctx, work); err != nil {
			return nil, err
		}
	}
	for _, part := range b.parts {
		var err error
		if part.verdict, err = p.judge(ctx, cause, part.subject, part.changes); err != nil {
			return nil, err
		}
		if part.row, err = p.lessonFor(ctx, part); err != nil {
			return nil, err
		}
		if part.state == Live {
			b.Live = append(b.Live, part.changes...)
		}
	}
	return b, nil
}

func (b *Batch) sort(ctx context.Context, work Work) error {
	p := b.pupil
	folders, err := readSkillFolders(ctx, p.View(), work.Changes)
	if err != nil {
		return err
	}
	reason := fmt.Sprintf("%.*s", MaxReason, store.Text(strings.Join(strings.Fields(permission.Redact(work.Reason)), " ")))
	for _, change := range work.Changes {
		about := folders.subject(change.Path)
		switch i := slices.IndexFunc(b.parts, func(part *part) bool { return part.subject == about }); {
		case p.Background && change.Path == memory.ProceduresPath: // The learner's note to itself.
			b.Live = append(b.Live, change)
		case about.kind == "":
			// Reading such a file, a download perhaps, is as good as reading where it came from.
			if change.To != nil && p.Untrusted {
				change.To = new(*change.To)
				change.To.Untrusted = true
			}
			b.Live = append(b.Live, change)
		case i >= 0:
			b.parts[i].changes = append(b.parts[i].changes, change)
		default:
			b.parts = append(b.parts, &part{subject: about, reason: reason, changes: []vfs.Change{change}})
		}
	}
	return nil
}

// lessonFor returns the run's lesson that a part adds to, or else a new one.
func (p *Pupil) lessonFor(ctx context.Context, part *part) (db.Lesson, error) {
	if own, holding := p.holding(part.subject); holding {
		return own, nil
	}
	fresh := db.Lesson{ID: id.New()}
	if part.state != Live || p.Background {
		return fresh, nil
	}
	q := p.Store.Read()
	earlier, err := q.LessonsOfRun(ctx, p.RunID)
	if err != nil {
		return fresh, fmt.Errorf("list the lessons of run %s: %w", p.RunID, err)
	}
	i := slices.IndexFunc(earlier, func(row db.Lesson) bool { return subjectOf(row) == part.subject })
	if i < 0 || earlier[i].State != string(Live) {
		return fresh, nil
	}
	// If someone else has changed a file between, one lesson would take in their change, and its undo would lose that.
	a, err := p.Files.Amendment(ctx, q, earlier[i].ID)
	if err != nil || !a.LeadsTo(part.changes) {
		return fresh, err
	}
	return earlier[i], nil
}

// Refusal returns a Forbidden fault if none of the changes is kept.
func (b *Batch) Refusal() error {
	if len(b.Live) > 0 || len(b.parts) == 0 || slices.ContainsFunc(b.parts, (*part).kept) {
		return nil
	}
	return fault.New(fault.Forbidden, "not_learned", "%s", b.parts[0].tell(b.parts[0].subject))
}

func (p *part) kept() bool { return p.state != "" }

// Correct returns a call's result so that it says what really became of the changes.
func (b *Batch) Correct(result journal.ToolResult) *journal.ToolResult {
	withheld := map[string]bool{}
	for _, part := range b.parts {
		if part.state == Live {
			continue
		}
		result.Text += "\n[Note: " + part.tell(part.subject) + "]"
		for _, change := range part.changes {
			withheld[change.Path] = true
		}
	}
	result.Paths = slices.DeleteFunc(slices.Clone(result.Paths), func(path string) bool { return withheld[path] })
	return &result
}

// Events returns one for each lesson that begins, or changes its state.
func (b *Batch) Events() (bodies []journal.Body) {
	for _, part := range b.parts {
		if part.kept() && string(part.state) != part.row.State {
			bodies = append(bodies, journal.Body{Learned: &journal.Learned{LessonID: part.row.ID, Kind: string(part.kind), Name: part.name(), State: string(part.state)}})
		}
	}
	return bodies
}

// Apply stores it in the caller's transaction. A fault means that a change no longer fits, and the caller must roll back.
func (b *Batch) Apply(ctx context.Context, tx *db.Queries) error {
	p := b.pupil
	parts, all := slices.DeleteFunc(slices.Clone(b.parts), func(part *part) bool { return !part.kept() }), slices.Clone(b.Live)
	for _, part := range parts {
		all = append(all, part.changes...)
	}
	if len(parts) > 0 {
		if err := p.Files.Lock(ctx, tx, all); err != nil {
			return err
		}
	}
	for _, part := range parts {
		if err := b.store(ctx, tx, part); err != nil {
			return fmt.Errorf("store lesson %s: %w", part.row.ID, err)
		}
	}
	revisionID, err := p.Files.Revise(ctx, tx, workspace.Cause{RunID: p.RunID, Reason: b.cause, Untrusted: p.Untrusted}, b.Live)
	holds := false
	for _, part := range parts {
		if holds = holds || part.state != Live; part.state == Live && err == nil {
			err = tx.AddLessonRevision(ctx, db.AddLessonRevisionParams{LessonID: part.row.ID, RevisionID: revisionID})
		}
	}
	if err == nil && holds && !p.Background {
		b.held, b.view, err = p.readHeld(ctx, tx)
	}
	return err
}

// Committed lets the pupil see what the batch has held, once its transaction is over.
func (b *Batch) Committed() {
	if b.view != nil {
		b.pupil.held, b.pupil.view = b.held, b.view
	}
}

func (b *Batch) store(ctx context.Context, tx *db.Queries, part *part) error {
	p, row := b.pupil, part.row
	row.State, row.HeldFor, row.Reason, row.Untrusted = string(part.state), string(part.hold), cmp.Or(row.Reason, part.reason), p.Untrusted
	var err error
	if part.row.State != "" {
		err = update(ctx, tx, part.row, row)
	} else if err = p.Files.CreateAmendment(ctx, tx, row.ID, vfs.MountPersonal); err == nil {
		err = tx.CreateLesson(ctx, db.CreateLessonParams{
			ID: row.ID, TreeID: p.Files.PersonalID(), Kind: string(part.kind), Subject: part.path, State: row.State, HeldFor: row.HeldFor,
			Reason: row.Reason, Cause: b.cause, RunID: p.RunID, Background: p.Background, ConversationID: p.ConversationID, Untrusted: row.Untrusted,
		})
	}
	switch {
	case err != nil:
		return err
	case part.state == Live:
		return p.Files.Trace(ctx, tx, row.ID, part.changes)
	}
	if err := p.Files.Amend(ctx, tx, row.ID, part.changes); err != nil || part.state != Waiting || row.State == part.row.State || p.Attempt {
		return err
	}
	agent := p.Files.Proof()
	return postWaiting(ctx, tx, agent.ID(), agent.Principal(), p.Files.PersonalID(), part.subject)
}

// Witness applies changes that a run has made already, where no policy could stop it, and records the lessons among them.
func Witness(ctx context.Context, st *store.Store, files *workspace.CompositeFilesystem, cause workspace.Cause, changes []vfs.Change) error {
	p := &Pupil{Store: st, Files: files, RunID: cause.RunID, unchecked: true}
	conversationID, err := st.Read().RunConversation(ctx, cause.RunID)
	var in db.Conversation
	if err == nil {
		in, err = st.Read().Conversation(ctx, conversationID)
	}
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("find the conversation of run %s: %w", cause.RunID, err)
	}
	p.ConversationID, p.Untrusted = in.RootID, in.Untrusted
	batch, err := p.Prepare(ctx, cause.Reason, Work{Changes: changes})
	if err != nil {
		return err
	}
	return st.Tx(ctx, func(tx *db.Queries) error { return batch.Apply(ctx, tx) })
}
