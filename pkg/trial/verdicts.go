package trial

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"warren/pkg/access"
	"warren/pkg/check"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Tally counts a revision's checks by their latest verdicts, on its own model and with no personal files.
type Tally struct {
	Passed, Failed int
	// Untried have no verdict, or a problem.
	Untried int
}

// Tally goes by contents, so it has the results of any revision that was the same. It is zero if there are none.
func (s Store) Tally(ctx context.Context, agent access.Agent, revision int64) (tally Tally, _ error) {
	if err := agent.Need(access.Edit); err != nil {
		return tally, err
	}
	definition := s.definitionAt(agent, revision)
	settings, _, err := definition.Settings(ctx, revision)
	if err != nil {
		return tally, err
	}
	files, err := filesDigest(ctx, definition.Without(vfs.ChecksFolder), nil)
	if err != nil {
		return tally, err
	}
	rows, err := s.Store.Read().CheckVerdicts(ctx, db.CheckVerdictsParams{AgentID: agent.ID(), DefinitionDigest: definitionDigest(files, settings)})
	if err != nil || len(rows) == 0 {
		return tally, err
	}
	checks, err := check.List(ctx, definition)
	for _, stored := range checks {
		wanted := checkDigest(stored)
		switch i := slices.IndexFunc(rows, func(row db.CheckVerdictsRow) bool { return row.CheckDigest == wanted }); {
		case i < 0:
			tally.Untried++
		case rows[i].Passed:
			tally.Passed++
		default:
			tally.Failed++
		}
	}
	return tally, err
}

// keepVerdicts keeps those of a trial that is ending, unless a side of it had personal files.
func keepVerdicts(ctx context.Context, tx *db.Queries, row db.Trial) error {
	p, err := planOf(row)
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Values(p.Sides)), func(side plannedSide) bool { return side.Definition == "" }) {
		return err
	}
	report, err := read(ctx, tx, row.ID, "")
	if err != nil {
		return err
	}
	verdicts := map[string]db.KeepCheckVerdictParams{}
	for i, c := range report.Checks {
		for side, attempts := range map[role]Attempts{baseline: c.Baseline, candidate: c.Candidate} {
			if verdict := attempts.Verdict(); verdict == Passed || verdict == Failed {
				kept := db.KeepCheckVerdictParams{AgentID: row.AgentID, DefinitionDigest: p.Sides[side].Definition, CheckDigest: p.Checks[i].Digest, Passed: verdict == Passed}
				verdicts[kept.DefinitionDigest+kept.CheckDigest] = kept
			}
		}
	}
	// In one order, so that two trials that end together can't deadlock.
	for _, key := range slices.Sorted(maps.Keys(verdicts)) {
		if err := tx.KeepCheckVerdict(ctx, verdicts[key]); err != nil {
			return fmt.Errorf("keep a check's verdict: %w", err)
		}
	}
	return nil
}

// checkDigest and definitionDigest are stored for good, so unlike the cache's keys they must outlast an upgrade.
func checkDigest(stored check.Stored) string {
	return digest(stored.Path, stored.Version, stored.Sources)
}

// definitionDigest leaves out the settings that are not set, as those of a later release will be.
func definitionDigest(files string, settings workspace.Settings) string {
	settings.StarterPrompts = nil
	var set any
	encoded, _ := json.Marshal(settings) // Settings are stored as JSON,
	_ = json.Unmarshal(encoded, &set)    // and so can be read from it.
	return digest(files, withoutUnset(set))
}

// withoutUnset returns decoded JSON without its empty values, or nil if that leaves nothing.
func withoutUnset(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			if value[name] = withoutUnset(field); value[name] == nil {
				delete(value, name)
			}
		}
		if len(value) == 0 {
			return nil
		}
	case []any:
		for i, item := range value {
			value[i] = withoutUnset(item)
		}
		if len(value) == 0 {
			return nil
		}
	case string, float64, bool:
		if value == "" || value == 0.0 || value == false {
			return nil
		}
	}
	return value
}
