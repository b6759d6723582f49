// Package skilltool holds the tools with which an agent uses and writes skills.
package skilltool

import (
	"context"
	_ "embed"
	"path"
	"strings"

	"warren/pkg/agentfile"
	"warren/pkg/fault"
	"warren/pkg/tool"
)

//go:embed load_skill.md
var loadDescription string

// All returns the skill tools.
func All() tool.Set {
	return tool.Set{tool.New("load_skill_through_path", tool.Describe(loadDescription, nil), tool.ReadOnly, load), manageTool()}
}

type loadArgs struct {
	SkillID string `json:"skillId"        jsonschema:"its name"`
	Path    string `json:"path,omitempty" jsonschema:"within the skill's folder"`
}

func (a loadArgs) Reach() tool.Reach {
	return tool.Reach{Reads: []string{agentfile.SkillsFolder}, Target: a.SkillID}
}

func find(ctx context.Context, env tool.Env, name string) (agentfile.Skill, error) {
	skills, err := agentfile.ReadSkills(ctx, env.Files)
	skill, found := skills.Named(strings.TrimSpace(name))
	if err == nil && !found {
		err = fault.New(fault.NotFound, "bad_call", "there is no usable skill named %.100q", name)
	}
	return skill, err
}

// inside returns the workspace's path for one of a skill's files, which may be given either way.
func inside(folder, file string) (string, error) {
	joined := path.Join(folder, strings.TrimPrefix(file, folder+"/"))
	if !strings.HasPrefix(joined, folder+"/") {
		return "", tool.Mistake("%.200q is not a file in the skill's folder", file)
	}
	return joined, nil
}

func load(ctx context.Context, env tool.Env, args loadArgs) (string, error) {
	skill, err := find(ctx, env, args.SkillID)
	switch {
	case err != nil:
		return "", err
	case args.Path != "" && !strings.EqualFold(args.Path, agentfile.SkillFile):
		return loadFile(ctx, env, skill, args.Path)
	case !skill.ForModel:
		return "", tool.Mistake("only the user can call this skill, by starting a message with /%s", skill.Name)
	}
	env.Sight.Read(skill.File)
	env.Sight.Skill = skill.Folder()
	return skill.Load(ctx, env.Files, env.Root, "")
}

func loadFile(ctx context.Context, env tool.Env, skill agentfile.Skill, name string) (string, error) {
	wanted, err := inside(skill.Folder(), name)
	if err != nil {
		return "", err
	}
	file, err := env.Files.Stat(ctx, wanted)
	switch {
	case fault.Is(err, fault.NotFound) || err == nil && file.Folder:
		return "", tool.Mistake("the skill has no file %.200q; list_files on %s shows what it has", name, skill.Folder())
	case err != nil:
		return "", err
	case env.Policy.Hides(file.Path):
		return "", tool.Mistake("%s can be read only with read_file, which can ask", file.Path)
	}
	return callFileTool(ctx, env, "read_file", map[string]any{"path": file.Path})
}
