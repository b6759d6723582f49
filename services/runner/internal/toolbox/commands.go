package toolbox

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/policy"
	"warren/pkg/sandbox"
	"warren/pkg/tool"
	"warren/services/runner/internal/shell"
)

func (t *Toolbox) commands(ctx context.Context, use Use) (tool.Set, sandbox.Status, error) {
	// Without its files, a use only asks which tools there are.
	if t.Host.Serves(use.Agent) || t.Host != nil && use.Files == nil {
		runID := ""
		if use.Claim != nil {
			runID = use.Claim.RunID
		}
		return t.Host.Commands(runID), sandbox.Status{Ready: true, Driver: "host"}, nil
	}
	status := t.sandboxes.Status(ctx)
	if use.Check != nil && (status.Starting || !status.Ready && t.sandboxes.Unheard()) {
		// A result is cached, so it must not come of waiting for commands, or of going without them for a moment.
		return nil, status, fault.Outage("the sandbox service", nil)
	}
	if !status.TakesCommands() {
		return nil, status, nil
	}
	setup, err := t.setup(ctx, use)
	if err != nil {
		return nil, status, err
	}
	hosts, chosen := policy.HostsIn(setup), policy.SandboxesIn(setup, use.Settings.SandboxScope)
	if use.Check != nil {
		// Its commands really run, so they reach no host and share their sandbox with nobody.
		hosts, chosen = nil, policy.Sandboxes{Scope: policy.PerWorkspace}
	}
	session := &shell.Session{
		Pool: t.sandboxes, Network: shell.Network{Policies: t.policies, Vault: t.vault}, Hosts: hosts,
		Agent: use.Agent, ConversationID: use.ConversationID, Files: use.Files, Sandboxes: chosen, Image: status.ImageFor(use.Settings.SandboxImage),
	}
	return session.Tools(), status, nil
}

// Halt ends a command that another runner started.
func (t *Toolbox) Halt(ctx context.Context, user shell.User, operationID string) error {
	return t.sandboxes.Halt(ctx, user, operationID)
}
