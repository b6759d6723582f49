package lesson

import (
	"context"
	"path"
	"slices"
	"strings"

	"warren/pkg/agentfile"
	"warren/pkg/memory"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

const (
	skillsPrefix = agentfile.SkillsFolder + "/"
	notesPrefix  = agentfile.NotesFolder + "/"
)

// subject is what one lesson is about.
type subject struct {
	kind Kind
	// path is a skill's folder or a subagent's file. It is empty for memory.
	path string
}

func subjectOf(row db.Lesson) subject { return subject{Kind(row.Kind), row.Subject} }

// kindOf returns "" for a file that is no part of what an agent learns.
func kindOf(file string) Kind {
	switch {
	case strings.HasPrefix(file, skillsPrefix), strings.HasPrefix(file, notesPrefix):
		return Skill
	case strings.HasPrefix(file, agentfile.SubagentsFolder+"/"):
		return Subagent
	case file == memory.Path, strings.HasPrefix(file, "memory/"):
		return Memory
	}
	return ""
}

func (s subject) name() string {
	_, name, _ := strings.Cut(s.path, "/")
	if s.kind == Subagent {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// String is for the model.
func (s subject) String() string {
	if s.kind == Memory {
		return "your memory"
	}
	return "the " + string(s.kind) + " " + s.name()
}

// change says whether changes add the subject, delete it or only modify it.
func (s subject) change(changes []vfs.Change) string {
	i := slices.IndexFunc(changes, func(change vfs.Change) bool {
		return change.Path == s.path && s.kind == Subagent || isSkillFile(change.Path) && path.Dir(change.Path) == s.path
	})
	switch {
	case i >= 0 && changes[i].Base == "":
		return added
	case i >= 0 && changes[i].To == nil:
		return "deleted"
	}
	return "modified"
}

const added = "added"

func isSkillFile(file string) bool { return strings.EqualFold(path.Base(file), agentfile.SkillFile) }

// skillFolders is the set of those that have a SKILL.md.
type skillFolders map[string]bool

// readSkillFolders counts those that changes add too. It reads nothing unless they touch a skill.
func readSkillFolders(ctx context.Context, files vfs.Reader, changes []vfs.Change) (skillFolders, error) {
	if !slices.ContainsFunc(changes, func(change vfs.Change) bool { return kindOf(change.Path) == Skill }) {
		return nil, nil
	}
	folders := skillFolders{}
	for file, err := range files.Find(ctx, agentfile.SkillsFolder, "/"+agentfile.SkillFile) {
		if err != nil {
			return nil, err
		}
		folders[path.Dir(unarchived(file.Path))] = true
	}
	for _, change := range changes {
		if isSkillFile(change.Path) {
			folders[path.Dir(unarchived(change.Path))] = true
		}
	}
	return folders, nil
}

func unarchived(file string) string {
	if rest, archived := strings.CutPrefix(file, agentfile.ArchiveFolder+"/"); archived {
		return skillsPrefix + rest
	}
	return file
}

// subject gives a skill its notes and its archived files too. The zero value is for a file of no kind.
func (folders skillFolders) subject(file string) subject {
	switch kind := kindOf(file); {
	case kind == Subagent:
		return subject{kind, file}
	case kind != Skill:
		return subject{kind: kind}
	case strings.HasPrefix(file, notesPrefix):
		return subject{kind, strings.TrimSuffix(strings.TrimPrefix(file, "memory/"), ".md")}
	}
	// The outermost folder is the skill. A file that is in none goes with its folder at the top.
	names := strings.Split(unarchived(file), "/")
	for end := 2; end < len(names); end++ {
		if folder := strings.Join(names[:end], "/"); folders[folder] {
			return subject{Skill, folder}
		}
	}
	return subject{Skill, skillsPrefix + names[1]}
}
