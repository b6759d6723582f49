package runner

import (
	"context"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
)

func (s *service) ListSandboxServices(ctx context.Context, _ *warrenv1.ListSandboxServicesRequest) (*warrenv1.ListSandboxServicesResponse, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	replicas, err := s.sandboxes.Survey(ctx, admin)
	var response warrenv1.ListSandboxServicesResponse
	for _, replica := range replicas {
		response.Services = append(response.Services, &warrenv1.SandboxServiceStatus{
			Address: replica.Address, Reachable: replica.Reachable, Driver: replica.Driver, Ready: replica.Ready, Reason: replica.Reason, Fix: replica.Fix,
			Sandboxes: int32(replica.Sandboxes), MaxSandboxes: int32(replica.MaxSandboxes),
		})
	}
	return &response, err
}
