package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/channel"
	"warren/pkg/job"
	"warren/pkg/rpc"
	"warren/pkg/run"
	"warren/pkg/version"
)

type systemService struct {
	warrenv1.UnimplementedSystemServiceServer
	*Backend
}

func (s systemService) GetSystem(ctx context.Context, _ *warrenv1.GetSystemRequest) (*warrenv1.System, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	runners, lines, err := s.Queue.Overview(ctx, admin)
	if err != nil {
		return nil, err
	}
	backlogs, err := s.Channels.Backlogs(ctx, admin)
	if err != nil {
		return nil, err
	}
	failed, count, err := s.FailedJobs.List(ctx, admin)
	return &warrenv1.System{
		Version: version.String(), Runners: convert(runners, runnerMessage), Queues: convert(lines, queueMessage),
		FailedJobs: convert(failed, failedJobMessage), FailedJobCount: int32(count), ChatQueues: convert(backlogs, chatQueueMessage),
	}, err
}

func (s systemService) ListSandboxServices(ctx context.Context, request *warrenv1.ListSandboxServicesRequest) (*warrenv1.ListSandboxServicesResponse, error) {
	if _, err := access.AsAdmin(ctx); err != nil {
		return nil, err
	}
	return s.Runners.ListSandboxServices(rpc.Route(ctx, "sandboxes"), request)
}

func (s systemService) RetryJob(ctx context.Context, request *warrenv1.RetryJobRequest) (*emptypb.Empty, error) {
	admin, err := access.AsAdmin(ctx)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.FailedJobs.Retry(ctx, admin, request.GetJobId())
}

func runnerMessage(from run.Runner) *warrenv1.RunnerStatus {
	return &warrenv1.RunnerStatus{
		Id: from.ID, Host: from.Host, Version: from.Version, StartedAt: timestamp(from.Started),
		Alive: from.Alive, Runs: int32(from.Runs), MaxRuns: int32(from.MaxRuns),
	}
}

func queueMessage(from run.Line) *warrenv1.RunQueue {
	return &warrenv1.RunQueue{State: from.State, Runs: int32(from.Runs), OldestSeconds: int32(from.Oldest.Seconds())}
}

func chatQueueMessage(from channel.Backlog) *warrenv1.ChatQueue {
	return &warrenv1.ChatQueue{Box: from.Box, Messages: int32(from.Messages), OldestSeconds: int32(from.Oldest.Seconds())}
}

func failedJobMessage(from job.Failure) *warrenv1.FailedJob {
	return &warrenv1.FailedJob{
		Id: from.ID, Kind: string(from.Kind), Name: from.Name, UserId: from.UserID, AgentId: from.AgentID,
		Cause: from.Cause, Failures: int32(from.Count), FailedAt: timestamp(from.At), Retriable: from.Retriable(), Retrying: from.Retrying,
	}
}
