package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/policy"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/agent"
)

type agentService struct {
	warrenv1.UnimplementedAgentServiceServer
	*Backend
}

func (s agentService) CreateAgent(ctx context.Context, request *warrenv1.CreateAgentRequest) (*warrenv1.Agent, error) {
	plan := agent.Plan{
		Name: request.GetName(), Description: request.GetDescription(), Instructions: request.GetInstructions(),
		Settings: settingsOf(request.GetSettings()), Abilities: convert(request.GetAbilities(), abilityOf),
		Permissions: agent.Permissions{Mode: request.GetPermissionMode(), Rules: convert(request.GetRules(), ruleOf)},
	}
	if request.GetTemplate() != "" {
		var err error
		if plan.Template, err = s.Templates.Find(ctx, request.GetTemplate(), request.GetLanguage()); err != nil {
			return nil, err
		}
	}
	created, err := s.Agents.Create(ctx, plan)
	return agentMessage(created), err
}

func (s agentService) ListAgents(ctx context.Context, request *warrenv1.ListAgentsRequest) (*warrenv1.ListAgentsResponse, error) {
	list := func(before string, most int) ([]agent.Agent, error) {
		return s.Agents.List(ctx, agent.Filter{Query: request.GetQuery(), Owner: request.GetOwner()}, before, most)
	}
	found, next, err := paginate(request, list, func(last, _ agent.Agent) string { return last.ID })
	return &warrenv1.ListAgentsResponse{Agents: convert(found, agentMessage), NextPageToken: next}, err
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
	change := agent.Change{Name: request.Name, Description: request.Description, ETag: request.GetEtag()}
	if request.GetSettings() != nil {
		change.Settings = new(settingsOf(request.GetSettings()))
	}
	if permissions := request.GetPermissions(); permissions != nil {
		change.Permissions = &agent.Permissions{Mode: permissions.GetMode(), Rules: convert(permissions.GetRules(), ruleOf)}
	}
	updated, err := s.Agents.Update(ctx, proof, change)
	return agentMessage(updated), err
}

func (s agentService) ForkAgent(ctx context.Context, request *warrenv1.ForkAgentRequest) (*warrenv1.Agent, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Fork)
	if err != nil {
		return nil, err
	}
	fork, err := s.Agents.Fork(ctx, proof, request.GetName())
	return agentMessage(fork), err
}

func (s agentService) TransferAgent(ctx context.Context, request *warrenv1.TransferAgentRequest) (*warrenv1.Agent, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Own)
	if err != nil {
		return nil, err
	}
	given, err := s.Agents.Transfer(ctx, proof, request.GetUserId())
	return agentMessage(given), err
}

func (s agentService) DeleteAgent(ctx context.Context, request *warrenv1.DeleteAgentRequest) (*emptypb.Empty, error) {
	proof, err := s.Access.Agent(ctx, request.GetAgentId(), access.Own)
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Agents.Delete(ctx, proof)
}

func (s agentService) ListBin(ctx context.Context, request *warrenv1.ListBinRequest) (*warrenv1.ListBinResponse, error) {
	list := func(before string, most int) ([]agent.Agent, error) {
		return s.Agents.Bin(ctx, before, most)
	}
	found, next, err := paginate(request, list, func(last, _ agent.Agent) string { return last.ID })
	return &warrenv1.ListBinResponse{Agents: convert(found, agentMessage), NextPageToken: next}, err
}

func (s agentService) RestoreAgent(ctx context.Context, request *warrenv1.RestoreAgentRequest) (*warrenv1.Agent, error) {
	binned, err := s.Access.Binned(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	restored, err := s.Agents.Restore(ctx, binned)
	return agentMessage(restored), err
}

func (s agentService) PurgeAgent(ctx context.Context, request *warrenv1.PurgeAgentRequest) (*emptypb.Empty, error) {
	binned, err := s.Access.Binned(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Leaving.Purge(ctx, binned)
}

func settingsOf(message *warrenv1.AgentSettings) workspace.Settings {
	return workspace.Settings{
		ModelID: message.GetModelId(), MaxSteps: int(message.GetMaxSteps()), MaxMinutes: int(message.GetMaxMinutes()), SandboxScope: message.GetSandboxScope(),
		SandboxImage:   message.GetSandboxImage(),
		StarterPrompts: message.GetStarterPrompts(),
		OpenCitations:  message.GetOpenCitations(),
		Learning:       learningOf(message.GetLearning()),
	}
}

func agentMessage(from agent.Agent) *warrenv1.Agent {
	message := &warrenv1.Agent{
		Id: from.ID, Name: from.Name, Description: from.Description, Level: from.Level.String(), OwnerId: from.OwnerID, OwnerName: from.OwnerName,
		PublishedVersion: int32(from.Version), UnpublishedChanges: from.Unpublished, Etag: from.ETag,
		CreatedAt: timestamp(from.Created), PurgeAt: timestamp(from.Purge), StarterPrompts: from.StarterPrompts,
	}
	if chosen := from.Settings; chosen != nil {
		message.Settings = &warrenv1.AgentSettings{
			ModelId: chosen.ModelID, MaxSteps: int32(chosen.MaxSteps), MaxMinutes: int32(chosen.MaxMinutes), SandboxScope: chosen.SandboxScope,
			SandboxImage:   chosen.SandboxImage,
			StarterPrompts: chosen.StarterPrompts,
			OpenCitations:  chosen.OpenCitations,
			Learning:       learningMessage(chosen.Learning),
		}
		own := chosen.Permissions.Policy()
		message.Permissions = &warrenv1.AgentPermissions{Mode: string(own.Mode), Rules: convert(own.Rules, policy.RuleMessage)}
	}
	return message
}
