package api

import (
	"context"
	"slices"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	"warren/pkg/agentfile"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/rpc"
	"warren/pkg/usage"
	"warren/services/gateway/internal/builder"
)

type builderService struct {
	warrenv1.UnimplementedBuilderServiceServer
	*Backend
}

// SketchAgent sends all of one user's to one runner, which makes one at a time.
func (s builderService) SketchAgent(ctx context.Context, request *warrenv1.SketchAgentRequest) (*warrenv1.Sketch, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	if err := usage.CountMessage(ctx, s.Meter.Store.Read(), s.Counter, usage.Payer{UserID: actor.ID}); err != nil {
		return nil, err
	}
	return s.Runners.SketchAgent(rpc.Route(ctx, actor.ID), request)
}

func (s builderService) form(ctx context.Context, agentID string) (builder.Form, error) {
	files, err := s.workspace(ctx, agentID, access.Edit)
	return builder.Form{Files: files}, err
}

func (s builderService) ListAbilities(ctx context.Context, request *warrenv1.ListAbilitiesRequest) (*warrenv1.ListAbilitiesResponse, error) {
	form, err := s.form(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	all, err := agentfile.ReadAbilities(ctx, form.Files)
	return &warrenv1.ListAbilitiesResponse{Abilities: convert(all, func(one agentfile.Listed) *warrenv1.Ability {
		return &warrenv1.Ability{
			Kind: one.Kind, Name: one.Name, Description: one.Description, Problem: one.Problem, Path: one.File.Path, Mount: one.File.Mount, Enabled: !one.Off,
		}
	})}, err
}

func (s builderService) CreateAbility(ctx context.Context, request *warrenv1.CreateAbilityRequest) (*emptypb.Empty, error) {
	form, err := s.form(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, form.AddAbility(ctx, abilityOf(request.GetAbility()))
}

func (s builderService) GetAbilityText(ctx context.Context, request *warrenv1.GetAbilityTextRequest) (*warrenv1.AbilityText, error) {
	form, err := s.form(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	found, err := agentfile.FindAbility(ctx, form.Files, request.GetPath())
	return &warrenv1.AbilityText{Description: found.Description, Instructions: found.Body, Version: found.File.Version}, err
}

func (s builderService) UpdateAbilityText(ctx context.Context, request *warrenv1.UpdateAbilityTextRequest) (*emptypb.Empty, error) {
	form, err := s.form(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, form.RewordAbility(ctx, request.GetPath(), request.GetVersion(), request.GetDescription(), request.GetInstructions())
}

func (s builderService) SwitchAbility(ctx context.Context, request *warrenv1.SwitchAbilityRequest) (*emptypb.Empty, error) {
	form, err := s.form(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, form.SwitchAbility(ctx, request.GetPath(), request.GetEnabled())
}

func (s builderService) ListBuiltInTools(ctx context.Context, request *warrenv1.ListBuiltInToolsRequest) (*warrenv1.ListBuiltInToolsResponse, error) {
	form, names, err := s.toolForm(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	enabled, err := form.EnabledTools(ctx, names)
	return &warrenv1.ListBuiltInToolsResponse{Tools: convert(names, func(name string) *warrenv1.BuiltInTool {
		return &warrenv1.BuiltInTool{Name: name, Enabled: slices.Contains(enabled, name)}
	})}, err
}

func (s builderService) SwitchBuiltInTools(ctx context.Context, request *warrenv1.SwitchBuiltInToolsRequest) (*emptypb.Empty, error) {
	form, names, err := s.toolForm(ctx, request.GetAgentId())
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, form.SwitchTools(ctx, names, request.GetNames(), request.GetEnabled())
}

// toolForm also returns the names of the built-in tools.
func (s builderService) toolForm(ctx context.Context, agentID string) (builder.Form, []string, error) {
	form, err := s.form(ctx, agentID)
	if err != nil {
		return form, nil, err
	}
	names, err := s.BuiltInTools(ctx)
	return form, names, err
}

// BuiltInTools returns their names, which only a runner knows.
func (b *Backend) BuiltInTools(ctx context.Context) ([]string, error) {
	listed, err := b.Runners.ListTools(ctx, &warrenv1.ListToolsRequest{})
	return builder.KnownTools(convert(listed.GetTools(), (*warrenv1.Tool).GetName)), err
}

func abilityOf(message *warrenv1.NewAbility) agentfile.Ability {
	return agentfile.Ability{Kind: message.GetKind(), Name: message.GetName(), Description: message.GetDescription(), Instructions: message.GetInstructions()}
}
