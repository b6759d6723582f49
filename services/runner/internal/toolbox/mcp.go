package toolbox

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/mcpconfig"
	"warren/pkg/policy"
	"warren/pkg/tool"
	"warren/pkg/toolfile"
	"warren/pkg/workspace"
	"warren/services/runner/internal/mcptool"
	"warren/services/runner/internal/shell"
)

// MCPCaller is who a use's MCP servers are called for.
func (t *Toolbox) MCPCaller(ctx context.Context, use Use) (mcptool.Caller, error) {
	programs := shell.Programs{Pool: t.sandboxes, Policies: t.policies, Agent: use.Agent}
	if len(use.ToolFile.Servers) > 0 {
		setup, err := t.setup(ctx, use)
		if err != nil {
			return mcptool.Caller{}, err
		}
		chosen := policy.SandboxesIn(setup, use.Settings.SandboxScope)
		programs.Mirrors, programs.Image = chosen.Mirrors, t.sandboxes.Status(ctx).ImageFor(use.Settings.SandboxImage)
		// A wider scope is not followed: a program is never shared with another user or agent.
		if chosen.Scope == policy.PerConversation {
			programs.ConversationID = use.ConversationID
		}
	}
	return mcptool.Caller{Agent: use.Agent, Sandbox: mcpSandbox{toolbox: t, programs: programs}}, nil
}

func (t *Toolbox) mcpTools(ctx context.Context, use Use) (tool.Set, error) {
	// Without its files, a use says nothing of which servers the agent has.
	if use.Files == nil {
		return nil, nil
	}
	if use.Check != nil {
		return t.MCP.Listed(ctx, use.Agent, use.ToolFile.Servers, specsOf(use.Check))
	}
	caller, err := t.MCPCaller(ctx, use)
	if err != nil {
		return nil, err
	}
	return t.MCP.Tools(ctx, caller, use.ToolFile.Servers)
}

// mcpSandbox outlives the run that it was made for, so it holds nothing of that.
type mcpSandbox struct {
	toolbox  *Toolbox
	programs shell.Programs
}

func (s mcpSandbox) Place() string { return s.programs.ConversationID + " " + s.programs.Image }

func (s mcpSandbox) Start(ctx context.Context, written, server mcpconfig.Server) (mcptool.Program, error) {
	if machine := s.toolbox.Host; machine.Serves(s.programs.Agent) {
		return machine.Start(written, server)
	}
	return s.programs.Start(ctx, append([]string{server.Command}, server.Args...), server.Env, server.Hosts)
}

func (s mcpSandbox) Servers(ctx context.Context) ([]toolfile.Entry, error) {
	before := s.programs.Agent
	agent, err := s.toolbox.access.Agent(access.WithActor(ctx, access.Actor{ID: before.Principal()}), before.ID(), access.Use)
	if err != nil {
		return nil, err
	}
	file, err := s.toolbox.ToolFile(ctx, Use{Agent: agent, Files: s.toolbox.workspaces.OpenForRun(agent, agent.Published())}, workspace.Latest)
	return file.Servers, err
}
