package skilltool

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"

	"warren/pkg/agentfile"
	"warren/pkg/memory"
	"warren/pkg/tool"
)

//go:embed skill_manage.md
var manageDescription string

type manageArgs struct {
	Action      string `json:"action"`
	Name        string `json:"name"`
	Content     string `json:"content,omitempty"`
	OldString   string `json:"old_string,omitempty"`
	NewString   string `json:"new_string,omitempty"`
	ReplaceAll  bool   `json:"replace_all,omitempty"`
	FilePath    string `json:"file_path,omitempty"`
	FileContent string `json:"file_content,omitempty"`
	Reason      string `json:"reason,omitempty" jsonschema:"why, in a few words for the user"`
}

func manageTool() *tool.Tool {
	return tool.Declare[manageArgs]("skill_manage", tool.Describe(manageDescription, nil), tool.Workspace).Implement(manageArgs.reach, manage)
}

// folder follows from the name alone, since a call is judged before anything is read.
func (a manageArgs) folder() string { return agentfile.SkillsFolder + "/" + a.Name }

func (a manageArgs) target() (string, error) {
	switch a.Action {
	case "create", "edit", "delete":
		return a.folder() + "/" + agentfile.SkillFile, nil
	case "patch":
		return inside(a.folder(), cmp.Or(a.FilePath, agentfile.SkillFile))
	case "write_file", "remove_file":
		if strings.EqualFold(strings.TrimPrefix(a.FilePath, a.folder()+"/"), agentfile.SkillFile) {
			return "", tool.Mistake("use edit or delete for SKILL.md")
		}
		return inside(a.folder(), a.FilePath)
	case "note":
		return agentfile.NotesPath(a.folder()), nil
	}
	return "", tool.Mistake("action must be create, edit, patch, write_file, remove_file, note or delete")
}

func (a manageArgs) reach() (tool.Reach, error) {
	target, err := a.target()
	if err == nil && a.Action == "create" {
		err = cmp.Or(agentfile.CheckName(a.Name), agentfile.CheckNew(a.Content, a.Name))
	}
	reach := tool.Reach{Writes: []string{target}, Target: target, Reason: a.Reason}
	if a.Action == "patch" {
		reach.Reads = reach.Writes
	}
	return reach, err
}

func manage(ctx context.Context, env tool.Env, args manageArgs) (string, error) {
	target, _ := args.target() // It has passed once.
	skills, err := agentfile.ReadSkills(ctx, env.Files)
	if err != nil {
		return "", err
	}
	skill, exists := skills.In(args.folder())
	switch other, taken := skills.Named(args.Name); {
	case args.Action == "create" && (exists || taken):
		return "", tool.Mistake("there is a skill of that name already; load it, and improve it with patch, edit or note")
	case args.Action == "create":
		return "Created " + target + ".", env.Files.Write(ctx, target, "", strings.NewReader(args.Content))
	case !exists && taken:
		return "", tool.Mistake("give its folder as the name: %s", strings.TrimPrefix(other.Folder(), agentfile.SkillsFolder+"/"))
	case !exists:
		return "", tool.Mistake("there is no skill named %.100q", args.Name)
	case args.Action == "note":
		return "Noted in " + target + ", which is loaded with the skill.", note(ctx, env, target, args.Content)
	case skill.File.ReadOnly:
		return "", tool.Mistake("only the agent's editors can change this skill; keep your lesson with the action note")
	}
	if strings.EqualFold(target, skill.File.Path) {
		target = skill.File.Path
	}
	return change(ctx, env, skill, target, args)
}

func change(ctx context.Context, env tool.Env, skill agentfile.Skill, target string, args manageArgs) (_ string, err error) {
	text := cmp.Or(args.Content, args.FileContent)
	switch args.Action {
	case "delete":
		return fmt.Sprintf("Moved %s to %s/.", skill.Folder(), agentfile.ArchiveFolder), skill.Archive(ctx, tool.Vetted(env.Files, env.Policy))
	case "remove_file":
		file, err := env.Files.Stat(ctx, target)
		if err != nil || file.Folder {
			return "", cmp.Or(err, tool.Mistake("%s is a folder", target))
		}
		return "Removed " + target + ".", env.Files.Delete(ctx, target, file.Version)
	case "patch":
		return callFileTool(ctx, env, "edit_file", map[string]any{"path": target, "old_string": args.OldString, "new_string": args.NewString, "replace_all": args.ReplaceAll})
	case "edit":
		err = agentfile.CheckNew(text, skill.Name)
	}
	if err == nil {
		_, err = env.Put(ctx, target, text)
	}
	return "Saved " + target + ".", err
}

func note(ctx context.Context, env tool.Env, path, lessons string) error {
	book, entries := memory.Open(env.Files), memory.Entries(lessons)
	if len(entries) == 0 {
		return tool.Mistake("content must hold the lesson")
	}
	for _, lesson := range entries {
		if _, err := book.Append(ctx, path, memory.Entry{Text: lesson.Text}); err != nil {
			return err
		}
	}
	return book.Save(ctx)
}
