package api

import (
	"context"
	"fmt"

	"warren/pkg/access"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/mcpstate"
	"warren/pkg/vault"
	"warren/services/gateway/internal/mcpserver"
)

const maxShownDescription = 300

type mcpServerService struct {
	warrenv1.UnimplementedMcpServerServiceServer
	*Backend
}

func (s mcpServerService) ListMcpServers(ctx context.Context, request *warrenv1.ListMcpServersRequest) (*warrenv1.McpServers, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Use)
	if err != nil {
		return nil, err
	}
	return s.list(ctx, agent)
}

func (s mcpServerService) AddMcpServers(ctx context.Context, request *warrenv1.AddMcpServersRequest) (*warrenv1.McpServers, error) {
	return s.edit(ctx, request, func(draft *mcpserver.Draft) error {
		if request.GetApprovedId() != "" {
			approved, err := s.MCP.State.FindApproved(ctx, request.GetApprovedId())
			if err != nil {
				return err
			}
			return draft.Add(ctx, approved.Server)
		}
		if request.GetPersonalKeys() {
			actor, err := access.InPerson(ctx)
			if err != nil {
				return err
			}
			draft.KeysTo = vault.OfUser(actor.ID)
		}
		return draft.Paste(ctx, request.GetConfig())
	})
}

func (s mcpServerService) UpdateMcpServer(ctx context.Context, request *warrenv1.UpdateMcpServerRequest) (*warrenv1.McpServers, error) {
	return s.edit(ctx, request, func(draft *mcpserver.Draft) (err error) {
		if request.GetMoveKeys() {
			err = draft.MoveKeys(request.GetName())
		}
		if err == nil && request.GetEnableTools() != nil {
			err = draft.Enable(request.GetName(), request.GetEnableTools().GetNames())
		}
		if err == nil && request.Disabled != nil {
			err = draft.Disable(request.GetName(), request.GetDisabled())
		}
		return err
	})
}

func (s mcpServerService) RemoveMcpServer(ctx context.Context, request *warrenv1.RemoveMcpServerRequest) (*warrenv1.McpServers, error) {
	return s.edit(ctx, request, func(draft *mcpserver.Draft) error { return draft.Remove(request.GetName()) })
}

func (s mcpServerService) TestMcpServer(ctx context.Context, request *warrenv1.TestMcpServerRequest) (*warrenv1.McpServer, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err != nil {
		return nil, err
	}
	status, err := s.MCP.Find(ctx, agent, request.GetName())
	if err != nil || status.State == mcpstate.Invalid {
		return mcpServerMessage(status), err
	}
	if _, err := s.Runners.TestMcpServer(toIndexes(ctx, agent), request); err != nil {
		return nil, err
	}
	status, err = s.MCP.Find(ctx, agent, request.GetName())
	return mcpServerMessage(status), err
}

type toolFileEdit interface {
	GetAgentId() string
	GetVersion() string
}

func (s mcpServerService) edit(ctx context.Context, request toolFileEdit, change func(*mcpserver.Draft) error) (*warrenv1.McpServers, error) {
	agent, err := s.Access.Agent(ctx, request.GetAgentId(), access.Edit)
	if err == nil {
		err = s.MCP.Edit(ctx, agent, request.GetVersion(), change)
	}
	if err != nil {
		return nil, err
	}
	return s.list(ctx, agent)
}

func (s mcpServerService) list(ctx context.Context, agent access.Agent) (*warrenv1.McpServers, error) {
	list, err := s.MCP.List(ctx, agent)
	return &warrenv1.McpServers{Servers: convert(list.Servers, mcpServerMessage), Version: list.Version, Problem: list.Problem}, err
}

func mcpServerMessage(from mcpserver.Status) *warrenv1.McpServer {
	return &warrenv1.McpServer{
		Name: from.Name, State: string(from.State), Problem: from.Problem, Host: from.Host, Program: from.Program, Address: from.Address,
		Disabled: from.Disabled, Approved: from.Approved, Trusted: from.Trusted, HasKeys: from.HasKeys,
		Unset: from.Unset, Offered: from.Offered, ConnectionId: from.ConnectionID, Identity: from.Identity,
		Tools: convert(from.Tools, func(from mcpserver.Tool) *warrenv1.McpTool {
			return &warrenv1.McpTool{
				Name: from.Name, FullName: from.FullName, Description: fmt.Sprintf("%.*s", maxShownDescription, from.Description),
				Enabled: from.Enabled, Withheld: from.Withheld, ReadOnly: from.ReadOnly,
			}
		}),
	}
}
