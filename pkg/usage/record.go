// Package usage counts what models are used for and what files take up, and
// holds users, groups and agents to the limits that admins set on both.
//
// Each model call is a row of its own, so that no commit waits for another.
// They are rolled up by day afterwards, and every sum covers both kinds.
package usage

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"time"

	"warren/pkg/model"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/tally"
)

const (
	secondsPerDay = 24 * 60 * 60
	rollUpBatch   = 500
)

// Payer is whom work or a file is counted against. For a channel's principal, the queries put the channel's keeper.
type Payer struct {
	UserID, AgentID string
}

// Call is one answer of a model.
type Call struct {
	Payer
	// RunID and Seq name the event that holds the answer. Seq is negative if there is none.
	RunID   string
	Seq     int64
	ModelID string
	Tokens  model.Usage
	At      time.Time
	// Version is the one whose tally the call counts in, if any. Completes counts a completed run there too.
	Version   sql.NullInt32
	Completes bool
}

// Record stores a call at the model's present prices, in the caller's transaction.
func Record(ctx context.Context, tx *db.Queries, call Call) error {
	tokens := call.Tokens
	return tx.RecordUsage(ctx, db.RecordUsageParams{
		RunID: call.RunID, Seq: call.Seq, Day: dayOf(call.At), UserID: call.UserID, AgentID: call.AgentID, ModelID: call.ModelID,
		InputTokens: int64(tokens.Input), OutputTokens: int64(tokens.Output),
		CacheReadTokens: int64(tokens.CacheRead), CacheWriteTokens: int64(tokens.CacheWrite),
		UncachedTokens: int64(max(tokens.Input-tokens.CacheRead-tokens.CacheWrite, 0)), Version: call.Version, Completes: call.Completes,
	})
}

// RollUp adds recent calls to their days, and all that is recent to the tallies. It changes no sum, and keeps sums quick.
func RollUp(ctx context.Context, st *store.Store) error {
	for more := true; more; {
		err := st.Tx(ctx, func(tx *db.Queries) error {
			calls, err := tx.TakeUsageToRollUp(ctx, rollUpBatch)
			if err != nil {
				return err
			}
			for _, day := range byDay(calls) {
				if err := tx.AddDailyUsage(ctx, day); err != nil {
					return err
				}
			}
			more, err = tally.RollUp(ctx, tx, talliesOf(calls))
			more = more || len(calls) == rollUpBatch
			return err
		})
		if err != nil {
			return fmt.Errorf("roll up usage: %w", err)
		}
	}
	return nil
}

func byDay(calls []db.ModelUsage) map[db.AddDailyUsageParams]db.AddDailyUsageParams {
	days := map[db.AddDailyUsageParams]db.AddDailyUsageParams{}
	for _, call := range calls {
		empty := db.AddDailyUsageParams{Day: call.Day, UserID: call.UserID, AgentID: call.AgentID, ModelID: call.ModelID}
		day := cmp.Or(days[empty], empty)
		day.Calls++
		day.InputTokens += call.InputTokens
		day.CacheReadTokens += call.CacheReadTokens
		day.CacheWriteTokens += call.CacheWriteTokens
		day.OutputTokens += call.OutputTokens
		day.Cost += call.Cost
		days[empty] = day
	}
	return days
}

// talliesOf agrees with the view all_tallies, which counts the calls until then.
func talliesOf(calls []db.ModelUsage) tally.Amounts {
	amounts := tally.Amounts{}
	for _, call := range calls {
		if !call.Version.Valid {
			continue
		}
		of := tally.Version{AgentID: call.AgentID, Number: call.Version.Int32}
		amounts.Add(of, tally.Cost, call.Cost)
		amounts.Add(of, tally.Tokens, float64(call.InputTokens+call.OutputTokens))
		if call.Completes {
			amounts.Add(of, tally.Completed, 1)
		}
	}
	return amounts
}

func dayOf(t time.Time) int64 {
	return t.Unix() / secondsPerDay
}

func monthOf(t time.Time) time.Time {
	year, month, _ := t.UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}
