package runner

import (
	"context"
	"net/http"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/model/provider"
	"warren/pkg/profile"
	"warren/services/runner/internal/scheduler"
)

type service struct {
	runnerv1.UnimplementedRunnerServiceServer
	scheduler *scheduler.Scheduler
	profiles  *profile.Catalog
	client    *http.Client
}

// OfferRun needs no access check: a sweep would claim the same run, which then
// acts for the user in its own row.
func (s *service) OfferRun(_ context.Context, request *runnerv1.OfferRunRequest) (*runnerv1.OfferRunResponse, error) {
	s.scheduler.Offer(request.GetRunId())
	return &runnerv1.OfferRunResponse{}, nil
}

func (s *service) TestModel(ctx context.Context, request *warrenv1.TestModelRequest) (*warrenv1.ModelTest, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	config, err := s.profiles.Complete(ctx, admin, profile.DraftOf(request.GetModelId(), request.GetConfig(), request.ApiKey))
	if err != nil {
		return nil, err
	}
	finding := provider.Probe(ctx, config, s.client)
	return &warrenv1.ModelTest{Ok: finding.OK, Problem: finding.Problem, ContextWindow: int32(finding.ContextWindow)}, nil
}
