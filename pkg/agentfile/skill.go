package agentfile

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"warren/pkg/vfs"
)

// Where skills are.
const (
	SkillsFolder = "skills"
	SkillFile    = "SKILL.md"
	// NotesFolder has each [NotesPath].
	NotesFolder = "memory/" + SkillsFolder
)

// Skill is a folder with a SKILL.md.
type Skill struct {
	Card
	// ForModel means that the model may choose it, and ForUser that a user may call it as /name.
	ForModel, ForUser bool
}

// Folder holds the skill's files.
func (s Skill) Folder() string { return path.Dir(s.File.Path) }

// NotesPath is where one user's lessons about the skill in a folder are kept.
func NotesPath(folder string) string { return "memory/" + folder + ".md" }

func folderName(file vfs.File) string { return path.Base(path.Dir(file.Path)) }

func skillOf(card Card) Skill {
	forModel, forUser := !card.flag("disable-model-invocation", false), card.flag("user-invocable", true)
	return Skill{Card: card, ForModel: forModel, ForUser: forUser}
}

// Skills is in the order of their paths.
type Skills []Skill

// ReadSkills finds them at any depth, but not inside one another, where a SKILL.md is a template or an example.
func ReadSkills(ctx context.Context, workspace vfs.Reader) (Skills, error) {
	var files []vfs.File
	mounts := map[string]string{}
	for file, err := range workspace.Find(ctx, SkillsFolder, "/"+SkillFile) {
		if err != nil {
			return nil, err
		}
		if !setAside(file.Path) {
			files, mounts[path.Dir(file.Path)] = append(files, file), file.Mount
		}
	}
	// usurped has each personal folder that lies around a skill of the definition, which it must not hide.
	usurped := map[string]bool{}
	files = slices.DeleteFunc(files, func(file vfs.File) bool {
		for folder := path.Dir(path.Dir(file.Path)); strings.Contains(folder, "/"); folder = path.Dir(folder) {
			switch mount := mounts[folder]; {
			case mount == vfs.MountPersonal && file.Mount == vfs.MountDefinition:
				usurped[folder] = true
			case mount != "":
				return true
			}
		}
		return false
	})
	cards, err := readCards(ctx, files, folderName)
	skills := make(Skills, len(cards))
	for i, card := range cards {
		if folder := path.Dir(card.File.Path); folder == SkillsFolder || usurped[folder] {
			card.complain("it must be in a folder of its own, which holds no other skill")
			card.Broken = true
		}
		skills[i] = skillOf(card)
	}
	return skills, err
}

// Named returns the usable skill that has a name, or else a folder of that name.
func (all Skills) Named(name string) (Skill, bool) {
	return named(all, name, func(s Skill) (Card, string) { return s.Card, folderName(s.File) })
}

// In returns the skill that has a folder, usable or not.
func (all Skills) In(folder string) (Skill, bool) {
	if i := slices.IndexFunc(all, func(s Skill) bool { return s.Folder() == folder }); i >= 0 {
		return all[i], true
	}
	return Skill{}, false
}

func named[T any](all []T, name string, describe func(T) (card Card, alias string)) (found T, ok bool) {
	for _, candidate := range all {
		switch card, alias := describe(candidate); {
		case card.Broken:
		case strings.EqualFold(card.Name, name):
			return candidate, true
		case !ok && (strings.EqualFold(alias, name) || card.shortName() == name):
			found, ok = candidate, true
		}
	}
	return found, ok
}

// Instructions returns the body, with the placeholders of other platforms filled in.
// root is where commands find the workspace, or empty for a sandbox's place.
func (s Skill) Instructions(root, arguments string) string {
	root = cmp.Or(root, "/workspace")
	return strings.NewReplacer(
		"$ARGUMENTS", arguments, "{baseDir}", root+"/"+s.Folder(), "${CLAUDE_SKILL_DIR}", root+"/"+s.Folder(), "${CLAUDE_PLUGIN_ROOT}", root,
	).Replace(s.Body)
}
