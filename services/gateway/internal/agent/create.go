package agent

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"strings"

	"warren/pkg/access"
	"warren/pkg/agentfile"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/policy"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/template"
)

//go:embed instructions.md
var defaultInstructions string

const maxNewAbilities = 20

// Plan is what a new agent is made from. What it leaves empty is the template's, or else the default.
type Plan struct {
	Name, Description, Instructions string
	// Template is the zero one for an agent that starts blank.
	Template template.Template
	// Settings is read without its permissions.
	Settings workspace.Settings
	// Permissions has a mode that replaces the template's, and rules that are added to its.
	Permissions Permissions
	Abilities   []agentfile.Ability
}

// Create adds an agent for the caller, together with its files.
func (c *Catalog) Create(ctx context.Context, plan Plan) (Agent, error) {
	agent, err := access.NewAgent(ctx)
	if err != nil {
		return Agent{}, err
	}
	description := cmp.Or(plan.Description, plan.Template.Description)
	if err := cmp.Or(checkNames(plan.Name, description), c.profiles.CheckChoice(ctx, plan.Settings.ModelID)); err != nil {
		return Agent{}, err
	}
	draft, err := c.workspaces.OpenDraft(agent)
	if err != nil {
		return Agent{}, err
	}
	files := c.workspaces.Open(agent)
	changes, err := plan.stage(ctx, files)
	if err != nil {
		return Agent{}, err
	}
	err = c.store.Tx(ctx, func(tx *db.Queries) error {
		if err := insert(ctx, tx, agent, plan.Name, description); err != nil {
			return err
		}
		if plan.copiesTree() {
			if err := draft.StartFrom(ctx, tx, plan.Template.ID); err != nil {
				return err
			}
		}
		if err := files.Apply(ctx, tx, workspace.Cause{Reason: "create"}, changes); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "agent.create", TargetID: agent.ID()})
	})
	if err != nil {
		return Agent{}, fmt.Errorf("create an agent: %w", err)
	}
	return c.Get(ctx, agent)
}

// copiesTree reports whether the agent starts as a copy of one of the organisation's templates.
func (p Plan) copiesTree() bool {
	return p.Template.ID != "" && !p.Template.BuiltIn()
}

// stage stores all that is not copied.
func (p Plan) stage(ctx context.Context, files *workspace.CompositeFilesystem) (changes []vfs.Change, _ error) {
	if len(p.Abilities) > maxNewAbilities {
		return nil, fault.New(fault.Invalid, "invalid_field", "a new agent may be given at most %d abilities; add the rest afterwards", maxNewAbilities)
	}
	if len(p.Instructions) > vfs.MaxInstructionsSize {
		return nil, fault.New(fault.TooLarge, "file_too_large", "instructions may have at most %d KiB; put reference material in knowledge/", vfs.MaxInstructionsSize>>10)
	}
	settings, err := p.settings()
	if err == nil && (!p.copiesTree() || !settings.Equal(p.Template.Settings)) {
		changes, err = files.StageSettings(ctx, settings, vfs.AnyVersion)
	}
	if err != nil {
		return nil, err
	}
	stage, instructions := files.Stage(), p.Instructions
	if p.Template.BuiltIn() {
		err = writeAll(ctx, stage, p.Template.Files)
	} else if !p.copiesTree() {
		instructions = cmp.Or(instructions, defaultInstructions)
	}
	if err == nil && instructions != "" {
		err = stage.Write(ctx, vfs.InstructionsPath, vfs.AnyVersion, strings.NewReader(instructions))
	}
	for i := 0; err == nil && i < len(p.Abilities); i++ {
		err = p.Abilities[i].Add(ctx, stage)
	}
	return append(changes, stage.Changes()...), err
}

func (p Plan) settings() (_ workspace.Settings, err error) {
	given, settings := p.Settings, p.Template.Settings
	settings.ModelID, settings.SandboxScope = cmp.Or(given.ModelID, settings.ModelID), cmp.Or(given.SandboxScope, settings.SandboxScope)
	settings.MaxSteps, settings.MaxMinutes = cmp.Or(given.MaxSteps, settings.MaxSteps), cmp.Or(given.MaxMinutes, settings.MaxMinutes)
	settings.SandboxImage = cmp.Or(given.SandboxImage, settings.SandboxImage)
	settings.OpenCitations = given.OpenCitations || settings.OpenCitations
	settings.Learning = given.Learning.Or(settings.Learning)
	if len(given.StarterPrompts) > 0 {
		settings.StarterPrompts = given.StarterPrompts
	}
	inherited := settings.Permissions.Policy()
	settings.Permissions, err = policy.ParsePermissions(cmp.Or(p.Permissions.Mode, string(inherited.Mode)), append(inherited.Rules, p.Permissions.Rules...))
	return settings, err
}

func writeAll(ctx context.Context, to vfs.Writer, from fs.FS) error {
	return fs.WalkDir(from, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(from, path)
		if err != nil {
			return err
		}
		return to.Write(ctx, path, "", bytes.NewReader(content))
	})
}
