package trial

import (
	"context"
	"fmt"
	"slices"
	"time"

	"warren/pkg/access"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// awaitInterval is how often a waiting caller looks.
const awaitInterval = 200 * time.Millisecond

// Get returns as much of a trial as the proof allows. The attempts at the check whose path is stepsOf have their steps.
func (s Store) Get(ctx context.Context, proof access.Trial, stepsOf string) (Report, error) {
	q := s.Store.Read()
	if !proof.Readable() {
		summary, err := Summarise(ctx, q, proof.ID())
		return Report{Summary: summary, Concealed: true}, err
	}
	return read(ctx, q, proof.ID(), stepsOf)
}

// Started returns the ids of the trials that the principal has started with an agent, oldest first.
func (s Store) Started(ctx context.Context, agent access.Agent) ([]string, error) {
	started, err := s.Store.Read().TrialsOf(ctx, db.TrialsOfParams{UserID: agent.Principal(), AgentID: agent.ID()})
	if err != nil {
		return nil, fmt.Errorf("list the trials with agent %s: %w", agent.ID(), err)
	}
	return started, nil
}

// Summarise returns a trial's counts, for a caller who has decided who may have them. It may have been erased or have expired.
func Summarise(ctx context.Context, q *db.Queries, trialID string) (Summary, error) {
	report, err := read(ctx, q, trialID, "")
	return report.Summary, err
}

// Await returns once a trial has ended or is gone, or when ctx ends.
func (s Store) Await(ctx context.Context, proof access.Trial) {
	for ticks := time.Tick(awaitInterval); ; {
		if ended, err := s.Store.Read().TrialHasEnded(ctx, proof.ID()); ended || err != nil {
			return
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// Answers reports whether a trial tried just what an order would now: the same contents, models, rules and checks.
// So its results still hold, whatever has become of revisions, and of files that no side has. ctx acts for its starter.
func (s Store) Answers(ctx context.Context, agent access.Agent, trialID string, order Order) (bool, error) {
	order.Fresh = true // Only the keys are wanted.
	p, attempts, err := s.plan(ctx, agent, order)
	if err != nil {
		return false, err
	}
	tried, err := s.Store.Read().AttemptKeys(ctx, trialID)
	if err != nil {
		return false, fmt.Errorf("list the attempts of trial %s: %w", trialID, err)
	}
	untried := map[db.AttemptKeysRow]bool{}
	for _, a := range attempts {
		untried[db.AttemptKeysRow{Side: a.Side, CacheKey: a.CacheKey}] = true
	}
	for _, key := range tried {
		delete(untried, key)
	}
	invalid := slices.ContainsFunc(p.Checks, func(c plannedCheck) bool { return c.Problem != "" })
	return len(untried) == 0 && len(tried) == len(attempts) && !invalid, nil
}

// Preview returns what the cache has of an order, and writes nothing. Its ID is that of
// the editor's trial of the same sides, if one is running. stepsOf is as in [Store.Get].
func (s Store) Preview(ctx context.Context, agent access.Agent, order Order, stepsOf string) (Report, error) {
	if err := agent.Need(access.Edit); err != nil {
		return Report{}, err
	}
	p, attempts, err := s.plan(ctx, agent, order)
	if err != nil {
		return Report{}, err
	}
	q, rows := s.Store.Read(), make([]db.AttemptsRow, len(attempts))
	for i, a := range attempts {
		rows[i] = db.AttemptsRow{ID: a.SourceID, CheckPath: a.CheckPath, Side: a.Side, Verdict: a.Verdict, Cached: a.Cached, Result: a.Result}
	}
	running, err := q.OpenTrialOfSides(ctx, db.OpenTrialOfSidesParams{UserID: agent.Principal(), AgentID: agent.ID(), SidesDigest: p.sidesDigest()})
	if store.UnlessNoRows(err) != nil {
		return Report{}, fmt.Errorf("look for a running trial: %w", err)
	}
	return assemble(ctx, q, Summary{ID: running, Status: Preview, Compared: order.Baseline != nil}, p, rows, stepsOf)
}

func read(ctx context.Context, q *db.Queries, trialID, stepsOf string) (Report, error) {
	// The trial is read first, so that one which has ended has all its results.
	row, err := store.Find(ctx, "trial", trialID, q.Trial)
	if err != nil {
		return Report{}, err
	}
	p, err := planOf(row)
	if err != nil {
		return Report{}, err
	}
	attempts, err := q.Attempts(ctx, trialID)
	if err != nil {
		return Report{}, fmt.Errorf("list the attempts of trial %s: %w", trialID, err)
	}
	summary := Summary{ID: row.ID, Status: Running, Compared: row.BaselineRevision != 0, Created: store.Time(row.CreatedAt)}
	if row.EndedAt.Valid {
		summary.Status, summary.Problem, summary.Ended = Status(row.Status), row.Problem, store.Time(row.EndedAt.Int64)
	}
	return assemble(ctx, q, summary, p, attempts, stepsOf)
}

func assemble(ctx context.Context, q *db.Queries, summary Summary, p plan, rows []db.AttemptsRow, stepsOf string) (Report, error) {
	type place struct {
		path string
		side role
	}
	attempts := map[place]Attempts{}
	for _, row := range rows {
		attempt, err := attemptOf(ctx, q, row, row.CheckPath == stepsOf)
		if err != nil {
			return Report{}, fmt.Errorf("read attempt %s: %w", row.ID, err)
		}
		at := place{row.CheckPath, role(row.Side)}
		attempts[at] = append(attempts[at], attempt)
	}
	installation, err := q.Installation(ctx)
	if err != nil {
		return Report{}, fmt.Errorf("read the currency: %w", err)
	}
	report := Report{
		Summary: summary, Currency: installation.Currency,
		Baseline: Totals{ModelName: p.Sides[baseline].ModelName}, Candidate: Totals{ModelName: p.Sides[candidate].ModelName},
	}
	for _, c := range p.Checks {
		report.add(Comparison{
			Path: c.Path, Version: c.Version, Problem: c.Problem, Baseline: attempts[place{c.Path, baseline}], Candidate: attempts[place{c.Path, candidate}],
		})
	}
	return report, nil
}

func attemptOf(ctx context.Context, q *db.Queries, row db.AttemptsRow, withSteps bool) (Attempt, error) {
	attempt := Attempt{Verdict: Verdict(row.Verdict), Cached: row.Cached}
	if err := decode(row.Result, &attempt.Result); err != nil || !withSteps {
		return attempt, err
	}
	steps, err := q.AttemptSteps(ctx, row.ID)
	if err == nil {
		err = decode(steps, &attempt.Steps)
	}
	return attempt, store.UnlessNoRows(err)
}
