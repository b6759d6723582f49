package runner

import (
	"context"

	"warren/pkg/lesson"
	"warren/pkg/trial"
	"warren/services/runner/internal/judge"
	"warren/services/runner/internal/question"
)

// conduct moves trials on, and lessons through the gate, until ctx ends.
func (r *Runner) conduct(ctx context.Context, nudges <-chan struct{}) {
	gate := lesson.Gate{Trials: r.service.Trials}
	conductor := &trial.Conductor{
		Trials: r.service.Trials, RunnerID: r.ID(), Nudges: nudges, Log: r.config.Log,
		Attend: gate.Attend, Ended: map[trial.Purpose]trial.Ended{lesson.Purpose: gate.Ended},
		Judge: judge.Judge{Asker: question.Asker{Store: r.config.Store, Client: r.config.Client}, Profiles: r.config.Profiles},
	}
	if err := conductor.Keep(ctx); err != nil {
		r.config.Log.ErrorContext(ctx, "this runner conducts no trials", "error", err)
	}
}
