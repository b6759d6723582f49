package lesson

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/memory"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// maxRecalled is how many refused lessons of a kind a model is told of.
const maxRecalled = 20

// Refusals has the marks of what a user has rejected or undone. A mark is a digest:
// it holds no text, so it stays when retention takes the lesson.
type Refusals map[string]bool

// Fact reports whether the user does not want an entry remembered.
func (r Refusals) Fact(entry memory.Entry) bool { return r[rememberedMark(entry)] }

// Forgetting reports whether the user has had an entry brought back, or kept.
func (r Refusals) Forgetting(entry memory.Entry) bool { return r[forgottenMark(entry)] }

// Skill reports whether the user has refused a lesson about the skill in a folder, and approved none since.
func (r Refusals) Skill(folder string) bool { return r[subject{Skill, folder}.mark()] }

func rememberedMark(entry memory.Entry) string { return "+" + entry.ID() }
func forgottenMark(entry memory.Entry) string  { return "-" + entry.ID() }

// mark stands for any change to a skill or a subagent, since a model never words one twice alike.
func (s subject) mark() string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.ToLower(s.path))))
}

// marksOf returns those that refusing an amendment's changes to a subject would leave.
func marksOf(ctx context.Context, files *workspace.CompositeFilesystem, about subject, a workspace.Amendment) (marks []string, _ error) {
	if about.kind != Memory {
		return []string{about.mark()}, nil
	}
	facts, err := factsOf(ctx, files, a)
	for _, entry := range facts.Remembered {
		marks = append(marks, rememberedMark(entry))
	}
	for _, entry := range facts.Forgotten {
		marks = append(marks, forgottenMark(entry))
	}
	return marks, err
}

// setRefused adds marks, or takes them away.
func setRefused(ctx context.Context, tx *db.Queries, treeID string, marks []string, refused bool) (err error) {
	for i := 0; i < len(marks) && err == nil; i++ {
		if refused {
			err = tx.AddRefusal(ctx, db.AddRefusalParams{TreeID: treeID, Mark: marks[i]})
		} else {
			err = tx.DeleteRefusal(ctx, db.DeleteRefusalParams{TreeID: treeID, Mark: marks[i]})
		}
	}
	return err
}

// Refusals reads the workspace's.
func (p *Pupil) Refusals(ctx context.Context) (Refusals, error) {
	marks, err := p.Store.Read().Refusals(ctx, p.Files.PersonalID())
	if err != nil {
		return nil, fmt.Errorf("read what has been refused: %w", err)
	}
	refusals := make(Refusals, len(marks))
	for _, mark := range marks {
		refusals[mark] = true
	}
	return refusals, nil
}

// Recall words the latest lessons of a kind that stand refused, one on each line, for a model that is not to learn them again.
func (p *Pupil) Recall(ctx context.Context, kind Kind, refusals Refusals) (lines []string, _ error) {
	if len(refusals) == 0 {
		return nil, nil
	}
	q := p.Store.Read()
	rows, err := q.RefusedLessons(ctx, db.RefusedLessonsParams{TreeID: p.Files.PersonalID(), Kind: string(kind), Most: maxRecalled})
	if err != nil {
		return nil, fmt.Errorf("list refused lessons: %w", err)
	}
	for _, row := range rows {
		if about := subjectOf(row); kind != Memory && refusals[about.mark()] {
			lines = append(lines, strings.TrimSuffix(about.name()+": "+row.Reason, ": "))
		} else if kind == Memory {
			described, err := describe(ctx, q, p.Files, row)
			if err != nil {
				return nil, err
			}
			for _, entry := range slices.DeleteFunc(described.Remembered, func(entry memory.Entry) bool { return !refusals.Fact(entry) }) {
				lines = append(lines, entry.Text)
			}
		}
	}
	return lines, nil
}
