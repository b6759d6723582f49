package leaving

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/trial"
)

// exportTrials has no more of each than the user is shown: without the definition, only its counts.
func (d *Desk) exportTrials(ctx context.Context, out archive, name string, agent access.Agent) error {
	trials := trial.Store{Store: d.Store}
	started, err := trials.Started(ctx, agent)
	if err != nil || len(started) == 0 {
		return err
	}
	var entries []map[string]any
	for _, trialID := range started {
		var report trial.Report
		proof, err := d.Access.Trial(ctx, trialID)
		if err == nil {
			report, err = trials.Get(ctx, proof, "")
		}
		switch {
		case fault.Is(err, fault.NotFound): // It has just expired.
		case err != nil:
			return err
		default:
			entries = append(entries, trialEntry(report))
		}
	}
	return out.addJSON(name, entries)
}

func trialEntry(report trial.Report) map[string]any {
	counts := report.Counts
	entry := map[string]any{
		"id": report.ID, "status": report.Status, "createdAt": report.Created,
		"counts": map[string]int{"checks": counts.Checks, "passed": counts.Passed, "failed": counts.Failed, "broke": counts.Broke, "mended": counts.Mended},
	}
	if !report.Concealed {
		checks := make([]map[string]any, len(report.Checks))
		for i, one := range report.Checks {
			checks[i] = map[string]any{"path": one.Path, "baseline": one.Baseline.Verdict(), "candidate": one.Candidate.Verdict()}
		}
		entry["checks"] = checks
	}
	return entry
}
