package tally

import (
	"context"
	"fmt"

	"warren/pkg/store/db"
)

const rollUpBatch = 500

// Amounts are on their way into tallies.
type Amounts map[cell]float64

type cell struct {
	Version
	measure Measure
	skill   string
}

// Add adds to a measure.
func (a Amounts) Add(of Version, measure Measure, amount float64) {
	a[cell{Version: of, measure: measure}] += amount
}

// RollUp adds a batch of what was counted recently to amounts, and those to the tallies,
// in the caller's transaction. It reports whether there may be another batch.
func RollUp(ctx context.Context, tx *db.Queries, amounts Amounts) (more bool, _ error) {
	recent, err := tx.TakeRecentTallies(ctx, rollUpBatch)
	if err != nil {
		return false, fmt.Errorf("take recent tallies: %w", err)
	}
	for _, row := range recent {
		amounts[cell{Version{row.AgentID, row.Version}, Measure(row.Measure), row.Skill}] += row.Amount
	}
	for to, amount := range amounts {
		err := tx.AddToTally(ctx, db.AddToTallyParams{AgentID: to.AgentID, Version: to.Number, Measure: string(to.measure), Skill: to.skill, Amount: amount})
		if err != nil {
			return false, fmt.Errorf("add to a tally of agent %s: %w", to.AgentID, err)
		}
	}
	return len(recent) == rollUpBatch, nil
}
