package runner

import (
	"context"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/conversation"
	"warren/pkg/model/provider"
	"warren/pkg/profile"
	"warren/pkg/run"
	"warren/services/runner/internal/driver"
	"warren/services/runner/internal/indexes"
	"warren/services/runner/internal/scheduler"
	"warren/services/runner/internal/shell"
	"warren/services/runner/internal/sketch"
)

type service struct {
	runnerv1.UnimplementedRunnerServiceServer
	scheduler     *scheduler.Scheduler
	indexes       *indexes.Cache
	conversations *conversation.Store
	sketcher      *sketch.Sketcher
	sandboxes     *shell.Pool
	*driver.Driver
}

// OfferRun needs no access check: a sweep would claim the same run, which then
// acts for the user in its own row.
func (s *service) OfferRun(ctx context.Context, request *runnerv1.OfferRunRequest) (*runnerv1.OfferRunResponse, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	return &runnerv1.OfferRunResponse{Accepted: s.scheduler.Offer(run.Candidate{RunID: request.GetRunId(), UserID: actor.ID})}, nil
}

func (s *service) TestModel(ctx context.Context, request *warrenv1.TestModelRequest) (*warrenv1.ModelTest, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	config, err := s.Profiles.Complete(ctx, admin, profile.DraftOf(request.GetModelId(), request.GetConfig(), request.ApiKey))
	if err != nil {
		return nil, err
	}
	finding := provider.Probe(ctx, config, s.Client)
	return &warrenv1.ModelTest{Ok: finding.OK, Problem: finding.Problem, ContextWindow: int32(finding.ContextWindow), Dimensions: int32(finding.Dimensions)}, nil
}
