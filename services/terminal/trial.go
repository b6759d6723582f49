package terminal

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"google.golang.org/protobuf/proto"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/id"
	"warren/services/terminal/internal/checkreport"
)

// trialGrace is how long there is to stop a trial, once the command has given up on it.
const trialGrace = 30 * time.Second

// conduct starts a trial and sees it to its end. If it can't, it cancels the trial, so that nothing more is spent.
func conduct(ctx context.Context, api client.Client, agent *warrenv1.Agent, plan *warrenv1.TrialPlan) (trial *warrenv1.Trial, _ error) {
	// A request that was broken off might still start a trial, which nobody could then stop.
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(trialGrace, cancel) })()
	trial, err := askForTrial(lingering, api, http.MethodPost, pathOf(agent, "/trials"), plan, "Idempotency-Key", id.New())
	if err != nil {
		return nil, err
	}
	path := "/trials/" + trial.GetId()
	for told := int32(0); trial.GetEndedAt() == nil; {
		if counts := trial.GetCounts(); counts.GetPending() != told && counts.GetPending() > 0 {
			told = counts.GetPending()
			tell("Waiting for %d of %d runs.", told, counts.GetAttempts())
		}
		later, err := askForTrial(ctx, api, http.MethodGet, path+"?wait=true", nil)
		if err != nil {
			stopped, stopErr := askForTrial(lingering, api, http.MethodPost, path+"/cancel", nil)
			if stopErr != nil {
				return trial, fmt.Errorf("trial %s may be going on, since it could not be cancelled: %w", trial.GetId(), stopErr)
			}
			return stopped, fmt.Errorf("the trial was cancelled (%w)", cmp.Or(context.Cause(ctx), err))
		}
		trial = later
	}
	return trial, nil
}

// addFailedSteps fetches what the agent did in each check that failed.
func addFailedSteps(ctx context.Context, api client.Client, trial *warrenv1.Trial) error {
	for i, c := range trial.GetChecks() {
		if !checkreport.Failed(c) {
			continue
		}
		detailed, err := askForTrial(ctx, api, http.MethodGet, "/trials/"+trial.GetId()+"?stepsOf="+url.QueryEscape(c.GetPath()), nil)
		if err != nil {
			return err
		}
		if checks := detailed.GetChecks(); i < len(checks) {
			trial.Checks[i] = checks[i]
		}
	}
	return nil
}

// askForTrial makes a request that is safe to repeat, and whose answer is a trial.
func askForTrial(ctx context.Context, api client.Client, method, path string, request proto.Message, headers ...string) (*warrenv1.Trial, error) {
	var trial warrenv1.Trial
	return &trial, client.Retry(ctx, func(ctx context.Context) error { return api.Call(ctx, method, path, request, &trial, headers...) })
}
