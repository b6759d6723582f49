package run

import (
	"context"
	"log/slog"
	"time"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	"warren/pkg/bus"
	"warren/pkg/rpc"
)

// offerTimeout is half the interval of the runners' sweep, after which an offer saves little.
const offerTimeout = 500 * time.Millisecond

// Dispatcher is the fast path from a message to a runner. It prefers the same
// runner for the same workspace, which only keeps that runner's cache warm.
type Dispatcher struct {
	Runners runnerv1.RunnerServiceClient
	Bus     *bus.Bus
	Log     *slog.Logger
}

// Offer does not wait, so that a runner in trouble never delays a sender's answer.
func (d Dispatcher) Offer(ctx context.Context, agent access.Agent, runID string) {
	go func() {
		ctx, cancel := context.WithTimeout(rpc.Route(context.WithoutCancel(ctx), agent.Principal()+"/"+agent.ID()), offerTimeout)
		defer cancel()
		answer, err := d.Runners.OfferRun(ctx, &runnerv1.OfferRunRequest{RunId: runID})
		if err != nil {
			d.Log.Warn("a run could not be offered, and is left to the runners' sweep", "run", runID, "error", err)
		}
		if !answer.GetAccepted() {
			d.Bus.Wake()
		}
	}()
}
