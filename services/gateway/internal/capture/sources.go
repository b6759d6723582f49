package capture

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"warren/pkg/agentfile"
	"warren/pkg/memory"
	"warren/pkg/vfs"
)

var (
	// A journal does not list the personal files that a call read, so they are told from what it named and what it found.
	searchHit = regexp.MustCompile(`(?m)^Source: (.+?)#\d+`)
	grepHit   = regexp.MustCompile(`(?m)^(.+?):\d+:`)
	shellWord = regexp.MustCompile(`'([^'\n]+)'|"([^"\n]+)"|([^\s'"<>|;&=()]+)`)
)

// sources returns what may be the paths of files that a scene read, some more than once.
func (s *scene) sources(ctx context.Context, then vfs.Reader) ([]string, error) {
	subagents, preloaded, err := s.subagentSources(ctx, then)
	if err != nil {
		return nil, err
	}
	paths := append([]string{memory.Path}, subagents...)
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.skills, preloaded)))) {
		paths = append(paths, agentfile.NotesPath(folder))
		for file, err := range then.Find(ctx, folder, "") {
			if err != nil {
				return nil, err
			}
			if file.Mount == vfs.MountPersonal {
				paths = append(paths, file.Path)
			}
		}
	}
	for _, c := range s.calls {
		paths = append(paths, c.sources()...)
	}
	return paths, nil
}

// subagentSources returns the files of the subagents that were given work, and the folders of the skills that those start with.
func (s *scene) subagentSources(ctx context.Context, then vfs.Reader) (paths, folders []string, _ error) {
	if len(s.subagents) == 0 {
		return nil, nil, nil
	}
	subagents, err := agentfile.ReadSubagents(ctx, then)
	if err != nil {
		return nil, nil, err
	}
	skills, err := agentfile.ReadSkills(ctx, then)
	for _, name := range s.subagents {
		subagent, _ := subagents.Named(name) // One that is built in has no file.
		paths = append(paths, subagent.File.Path)
		for _, wanted := range subagent.Skills {
			if skill, found := skills.Named(wanted); found {
				folders = append(folders, skill.Folder())
			}
		}
	}
	return paths, folders, err
}

func (c call) sources() (paths []string) {
	switch c.Tool {
	case "read_file", "edit_file", "memory_get":
		if !c.result.IsError {
			return []string{c.argument("path")}
		}
	case "memory_search":
		return matches(searchHit, c.result.Text)
	case "grep_files":
		return matches(grepHit, c.result.Text)
	case "execute":
		for _, word := range matches(shellWord, c.argument("command")) {
			if inside, ok := strings.CutPrefix(word, "/workspace/"); ok {
				paths = append(paths, inside)
			} else if strings.ContainsAny(word, "./") {
				paths = append(paths, path.Join(c.argument("working_directory"), word))
			}
		}
	}
	return paths
}

// matches returns the one group that each match has.
func matches(pattern *regexp.Regexp, text string) (found []string) {
	for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, strings.Join(groups[1:], ""))
	}
	return found
}
