package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/permission"
	"warren/pkg/policy"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

const (
	maxNameLength        = 100
	maxDescriptionLength = 1000
	// maxOwned is how many agents a user may own outside the bin, and still make another.
	maxOwned = 2000
)

var errChanged = fault.New(fault.Stale, "agent_changed", "someone else has changed the agent's name, description or settings; read it again and redo your change")

// Permissions are an agent's mode and rules, as they are entered.
type Permissions struct {
	Mode  string
	Rules []permission.Rule
}

// Fork gives the caller an agent with origin's published definition, and nothing else of it.
func (c *Catalog) Fork(ctx context.Context, origin access.Agent, name string) (Agent, error) {
	fork, err := access.NewAgent(ctx)
	if err != nil {
		return Agent{}, err
	}
	draft, err := c.workspaces.OpenDraft(fork)
	if err != nil {
		return Agent{}, err
	}
	err = c.change(ctx, origin, access.Fork, func(tx *db.Queries, origin access.Agent) error {
		revision, err := forkedRevision(ctx, tx, origin)
		if err != nil {
			return err
		}
		row, err := tx.Agent(ctx, origin.ID())
		name = cmp.Or(strings.TrimSpace(name), row.Agent.Name)
		if err := cmp.Or(err, checkNames(name, "")); err != nil {
			return err
		}
		if err := insert(ctx, tx, fork, name, row.Agent.Description); err != nil {
			return err
		}
		if err := draft.Fork(ctx, tx, origin, revision); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "agent.fork", TargetID: origin.ID(), Details: audit.Details{"fork": fork.ID()}})
	})
	if err != nil {
		return Agent{}, err
	}
	return c.Get(ctx, fork)
}

// forkedRevision is the published one, or for an editor the draft's if there is none.
func forkedRevision(ctx context.Context, q *db.Queries, origin access.Agent) (int64, error) {
	if origin.Published() == 0 && origin.Level() >= access.Edit {
		return q.TreeHead(ctx, origin.ID())
	}
	return origin.Published(), nil
}

func insert(ctx context.Context, tx *db.Queries, agent access.Agent, name, description string) error {
	owned, err := tx.AgentsOwnedBy(ctx, store.Reference(agent.Owner()))
	if err != nil {
		return err
	}
	if len(slices.DeleteFunc(owned, func(row db.AgentsOwnedByRow) bool { return row.DeletedAt.Valid })) >= maxOwned {
		return fault.New(fault.Conflict, "too_many_agents", "a user may own at most %d agents; delete one, or give it to someone else", maxOwned)
	}
	return tx.CreateAgent(ctx, db.CreateAgentParams{
		ID: agent.ID(), OwnerID: store.Reference(agent.Owner()),
		Name: strings.TrimSpace(name), Description: description, NameKey: store.Fold(name), DescriptionKey: store.Fold(description),
	})
}

// Change holds the fields to set. nil leaves one as it is.
type Change struct {
	Name        *string
	Description *string
	// Settings is read without its permissions, so that changing a limit can't drop a rule.
	Settings    *workspace.Settings
	Permissions *Permissions
	// ETag, unless empty, is the one that the change was made from.
	ETag string
}

// Update changes an agent.
func (c *Catalog) Update(ctx context.Context, agent access.Agent, change Change) (Agent, error) {
	if err := agent.Need(access.Edit); err != nil {
		return Agent{}, err
	}
	old, err := c.Get(ctx, agent)
	if err != nil {
		return Agent{}, err
	}
	if change.ETag != "" && change.ETag != old.ETag {
		return Agent{}, errChanged
	}
	name, description := strings.TrimSpace(*cmp.Or(change.Name, &old.Name)), *cmp.Or(change.Description, &old.Description)
	if err := checkNames(name, description); err != nil {
		return Agent{}, err
	}
	files := c.workspaces.Open(agent)
	changes, err := c.stageSettings(ctx, files, old, change)
	if err != nil {
		return Agent{}, err
	}
	err = c.change(ctx, agent, access.Edit, func(tx *db.Queries, _ access.Agent) error {
		updated, err := tx.UpdateAgent(ctx, db.UpdateAgentParams{
			ID: agent.ID(), Name: name, Description: description, NameKey: store.Fold(name), DescriptionKey: store.Fold(description),
			OldName: old.Name, OldDescription: old.Description,
		})
		if err != nil || updated == 0 {
			return cmp.Or(err, errChanged)
		}
		return files.Apply(ctx, tx, workspace.Cause{Reason: "settings"}, changes)
	})
	if fault.Is(err, fault.Stale) {
		err = errChanged
	}
	if err != nil {
		return Agent{}, err
	}
	return c.Get(ctx, agent)
}

// stageSettings lets an editor keep a model that they could not choose themselves.
func (c *Catalog) stageSettings(ctx context.Context, files *workspace.CompositeFilesystem, old Agent, change Change) (_ []vfs.Change, err error) {
	if change.Settings == nil && change.Permissions == nil {
		return nil, nil
	}
	settings := *cmp.Or(change.Settings, old.Settings)
	if settings.Permissions = old.Settings.Permissions; change.Permissions != nil {
		if settings.Permissions, err = policy.ParsePermissions(change.Permissions.Mode, change.Permissions.Rules); err != nil {
			return nil, err
		}
	}
	if settings.ModelID != old.Settings.ModelID {
		if err := c.profiles.CheckChoice(ctx, settings.ModelID); err != nil {
			return nil, err
		}
	}
	return files.StageSettings(ctx, settings, old.settingsVersion)
}

func checkNames(name, description string) error {
	return cmp.Or(fault.CheckLine("name", strings.TrimSpace(name), 1, maxNameLength), fault.CheckText("description", description, 0, maxDescriptionLength))
}
