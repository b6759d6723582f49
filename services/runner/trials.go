package runner

import (
	"context"

	"warren/pkg/trial"
	"warren/services/runner/internal/judge"
	"warren/services/runner/internal/question"
)

// conduct moves trials on until ctx ends.
func (r *Runner) conduct(ctx context.Context, nudges <-chan struct{}) {
	conductor := &trial.Conductor{
		Trials: r.service.Trials, RunnerID: r.ID(), Nudges: nudges, Log: r.config.Log,
		Judge: judge.Judge{Asker: question.Asker{Store: r.config.Store, Client: r.config.Client}, Profiles: r.config.Profiles},
	}
	if err := conductor.Keep(ctx); err != nil {
		r.config.Log.ErrorContext(ctx, "this runner conducts no trials", "error", err)
	}
}
