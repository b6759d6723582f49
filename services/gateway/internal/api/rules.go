package api

import (
	"context"

	"google.golang.org/protobuf/types/known/emptypb"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/fault"
	"warren/pkg/permission"
	"warren/pkg/policy"
)

type ruleService struct {
	warrenv1.UnimplementedRuleServiceServer
	*Backend
}

func (s ruleService) CreateRule(ctx context.Context, request *warrenv1.CreateRuleRequest) (*warrenv1.Rule, error) {
	scope, err := s.scope(ctx, request.GetScope(), request.GetAgentId())
	if err != nil {
		return nil, err
	}
	rule := permission.Rule{Tool: request.GetTool(), Pattern: request.GetPattern(), Behavior: permission.Behavior(request.GetBehavior())}
	added, err := s.Policies.AddRule(ctx, scope, rule)
	return ruleMessage(added), err
}

func (s ruleService) ListRules(ctx context.Context, request *warrenv1.ListRulesRequest) (*warrenv1.ListRulesResponse, error) {
	scope, err := s.scope(ctx, request.GetScope(), "")
	if err != nil {
		return nil, err
	}
	rules, err := s.Policies.Rules(ctx, scope)
	return &warrenv1.ListRulesResponse{Rules: convert(rules, ruleMessage)}, err
}

func (s ruleService) DeleteRule(ctx context.Context, request *warrenv1.DeleteRuleRequest) (*emptypb.Empty, error) {
	scope, err := s.scope(ctx, request.GetScope(), "")
	if err != nil {
		return nil, err
	}
	return &emptypb.Empty{}, s.Policies.DeleteRule(ctx, scope, request.GetRuleId())
}

func (s ruleService) scope(ctx context.Context, name, agentID string) (policy.Scope, error) {
	switch {
	case name == "me" && agentID != "":
		proof, err := s.Access.Agent(ctx, agentID, access.Use)
		return policy.OfWorkspace(proof), err
	case agentID != "":
		return policy.Scope{}, fault.New(fault.Invalid, "invalid_field", "only a rule in the scope me can be limited to an agent")
	case name == "me":
		actor, err := access.Caller(ctx)
		return policy.OfUser(actor), err
	case name == "organisation":
		return policy.OfOrganisation(), nil
	}
	if proof, err := s.Access.Schedule(ctx, name, access.Use); !fault.Is(err, fault.NotFound) {
		return policy.OfSchedule(proof.ID()), err
	}
	proof, err := s.Access.Conversation(ctx, name, access.Use)
	return policy.OfConversation(proof), err
}

func ruleMessage(from policy.Rule) *warrenv1.Rule {
	message := policy.RuleMessage(from.Rule)
	message.AgentId, message.AgentName = from.AgentID, from.AgentName
	return message
}

func ruleOf(message *warrenv1.Rule) permission.Rule {
	return permission.Rule{Tool: message.GetTool(), Pattern: message.GetPattern(), Behavior: permission.Behavior(message.GetBehavior())}
}
