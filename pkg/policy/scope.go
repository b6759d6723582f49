package policy

import (
	"slices"

	"warren/pkg/store"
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

// SandboxesIn returns what holds for an agent that has chosen a scope, or none.
func SandboxesIn(setup *store.Setup, agents string) Sandboxes {
	chosen := Sandboxes{Scope: setup.SandboxScope, Mirrors: Mirrors{Pip: setup.PipMirror, NPM: setup.NpmMirror}}
	if agents != "" && slices.Index(SandboxScopes, agents) < slices.Index(SandboxScopes, chosen.Scope) {
		chosen.Scope = agents
	}
	return chosen
}
