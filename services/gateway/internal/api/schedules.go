package api

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/channel"
	"warren/pkg/schedule"
)

type scheduleService struct {
	warrenv1.UnimplementedScheduleServiceServer
	*Backend
}

func (s scheduleService) CreateSchedule(ctx context.Context, request *warrenv1.CreateScheduleRequest) (*warrenv1.Schedule, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	created, err := s.Schedules.Create(ctx, agent, scheduleConfig(request.GetConfig()))
	return scheduleMessage(created), err
}

func (s scheduleService) ListSchedules(ctx context.Context, request *warrenv1.ListSchedulesRequest) (*warrenv1.ListSchedulesResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Keep)
	if err != nil {
		return nil, err
	}
	found, err := s.Schedules.List(ctx, agent)
	return &warrenv1.ListSchedulesResponse{Schedules: convert(found, scheduleMessage)}, err
}

func (s scheduleService) ListBoundChats(ctx context.Context, request *warrenv1.ListBoundChatsRequest) (*warrenv1.ListBoundChatsResponse, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	bindings, err := s.Channels.Bindings(ctx, agent)
	return &warrenv1.ListBoundChatsResponse{Chats: convert(bindings, func(from channel.Binding) *warrenv1.BoundChat {
		return &warrenv1.BoundChat{ChannelId: from.ChannelID, ChannelName: from.ChannelName, Address: from.Address, Host: from.Host}
	})}, err
}

func (scheduleService) PreviewSchedule(_ context.Context, request *warrenv1.PreviewScheduleRequest) (*warrenv1.PreviewScheduleResponse, error) {
	times, err := schedule.Timing{Cron: request.GetCron(), At: request.GetAt(), Zone: request.GetTimeZone()}.Preview(time.Now())
	return &warrenv1.PreviewScheduleResponse{NextTimes: convert(times, timestamp)}, err
}

func (s scheduleService) UpdateSchedule(ctx context.Context, request *warrenv1.UpdateScheduleRequest) (*warrenv1.Schedule, error) {
	proof, err := s.Access.Schedule(ctx, request.GetScheduleId(), access.Use)
	if err != nil {
		return nil, err
	}
	updated, err := s.Schedules.Update(ctx, proof, scheduleConfig(request.GetConfig()))
	return scheduleMessage(updated), err
}

func (s scheduleService) PauseSchedule(ctx context.Context, request *warrenv1.PauseScheduleRequest) (*warrenv1.Schedule, error) {
	proof, err := s.Access.Schedule(ctx, request.GetScheduleId(), access.Keep)
	if err != nil {
		return nil, err
	}
	paused, err := s.Schedules.Pause(ctx, proof)
	return scheduleMessage(paused), err
}

func (s scheduleService) ResumeSchedule(ctx context.Context, request *warrenv1.ResumeScheduleRequest) (*warrenv1.Schedule, error) {
	proof, err := s.Access.Schedule(ctx, request.GetScheduleId(), access.Use)
	if err != nil {
		return nil, err
	}
	resumed, err := s.Schedules.Resume(ctx, proof)
	return scheduleMessage(resumed), err
}

func (s scheduleService) RunSchedule(ctx context.Context, request *warrenv1.RunScheduleRequest) (*warrenv1.RunScheduleResponse, error) {
	proof, err := s.Access.Schedule(ctx, request.GetScheduleId(), access.Use)
	if err == nil {
		err = s.Queue.Admit(ctx, proof.Agent())
	}
	if err != nil {
		return nil, err
	}
	runID, err := s.Schedules.RunNow(ctx, proof)
	return &warrenv1.RunScheduleResponse{RunId: runID}, err
}

func (s scheduleService) ListFirings(ctx context.Context, request *warrenv1.ListFiringsRequest) (*warrenv1.ListFiringsResponse, error) {
	proof, err := s.Access.Schedule(ctx, request.GetScheduleId(), access.Keep)
	if err != nil {
		return nil, err
	}
	firings, err := s.Schedules.History(ctx, proof)
	return &warrenv1.ListFiringsResponse{Firings: convert(firings, firingMessage)}, err
}

func (s scheduleService) DeleteSchedule(ctx context.Context, request *warrenv1.DeleteScheduleRequest) (*emptypb.Empty, error) {
	proof, err := s.Access.Schedule(ctx, request.GetScheduleId(), access.Keep)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Schedules.Delete(ctx, proof)
}

func scheduleConfig(from *warrenv1.ScheduleConfig) schedule.Config {
	return schedule.Config{
		Name: from.GetName(), Prompt: from.GetPrompt(), ChannelID: from.GetChannelId(), Address: from.GetAddress(),
		Timing: schedule.Timing{Cron: from.GetCron(), At: from.GetAt(), Zone: from.GetTimeZone()},
	}
}

func scheduleMessage(from schedule.Schedule) *warrenv1.Schedule {
	return &warrenv1.Schedule{
		Id: from.ID, State: from.State(), PausedFor: from.PausedFor, NextTimes: convert(from.Next, timestamp), ChannelName: from.ChannelName, AskedInChat: from.AskedInChat,
		Config: &warrenv1.ScheduleConfig{
			Name: from.Name, Prompt: from.Prompt, Cron: from.Cron, At: from.At, TimeZone: from.Zone, ChannelId: from.ChannelID, Address: from.Address,
		},
	}
}

func firingMessage(from schedule.Firing) *warrenv1.Firing {
	return &warrenv1.Firing{
		Id: from.ID, DueAt: timestamp(from.Due), Manual: from.Manual, Status: from.Status, FailureReason: from.FailureReason,
		ConversationId: from.ConversationID, RunId: from.RunID, DeniedCalls: int32(from.DeniedCalls),
	}
}
