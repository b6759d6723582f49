package driver

import (
	"context"
	"errors"
	"net/http"
	"time"

	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/run"
)

// connect returns the first model, falling back on the rest. When they are down
// or have no room, it fails with a [*run.Wait].
func connect(claim *run.Claim, configs []provider.Config, client *http.Client) (model.Model, error) {
	var chain model.Model
	for _, config := range configs {
		one, err := provider.New(config, client)
		if err != nil {
			return nil, &journal.Failure{Reason: "model_rejected", Message: err.Error()}
		}
		// One gate is asked first on every step, so its breaker also keeps a run on its fallback.
		var next model.Model = gated{claim: claim, gate: run.Gate{ModelID: config.ID, MaxRuns: config.MaxRuns}, next: model.Retrying(one)}
		if chain != nil {
			next = model.WithFallback(chain, next)
		}
		chain = next
	}
	return waiting{gate: configs[0].ID, next: chain}, nil
}

// gated is a model behind its concurrency limit and its breaker.
type gated struct {
	claim *run.Claim
	gate  run.Gate
	next  model.Model
}

func (g gated) Generate(ctx context.Context, request model.Request, emit func(model.Delta)) (model.Reply, error) {
	entry, err := g.claim.Enter(ctx, g.gate)
	switch {
	case err != nil:
		return model.Reply{}, err
	case !entry.Admitted && entry.Down != "":
		return model.Reply{}, &model.Error{Kind: model.Unavailable, Down: true, Message: entry.Down, RetryAfter: entry.Closed}
	case !entry.Admitted:
		return model.Reply{}, &run.Wait{Gate: g.gate.ModelID}
	}

	// A probe lets the others in at its first token, not at the end of its answer.
	probing := entry.Down != ""
	recovered := func() {
		// If this fails the breaker stays open, and the next probe closes it.
		probing = probing && g.claim.Recovered(ctx, g.gate) != nil
	}
	reply, err := g.next.Generate(ctx, request, func(delta model.Delta) {
		recovered()
		emit(delta)
	})
	failure, _ := errors.AsType[*model.Error](err)
	if failure == nil || !failure.Down {
		recovered()
		return reply, err
	}
	closed, err := g.claim.Trip(ctx, g.gate, failure.Message, failure.RetryAfter)
	if err != nil {
		return model.Reply{}, err
	}
	failure.RetryAfter = max(failure.RetryAfter, closed)
	return model.Reply{}, failure
}

// waiting turns an outage, which the harness would fail a run for, into a wait.
type waiting struct {
	gate string
	next model.Model
}

func (w waiting) Generate(ctx context.Context, request model.Request, emit func(model.Delta)) (model.Reply, error) {
	reply, err := w.next.Generate(ctx, request, emit)
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Down {
		emit(model.Delta{Kind: model.DeltaReset})
		return reply, &run.Wait{
			Gate: w.gate, Delay: max(failure.RetryAfter, time.Second),
			Outage: &journal.Failure{Reason: "model_unavailable", Message: failure.Message},
		}
	}
	return reply, err
}
