// Package agent is the catalog of agents: their names, and the settings in their definitions.
package agent

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/profile"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

//go:embed instructions.md
var defaultInstructions string

const (
	maxNameLength        = 100
	maxDescriptionLength = 1000
	// afterEveryID sorts after any id, which is hex digits and dashes.
	afterEveryID = "g"
)

// Agent is an entry of the catalog.
type Agent struct {
	ID          string
	Name        string
	Description string
	Created     time.Time
	// Settings is nil in lists.
	Settings *workspace.Settings
}

// Change holds the fields to set. nil leaves one as it is.
type Change struct {
	Name        *string
	Description *string
	Settings    *workspace.Settings
}

// Catalog is every agent.
type Catalog struct {
	store      *store.Store
	workspaces *workspace.Opener
	profiles   *profile.Catalog
}

// NewCatalog returns the agents in st.
func NewCatalog(st *store.Store, workspaces *workspace.Opener, profiles *profile.Catalog) *Catalog {
	return &Catalog{store: st, workspaces: workspaces, profiles: profiles}
}

// Create adds an agent for the caller, together with its first revision.
func (c *Catalog) Create(ctx context.Context, name, description, instructions string, settings workspace.Settings) (Agent, error) {
	agent, err := access.NewAgent(ctx)
	if err != nil {
		return Agent{}, err
	}
	files := c.workspaces.Open(agent)
	changes, err := c.stage(ctx, files, Change{Name: &name, Description: &description, Settings: &settings})
	if err != nil {
		return Agent{}, err
	}
	stage := files.Stage()
	if err := stage.Write(ctx, vfs.InstructionsPath, "", strings.NewReader(cmp.Or(instructions, defaultInstructions))); err != nil {
		return Agent{}, err
	}
	err = c.store.Tx(ctx, func(tx *db.Queries) error {
		if err := tx.CreateAgent(ctx, db.CreateAgentParams{ID: agent.ID(), OwnerID: agent.Owner(), Name: name, Description: description}); err != nil {
			return err
		}
		return files.Apply(ctx, tx, workspace.Cause{Reason: "create"}, append(changes, stage.Changes()...))
	})
	if err != nil {
		return Agent{}, fmt.Errorf("create an agent: %w", err)
	}
	return c.Get(ctx, agent)
}

// Get returns an agent with its settings.
func (c *Catalog) Get(ctx context.Context, proof access.Agent) (Agent, error) {
	row, err := c.store.Read().Agent(ctx, proof.ID())
	if store.NoRows(err) {
		return Agent{}, fault.Missing("agent")
	}
	if err != nil {
		return Agent{}, fmt.Errorf("read agent %s: %w", proof.ID(), err)
	}
	settings, err := c.workspaces.Open(proof).Settings(ctx, workspace.Latest)
	if err != nil {
		return Agent{}, err
	}
	agent := fromRow(row)
	agent.Settings = &settings
	return agent, nil
}

// List returns the caller's agents that are older than the one with this id, newest first.
func (c *Catalog) List(ctx context.Context, before string, most int) ([]Agent, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := c.store.Read().AgentsOf(ctx, db.AgentsOfParams{OwnerID: actor.ID, Before: cmp.Or(before, afterEveryID), Most: int32(most)})
	if err != nil {
		return nil, fmt.Errorf("list agents: %w", err)
	}
	agents := make([]Agent, len(rows))
	for i, row := range rows {
		agents[i] = fromRow(row)
	}
	return agents, nil
}

// Update changes an agent.
func (c *Catalog) Update(ctx context.Context, agent access.Agent, change Change) (Agent, error) {
	files := c.workspaces.Open(agent)
	changes, err := c.stage(ctx, files, change)
	if err != nil {
		return Agent{}, err
	}
	err = c.store.Tx(ctx, func(tx *db.Queries) error {
		row := db.UpdateAgentParams{ID: agent.ID(), Name: store.Optional(change.Name), Description: store.Optional(change.Description)}
		if err := tx.UpdateAgent(ctx, row); err != nil {
			return err
		}
		return files.Apply(ctx, tx, workspace.Cause{Reason: "settings"}, changes)
	})
	if err != nil {
		return Agent{}, fmt.Errorf("update agent %s: %w", agent.ID(), err)
	}
	return c.Get(ctx, agent)
}

// Delete hides an agent from everyone and stops its runs. Its data stays.
func (c *Catalog) Delete(ctx context.Context, agent access.Agent) error {
	if err := c.store.Write().DeleteAgent(ctx, agent.ID()); err != nil {
		return fmt.Errorf("delete agent %s: %w", agent.ID(), err)
	}
	// A run that starts after this finds its agent gone.
	if err := c.store.Write().RequestCancelForAgent(ctx, agent.ID()); err != nil {
		return fmt.Errorf("stop the runs of agent %s: %w", agent.ID(), err)
	}
	return nil
}

// stage checks a change, trims its name, and returns what it does to the definition.
func (c *Catalog) stage(ctx context.Context, files *workspace.CompositeFilesystem, change Change) ([]vfs.Change, error) {
	if change.Name != nil {
		*change.Name = strings.TrimSpace(*change.Name)
		if err := fault.CheckLine("name", *change.Name, 1, maxNameLength); err != nil {
			return nil, err
		}
	}
	if change.Description != nil {
		if err := fault.CheckText("description", *change.Description, 0, maxDescriptionLength); err != nil {
			return nil, err
		}
	}
	if change.Settings == nil {
		return nil, nil
	}
	if err := c.profiles.CheckChoice(ctx, change.Settings.ModelID); err != nil {
		return nil, err
	}
	return files.StageSettings(ctx, *change.Settings)
}

func fromRow(row db.Agent) Agent {
	return Agent{ID: row.ID, Name: row.Name, Description: row.Description, Created: store.Time(row.CreatedAt)}
}
