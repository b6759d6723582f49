package runner

import (
	"context"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/policy"
	"warren/pkg/workspace"
	"warren/services/runner/internal/toolbox"
)

func (s *service) ListTools(ctx context.Context, _ *warrenv1.ListToolsRequest) (*warrenv1.ListToolsResponse, error) {
	tools, status, err := s.Toolbox.Tools(ctx, toolbox.Use{})
	response := &warrenv1.ListToolsResponse{Sandbox: &warrenv1.SandboxStatus{Ready: status.Ready, Starting: status.Starting, Driver: status.Driver, Images: status.Images}}
	if access.Anyone(ctx).Admin {
		response.Sandbox.Reason, response.Sandbox.Fix = status.Reason, status.Fix
	}
	for _, spec := range tools.Specs() {
		response.Tools = append(response.Tools, &warrenv1.Tool{Name: spec.Name, Description: spec.Description, Schema: string(spec.Schema)})
	}
	return response, err
}

func (s *service) CheckCall(ctx context.Context, request *warrenv1.CheckCallRequest) (*warrenv1.CheckCallResponse, error) {
	use, err := s.use(ctx, request)
	if err != nil {
		return nil, err
	}
	tools, _, err := s.Toolbox.Tools(ctx, use)
	if err != nil {
		return nil, err
	}
	invocation, err := tools.Prepare(model.Call{Tool: request.GetTool(), Arguments: request.GetArguments()})
	if err != nil {
		return nil, err
	}
	call, err := invocation.Call(ctx, use.Files)
	if err != nil {
		return nil, err
	}
	rules, err := s.Toolbox.Gate(use).Policy(ctx)
	if err != nil {
		return nil, err
	}
	judged := rules.Judge(call)
	decision := journal.DecisionOf(call.Tool, judged)
	if conversation.Conceals(use.Agent.Level()) {
		decision = decision.Concealed()
	}
	response := &warrenv1.CheckCallResponse{Decision: policy.DecisionMessage(decision), Risk: judged.Risk}
	for _, rule := range judged.Always {
		response.Always = append(response.Always, policy.RuleMessage(rule))
	}
	return response, nil
}

// use is what a run of the caller's would have, if it began now.
func (s *service) use(ctx context.Context, request *warrenv1.CheckCallRequest) (use toolbox.Use, err error) {
	if use.Agent, err = s.Access.Agent(ctx, request.GetAgentId(), access.Use); err != nil {
		return use, err
	}
	if use.ConversationID = request.GetConversationId(); use.ConversationID != "" {
		if _, err := s.Access.Conversation(ctx, use.ConversationID, access.Use); err != nil {
			return use, err
		}
	}
	return s.defined(ctx, use)
}

// defined adds what the agent's definition says now.
func (s *service) defined(ctx context.Context, use toolbox.Use) (_ toolbox.Use, err error) {
	use.Files = s.Workspaces.OpenForRun(use.Agent, use.Agent.Published())
	if use.Settings, _, err = use.Files.Settings(ctx, workspace.Latest); err != nil {
		return use, err
	}
	use.ToolFile, err = s.Toolbox.ToolFile(ctx, use, workspace.Latest)
	return use, err
}
