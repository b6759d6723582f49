package driver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/pkg/telemetry/genai"
)

// connect returns the first model, falling back on the rest. When they are down
// or have no room, it fails with a [*run.Wait].
func connect(claim *run.Claim, choices []profile.Choice, client *http.Client) (model.Model, error) {
	var chain model.Model
	for _, choice := range choices {
		one, err := provider.New(choice.Config, client)
		if err != nil {
			return nil, &journal.Failure{Reason: "model_rejected", Message: err.Error()}
		}
		// Every step starts with the first model, whose open breaker sends it on to the fallback without a request.
		var next model.Model = gated{claim: claim, gate: gateOf(claim, choice), next: genai.Model(choice.Config, model.Retrying(one))}
		if chain != nil {
			next = model.WithFallback(chain, next)
		}
		chain = next
	}
	gates := run.Wait{Gate: gateOf(claim, choices[0]).ModelID}
	if len(choices) > 1 {
		gates.Fallback = gateOf(claim, choices[1]).ModelID
	}
	return waiting{gates: gates, next: chain}, nil
}

// gateOf keeps the rate limit of one user's key from stopping everyone else.
func gateOf(claim *run.Claim, choice profile.Choice) run.Gate {
	gate := run.Gate{ModelID: choice.ID, MaxRuns: choice.MaxRuns}
	if choice.OwnKey {
		gate.ModelID += "/" + claim.Sender.ID
	}
	return gate
}

// noRoomDelay keeps a run that is ready at one gate, and refused at the next, from being claimed over and over.
const noRoomDelay = 100 * time.Millisecond

var errNoRoom = errors.New("the model has no room for another run")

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
		return model.Reply{}, errNoRoom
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
	closed, err := g.claim.Trip(ctx, g.gate, sharedCause(failure), failure.RetryAfter)
	if err != nil {
		return model.Reply{}, err
	}
	failure.RetryAfter = max(failure.RetryAfter, closed)
	return model.Reply{}, failure
}

// sharedCause is what other people's runs are told. A provider's own words may quote the request.
func sharedCause(failure *model.Error) string {
	if failure.Status == 0 {
		return "the model's provider is not answering"
	}
	return fmt.Sprintf("the model's provider is answering HTTP %d", failure.Status)
}

// waiting turns a full gate, and an outage that the harness would fail a run for, into a wait.
type waiting struct {
	gates run.Wait
	next  model.Model
}

func (w waiting) Generate(ctx context.Context, request model.Request, emit func(model.Delta)) (model.Reply, error) {
	reply, err := w.next.Generate(ctx, request, emit)
	wait := w.gates
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Down {
		emit(model.Delta{Kind: model.DeltaReset})
		wait.Delay, wait.Outage = max(failure.RetryAfter, time.Second), &journal.Failure{Reason: "model_unavailable", Message: failure.Message}
	} else if errors.Is(err, errNoRoom) {
		wait.Delay = noRoomDelay
	} else {
		return reply, err
	}
	return reply, &wait
}
