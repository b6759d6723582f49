package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"warren/pkg/access"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Queued is the state of a run that waits only for a runner.
const Queued = "queued"

// states says where a run that has not ended can be. Most are what it waits for.
var states = []string{"running", Queued, "behind", "approval", "subagent", "model", "delayed"}

// Line is the runs that are in one state.
type Line struct {
	State string
	Runs  int
	// Oldest is the longest wait for a runner among the [Queued], and otherwise the age of the oldest run.
	Oldest time.Duration
}

// Census counts the installation's runs that have not ended, with a line for every state.
func Census(ctx context.Context, st *store.Store) ([]Line, error) {
	rows, err := st.Read().RunCensus(ctx)
	if err != nil {
		return nil, fmt.Errorf("count runs: %w", err)
	}
	lines := make([]Line, len(states))
	for i, state := range states {
		lines[i].State = state
		if at := slices.IndexFunc(rows, func(row db.RunCensusRow) bool { return row.State == state }); at >= 0 {
			lines[i].Runs, lines[i].Oldest = int(rows[at].Runs), time.Duration(max(rows[at].OldestUs, 0))*time.Microsecond
		}
	}
	return lines, nil
}

// Boot is what a runner says of itself.
type Boot struct {
	Host, Version string
	MaxRuns       int
	Started       time.Time
}

// Runner is one that has a lease.
type Runner struct {
	ID string
	Boot
	// Alive is false once its lease has run out. It is listed until another runner has taken over.
	Alive bool
	Runs  int
}

// Overview returns the runners, oldest first, and the [Census].
func (q *Queue) Overview(ctx context.Context, _ access.Admin) ([]Runner, []Line, error) {
	rows, err := q.Store.Read().Runners(ctx)
	runners, err := store.Convert("runners", rows, err, func(row db.RunnersRow) Runner {
		return Runner{
			ID: row.ID, Alive: row.Alive, Runs: int(row.Runs),
			Boot: Boot{Host: row.Host, Version: row.Version, MaxRuns: int(row.MaxRuns), Started: store.Time(row.StartedAt)},
		}
	})
	if err != nil {
		return nil, nil, err
	}
	lines, err := Census(ctx, q.Store)
	return runners, lines, err
}
