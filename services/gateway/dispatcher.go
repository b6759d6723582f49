package gateway

import (
	"context"
	"log/slog"
	"time"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
)

// offerTimeout is the interval of the runners' sweep, after which an offer saves nothing.
const offerTimeout = time.Second

// dispatcher is the fast path from a message to a runner.
type dispatcher struct {
	runners runnerv1.RunnerServiceClient
	log     *slog.Logger
}

// Offer does not wait, so that a runner in trouble never delays a sender's answer.
func (d dispatcher) Offer(ctx context.Context, _ access.Agent, runID string) {
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), offerTimeout)
		defer cancel()
		if _, err := d.runners.OfferRun(ctx, &runnerv1.OfferRunRequest{RunId: runID}); err != nil {
			d.log.Warn("no runner took the offer, so the run waits for a sweep", "run", runID, "error", err)
		}
	}()
}
