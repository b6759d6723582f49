package policy

import (
	"context"
	"fmt"
	"slices"
)

// What can share a sandbox.
const (
	PerConversation = "conversation"
	PerWorkspace    = "workspace"
	PerUser         = "user"
	PerAgent        = "agent"
	Global          = "global"
)

// SandboxScopes is in the order of how much is shared.
var SandboxScopes = []string{PerConversation, PerWorkspace, PerUser, PerAgent, Global}

// Sandboxes is what admins have chosen for them.
type Sandboxes struct {
	// Scope is the installation's, or the agent's if that shares less.
	Scope   string
	Mirrors Mirrors
}

// Sandboxes returns what holds for an agent that has chosen a scope, or none.
func (s Store) Sandboxes(ctx context.Context, agents string) (Sandboxes, error) {
	installation, err := s.Store.Read().Installation(ctx)
	if err != nil {
		return Sandboxes{}, fmt.Errorf("read the settings for sandboxes: %w", err)
	}
	chosen := Sandboxes{Scope: installation.SandboxScope, Mirrors: Mirrors{Pip: installation.PipMirror, NPM: installation.NpmMirror}}
	if agents != "" && slices.Index(SandboxScopes, agents) < slices.Index(SandboxScopes, chosen.Scope) {
		chosen.Scope = agents
	}
	return chosen, nil
}
