package delegate

import (
	"context"
	"slices"
	"strings"

	"warren/pkg/agentfile"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/tool"
)

// generalPurpose is the agent itself with a fresh context, unless a file has that name.
const generalPurpose = "general-purpose"

// roleOf adds a subagent's limits to all those that the caller is under. It also returns the name as its file spells it.
func (d Delegator) roleOf(ctx context.Context, env tool.Env, name string) (string, journal.Role, error) {
	all, err := agentfile.ReadSubagents(ctx, env.Files)
	if err != nil {
		return "", journal.Role{}, err
	}
	subagent, found := all.Named(strings.TrimSpace(name))
	if !found {
		if name != generalPurpose {
			return "", journal.Role{}, tool.Mistake("there is no usable subagent named %.100q; use one that you were told of, or %s", name, generalPurpose)
		}
		subagent.Name = generalPurpose
	}
	if subagent.File.Amended {
		return "", journal.Role{}, tool.Mistake("your change to that subagent is not in force yet; use %s meanwhile", generalPurpose)
	}
	bound := permission.Bound{Mode: subagent.Mode, Only: subagent.Tools, Never: subagent.Disallowed}
	if env.Policy.Planning {
		bound.Mode = permission.Explore
	}
	role := journal.Role{Prompt: subagent.Body, Steps: subagent.Steps, Bounds: append(slices.Clone(env.Policy.Bounds), bound)}
	err = preload(ctx, env, &role, subagent.Skills)
	return subagent.Name, role, err
}

// preload adds skills to a role's prompt, for as long as there is room.
func preload(ctx context.Context, env tool.Env, role *journal.Role, names []string) error {
	if len(names) == 0 {
		return nil
	}
	skills, err := agentfile.ReadSkills(ctx, env.Files)
	if err != nil {
		return err
	}
	var sight tool.Sight
	for _, name := range names {
		skill, found := skills.Named(name)
		if !found || skill.File.Amended || len(role.Prompt) >= agentfile.MaxSize {
			continue
		}
		text, err := skill.Load(ctx, env.Files, env.Root, "")
		if err != nil {
			return err
		}
		sight.Read(skill.File)
		role.Prompt, role.Skills = role.Prompt+"\n\n"+text, append(role.Skills, skill.Folder())
	}
	role.Seen = sight.New
	return nil
}
