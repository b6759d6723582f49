// Package mcpserver shows and edits the MCP servers in an agent's tools.json. It reaches none: runners do.
package mcpserver

import (
	"context"
	"maps"
	"slices"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/mcpstate"
	"warren/pkg/toolfile"
	"warren/pkg/vault"
	"warren/pkg/workspace"
)

// Servers is every agent's.
type Servers struct {
	State      mcpstate.Store
	Workspaces *workspace.Opener
	// BuiltInTools returns their names, which only a runner knows.
	BuiltInTools func(context.Context) ([]string, error)
}

// Status is how a server stands for one user. It has no secret.
type Status struct {
	Name, Host, Identity string
	Program              bool
	State                mcpstate.State
	ConnectionID         string
	Unset, Offered       []string

	// The rest is of the definition, and is left out for someone who may not read that.
	Address, Problem                     string
	Disabled, Approved, Trusted, HasKeys bool
	Tools                                []Tool
}

// Tool is one that a server has listed.
type Tool struct {
	mcpstate.Tool
	FullName string
	Enabled  bool
	// Withheld is an enabled one that the allow or deny list takes away.
	Withheld bool
}

// List is an agent's servers.
type List struct {
	Servers []Status
	// Version is that of tools.json, and Problem why it can't be read.
	Version, Problem string
}

// List shows someone who may not read the definition only the servers that they can connect or have connected.
func (s Servers) List(ctx context.Context, agent access.Agent) (list List, _ error) {
	file, err := s.read(ctx, agent)
	if refusal, ok := fault.As(err); ok && refusal.Kind != fault.Unavailable {
		list.Problem = refusal.Message
	} else if err != nil {
		return list, err
	}
	for _, entry := range mcpconfig.Entries(file.Servers) {
		status, err := s.status(ctx, agent, entry)
		if err != nil {
			return list, err
		}
		switch {
		case agent.Level() >= access.Fork:
			list.Servers = append(list.Servers, status)
		case status.connectable():
			list.Servers = append(list.Servers, Status{
				Name: status.Name, Host: status.Host, Identity: status.Identity, Program: status.Program, State: status.State,
				ConnectionID: status.ConnectionID, Unset: status.Unset, Offered: status.Offered,
			})
		}
	}
	if agent.Level() >= access.Fork {
		list.Version = file.Version
	}
	return list, s.markWithheld(ctx, file, nameTools(list.Servers))
}

// markWithheld needs the built-in tools because a listed name that is none of theirs stands for a server's tool.
func (s Servers) markWithheld(ctx context.Context, file toolfile.File, tools []*Tool) error {
	if len(tools) == 0 || len(file.Allow)+len(file.Deny) == 0 {
		return nil
	}
	builtIn, err := s.BuiltInTools(ctx)
	if err != nil {
		return err
	}
	file = file.Among(func(name string) bool { return slices.Contains(builtIn, name) })
	for _, tool := range tools {
		tool.Withheld = !file.Offers(tool.FullName)
	}
	return nil
}

func (s Status) connectable() bool {
	return !s.Disabled && s.State != mcpstate.Forbidden && (s.State == mcpstate.SignIn || s.ConnectionID != "" || len(s.Unset)+len(s.Offered) > 0)
}

// Find returns one of those that [Servers.List] would.
func (s Servers) Find(ctx context.Context, agent access.Agent, name string) (Status, error) {
	list, err := s.List(ctx, agent)
	if err != nil {
		return Status{}, err
	}
	i := slices.IndexFunc(list.Servers, func(status Status) bool { return status.Name == name })
	if i < 0 {
		return Status{}, fault.Missing("server")
	}
	return list.Servers[i], nil
}

// read is the file that the principal's runs have, which they may not be allowed to see.
func (s Servers) read(ctx context.Context, agent access.Agent) (toolfile.File, error) {
	return toolfile.Read(ctx, s.Workspaces.OpenForRun(agent, agent.Published()))
}

func (s Servers) status(ctx context.Context, agent access.Agent, entry mcpconfig.Entry) (Status, error) {
	if entry.Problem != nil {
		return Status{Name: entry.Name, State: mcpstate.Invalid, Problem: entry.Problem.Error()}, nil //nolint:nilerr // It is the server's status.
	}
	t, err := s.State.Resolve(ctx, agent, entry.Server)
	if err != nil {
		return Status{}, err
	}
	clean, keys := entry.WithoutKeys()
	status := Status{
		Name: entry.Name, Host: entry.Host(), Identity: entry.Identity(), Program: entry.Transport == mcpconfig.Stdio,
		ConnectionID: t.Connection.ID, Unset: t.Unset, Offered: t.Offered,
		Address: clean.Line(), Disabled: entry.Disabled, Approved: t.Approved, Trusted: t.Trusted, HasKeys: len(keys) > 0,
	}
	if obstacle := t.Obstacle(); obstacle != nil {
		status.State, status.Problem = obstacle.State, obstacle.Message
		return status, nil //nolint:nilerr // So is this.
	}
	listing, err := s.State.Listing(ctx, t)
	status.State, status.Problem = listing.State, listing.Problem
	for _, listed := range listing.Tools {
		status.Tools = append(status.Tools, Tool{Tool: listed, Enabled: entry.Enables(listed.Name)})
	}
	return status, err
}

// nameTools names the tools that a run would have all together, since their names may clash, and returns them.
func nameTools(servers []Status) (offered []*Tool) {
	var offers []mcpconfig.Offer
	for _, server := range servers {
		for i, listed := range server.Tools {
			if listed.Enabled && !server.Disabled {
				offers, offered = append(offers, mcpconfig.Offer{Server: server.Name, Tool: listed.Name}), append(offered, &server.Tools[i])
			}
		}
	}
	for i, name := range mcpconfig.ToolNames(offers) {
		offered[i].FullName = name
	}
	return offered
}

// Connect lets a server have the principal's own secrets, and saves any that they give for it.
func (s Servers) Connect(ctx context.Context, agent access.Agent, name, identity string, values map[string]string) error {
	file, err := s.read(ctx, agent)
	if err != nil {
		return err
	}
	server, err := mcpconfig.Find(file, name)
	if err == nil {
		err = server.CheckIdentity(identity)
	}
	if err != nil {
		return err
	}
	var keys []mcpconfig.Key
	for _, variable := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(server.Variables(), variable) {
			return fault.New(fault.Invalid, "invalid_field", "the server has no variable named %.100s", variable)
		}
		keys = append(keys, mcpconfig.Key{Name: variable, Host: server.Host(), Value: values[variable]})
	}
	if err := s.State.SaveKeys(ctx, vault.OfUser(agent.Principal()), keys); err != nil {
		return err
	}
	t, err := s.State.Resolve(ctx, agent, server)
	if err != nil || t.Connection.ID != "" {
		return err
	}
	return s.State.Connect(ctx, t.NewConnection(agent), "")
}
