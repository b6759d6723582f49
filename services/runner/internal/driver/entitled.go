package driver

import (
	"context"
	"log/slog"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/profile"
	"warren/pkg/run"
)

// entitled is a model that asks before each call whether the run may still
// make one, and sees to it that each is counted.
type entitled struct {
	claim    *run.Claim
	profiles *profile.Catalog
	choices  []profile.Choice
	next     model.Model
	log      *slog.Logger
}

func (e entitled) Generate(ctx context.Context, request model.Request, emit func(model.Delta)) (model.Reply, error) {
	err := e.claim.CheckBudget(ctx)
	for _, choice := range e.choices {
		if err == nil && choice.Restricted {
			err = e.profiles.CheckChoice(ctx, choice.ID)
		}
	}
	if err != nil {
		return model.Reply{}, asFailure(err)
	}
	written := 0
	reply, err := e.next.Generate(ctx, request, func(delta model.Delta) {
		written += len(delta.Text)
		emit(delta)
	})
	switch {
	case err == nil && reply.Usage == model.Usage{}:
		reply.Usage = model.Estimate(request, written)
	case err != nil && written > 0:
		// The provider charges for it, and otherwise stopping an answer at its last word would be free.
		counting, cancel := context.WithTimeout(context.WithoutCancel(ctx), journalTimeout)
		defer cancel()
		if err := e.claim.CountUnfinished(counting, e.choices[0].ID, model.Estimate(request, written)); err != nil {
			e.log.WarnContext(ctx, "an unfinished model call could not be counted", "error", err)
		}
	}
	return reply, err
}

// asFailure makes a refusal the end of the run. Any other error is Warren's own.
func asFailure(err error) error {
	if refusal, ok := fault.As(err); ok && refusal.Kind != fault.Unavailable {
		return &journal.Failure{Reason: refusal.Reason, Message: refusal.Message}
	}
	return err
}
