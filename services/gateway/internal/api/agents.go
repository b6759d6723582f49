package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/agent"
)

type agentService struct {
	warrenv1.UnimplementedAgentServiceServer
	*Backend
}

func (s agentService) CreateAgent(ctx context.Context, request *warrenv1.CreateAgentRequest) (*warrenv1.Agent, error) {
	created, err := s.Agents.Create(ctx, request.GetName(), request.GetDescription(), request.GetInstructions(), settingsOf(request.GetSettings()))
	return agentMessage(created), err
}

func (s agentService) ListAgents(ctx context.Context, request *warrenv1.ListAgentsRequest) (*warrenv1.ListAgentsResponse, error) {
	agents, next, err := paginate(request,
		func(before string, most int) ([]agent.Agent, error) { return s.Agents.List(ctx, before, most) },
		func(last, _ agent.Agent) string { return last.ID })
	return &warrenv1.ListAgentsResponse{Agents: convert(agents, agentMessage), NextPageToken: next}, err
}

func (s agentService) GetAgent(ctx context.Context, request *warrenv1.GetAgentRequest) (*warrenv1.Agent, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	found, err := s.Agents.Get(ctx, proof)
	return agentMessage(found), err
}

func (s agentService) UpdateAgent(ctx context.Context, request *warrenv1.UpdateAgentRequest) (*warrenv1.Agent, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	change := agent.Change{Name: request.Name, Description: request.Description}
	if request.GetSettings() != nil {
		change.Settings = new(settingsOf(request.GetSettings()))
	}
	updated, err := s.Agents.Update(ctx, proof, change)
	return agentMessage(updated), err
}

func (s agentService) DeleteAgent(ctx context.Context, request *warrenv1.DeleteAgentRequest) (*emptypb.Empty, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Own)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Agents.Delete(ctx, proof)
}

func settingsOf(message *warrenv1.AgentSettings) workspace.Settings {
	return workspace.Settings{ModelID: message.GetModelId(), MaxSteps: int(message.GetMaxSteps()), MaxMinutes: int(message.GetMaxMinutes())}
}

func agentMessage(from agent.Agent) *warrenv1.Agent {
	message := &warrenv1.Agent{Id: from.ID, Name: from.Name, Description: from.Description, CreatedAt: timestamppb.New(from.Created)}
	if settings := from.Settings; settings != nil {
		message.Settings = &warrenv1.AgentSettings{ModelId: settings.ModelID, MaxSteps: int32(settings.MaxSteps), MaxMinutes: int32(settings.MaxMinutes)}
	}
	return message
}
