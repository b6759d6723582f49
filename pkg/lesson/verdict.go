package lesson

import (
	"context"
	"fmt"
	"slices"

	"warren/pkg/check"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// The causes that a verdict depends on.
const (
	// Consolidation only drops entries that later ones replace.
	Consolidation = "consolidation"
	// forgetting is what a user asks for when they want something gone, which no policy stands in the way of.
	forgetting = "memory_forget"
)

// verdict is what becomes of changes to one subject.
type verdict struct {
	// state is empty if they are not kept, and barred then tells the model why.
	state  State
	hold   Hold
	barred string
}

func (p *Pupil) mode(kind Kind) workspace.LearningMode {
	return map[Kind]workspace.LearningMode{Memory: p.Policy.Memory, Skill: p.Policy.Skills, Subagent: p.Policy.Subagents}[kind]
}

// judge is the whole policy.
func (p *Pupil) judge(ctx context.Context, cause string, about subject, changes []vfs.Change) (verdict, error) {
	own, holding := p.holding(about)
	switch {
	case holding && own.State == string(Waiting):
		return verdict{state: Waiting, hold: Hold(own.HeldFor)}, nil
	case p.unchecked, cause == forgetting && about.kind == Memory:
		return verdict{state: Live}, nil
	case p.mode(about.kind) == workspace.LearnNothing:
		return verdict{barred: "this agent's learning policy does not let you change it"}, nil
	}
	refused, err := p.refused(ctx, about, changes)
	switch {
	case err != nil:
		return verdict{}, err
	case refused && p.Background:
		return verdict{barred: "the user has refused it"}, nil
	case p.Untrusted && about.kind != Memory:
		return p.keep(ctx, cause, about, verdict{state: Waiting, hold: ForUntrusted})
	case refused:
		return p.keep(ctx, cause, about, verdict{state: Waiting, hold: ForRefusal})
	case p.mode(about.kind) == workspace.LearnAfterReview:
		return p.keep(ctx, cause, about, verdict{state: Waiting, hold: ForPolicy})
	case holding:
		return verdict{state: Testing}, nil
	case about.kind == Memory:
		return verdict{state: Live}, nil
	}
	// An attempt is not shown the checks that its agent has.
	if guarded, err := check.Any(ctx, p.Files); err != nil || !guarded && !p.Attempt {
		return verdict{state: Live}, err
	}
	return p.keep(ctx, cause, about, verdict{state: Testing})
}

// refused reports whether changes are like any that the user has rejected or undone.
// The learner leaves those facts out one by one, so that they don't take others with them.
func (p *Pupil) refused(ctx context.Context, about subject, changes []vfs.Change) (bool, error) {
	if about.kind == Memory && p.Background {
		return false, nil
	}
	refusals, err := p.Refusals(ctx)
	if err != nil || len(refusals) == 0 {
		return false, err
	}
	var preview workspace.Amendment
	if about.kind == Memory {
		if preview, err = p.Files.Preview(ctx, changes); err != nil {
			return false, err
		}
	}
	marks, err := marksOf(ctx, p.Files, about, preview)
	return slices.ContainsFunc(marks, func(mark string) bool { return refusals[mark] }), err
}

// keep returns the verdict on a lesson that is to be held, unless there is no place or no use for it.
func (p *Pupil) keep(ctx context.Context, cause string, about subject, wanted verdict) (verdict, error) {
	q := p.Store.Read()
	reviewer, err := q.CanReview(ctx, p.Files.Proof().Principal())
	if err != nil {
		return verdict{}, fmt.Errorf("look for a reviewer: %w", err)
	}
	held, err := q.HeldLessons(ctx, p.Files.PersonalID())
	if err != nil {
		return verdict{}, fmt.Errorf("list held lessons: %w", err)
	}
	// The learner can't see what is held, and would come to the same in every pass.
	repeats := func(row db.Lesson) bool {
		return subjectOf(row) == about && (about.kind != Memory || cause == Consolidation && row.Cause == cause)
	}
	switch {
	case wanted.state == Waiting && !reviewer && !p.Attempt:
		return verdict{barred: "it would have to be reviewed, and nobody in this chat can do that"}, nil
	case len(held) >= MaxHeld:
		return verdict{barred: fmt.Sprintf("%d lessons are waiting for the user's review already", len(held))}, nil
	case p.Background && slices.ContainsFunc(held, repeats):
		return verdict{barred: "the like is waiting already"}, nil
	}
	return wanted, nil
}

// tell says what became of a change that is not live.
func (v verdict) tell(about subject) string {
	const meanwhile = "Until this turn ends your file tools show it, so you can finish it. Commands, subagents and later turns don't see it."
	switch v.state {
	case "":
		return fmt.Sprintf("the change to %s was not saved, because %s", about, v.barred)
	case Testing:
		return fmt.Sprintf("the change to %s is not in force yet: after this turn it is tested against the agent's checks, and takes effect if none breaks. %s", about, meanwhile)
	default:
		why := map[Hold]string{
			ForPolicy:    "as the agent's learning policy asks",
			ForUntrusted: "because this conversation has read untrusted content",
			ForRefusal:   "because they have rejected or undone the like before",
		}[v.hold]
		return fmt.Sprintf("the change to %s is not in force yet: it waits for the user's review under \"What I learned\", %s. %s", about, why, meanwhile)
	}
}
