// Package tally counts how each version of an agent has done. A tally names no
// user and nothing of theirs, so it outlives the runs and the feedback in it.
//
// What is counted is first a row of its own, so that no commit waits for another, and is
// rolled up later. Model calls have such rows already, so an ordinary turn adds none here.
package tally

import (
	"context"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/id"
	"warren/pkg/store/db"
)

// Draft is the number that editors' runs are counted under.
const Draft = 0

// Version is what a tally is of. A rollback is a version of its own.
type Version struct {
	AgentID string
	Number  int32
}

// Measure is something that is counted. It is stored.
type Measure string

// The measures. Each has its field in [Tally].
const (
	Completed Measure = "completed"
	Failed    Measure = "failed"
	Up        Measure = "up"
	Down      Measure = "down"
	Tokens    Measure = "tokens"
	Cost      Measure = "cost"
	skillUses Measure = "skill_uses"
)

// Tally is all that has been counted for a version.
type Tally struct {
	Completed, Failed int64
	Up, Down          int64
	Tokens            int64
	Cost              float64
	// Skills has the most used first.
	Skills []Skill
}

// Skill is how often one of the definition's was used.
type Skill struct {
	Folder string
	Uses   int64
}

// Count adds to a measure in the caller's transaction. A negative amount takes back.
func Count(ctx context.Context, tx *db.Queries, of Version, measure Measure, amount float64) error {
	err := tx.CountInTally(ctx, db.CountInTallyParams{ID: id.New(), AgentID: of.AgentID, Version: of.Number, Measure: string(measure), Amount: amount})
	if err != nil {
		return fmt.Errorf("count %s: %w", measure, err)
	}
	return nil
}

// CountSkill adds a use of a skill, if it is one that this revision of the definition has.
func CountSkill(ctx context.Context, tx *db.Queries, of Version, revision int64, folder string) error {
	err := tx.CountSkillInTally(ctx, db.CountSkillInTallyParams{
		ID: id.New(), AgentID: of.AgentID, Version: of.Number, Measure: string(skillUses), Folder: folder, Revision: revision,
	})
	if err != nil {
		return fmt.Errorf("count a use of a skill: %w", err)
	}
	return nil
}

// Read returns the tallies of the versions from oldest to newest, by number. One with nothing counted is left out.
func Read(ctx context.Context, q *db.Queries, agent access.Agent, oldest, newest int32) (map[int32]Tally, error) {
	if err := agent.Need(access.Edit); err != nil {
		return nil, err
	}
	rows, err := q.Tallies(ctx, db.TalliesParams{AgentID: agent.ID(), Oldest: oldest, Newest: newest})
	if err != nil {
		return nil, fmt.Errorf("read the tallies of agent %s: %w", agent.ID(), err)
	}
	tallies := map[int32]Tally{}
	for _, row := range rows {
		tallies[row.Version] = tallies[row.Version].with(row)
	}
	return tallies, nil
}

func (t Tally) with(sum db.TalliesRow) Tally {
	switch count := int64(sum.Amount); Measure(sum.Measure) {
	case Completed:
		t.Completed = count
	case Failed:
		t.Failed = count
	case Up:
		t.Up = count
	case Down:
		t.Down = count
	case Tokens:
		t.Tokens = count
	case Cost:
		t.Cost = sum.Amount
	case skillUses:
		t.Skills = append(t.Skills, Skill{Folder: sum.Skill, Uses: count})
	}
	return t
}
