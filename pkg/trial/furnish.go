package trial

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"warren/pkg/agentfile"
	"warren/pkg/check"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// furnish writes the side's files, and then the check's over them.
func (s Store) furnish(ctx context.Context, a attempt, scene Scene) error {
	borrowed, err := s.pinned(ctx, a.Trial.ID, role(a.Side))
	if err != nil {
		return err
	}
	changes := map[string]vfs.Change{}
	borrow := func(path string, content vfs.Content) {
		changes[path] = vfs.Change{Path: path, Mount: vfs.MountPersonal, Base: vfs.AnyVersion, To: &content}
	}
	for _, file := range borrowed {
		borrow(file.Path, file.Content)
	}
	given, err := scene.filesBeside(ctx, changes)
	if err != nil {
		return err
	}
	definition, inline := s.definitionAt(scene.Files.Proof(), a.Trial.CandidateRevision), scene.Files.Stage()
	for _, file := range given {
		var sources []workspace.Reference
		if delete(changes, file.Path); file.From == "" {
			err = inline.Write(ctx, file.Path, vfs.AnyVersion, strings.NewReader(file.Text))
		} else if sources, err = definition.References(ctx, vfs.MountDefinition, file.Source()); len(sources) > 0 {
			borrow(file.Path, sources[0].Content)
		}
		if err != nil {
			return err
		}
	}
	// While the trial is open, all that is borrowed is kept.
	return whileOpen(ctx, s.Store, a.Trial.ID, func(tx *db.Queries) error {
		return scene.Files.Apply(ctx, tx, workspace.Cause{Reason: "check"}, slices.AppendSeq(inline.Changes(), maps.Values(changes)))
	})
}

// filesBeside returns the check's files, but for those that have a rival in the definition or among the side's own.
func (s Scene) filesBeside(ctx context.Context, own map[string]vfs.Change) (files []check.File, _ error) {
	for _, file := range s.Check.Files {
		rivals := rivalsOf(file.Path)
		defined, err := present(ctx, s.Files, rivals)
		if err != nil {
			return nil, err
		}
		if len(defined) == 0 && !slices.ContainsFunc(rivals, func(rival string) bool { return own[rival].To != nil }) {
			files = append(files, file)
		}
	}
	return files, nil
}

// rivalsOf returns the paths that a check's file gives way to, if a side has one. Skills, notes on them and subagents
// are what is being tried: if a check's copy took their place, no change to them could break it. A skill gives way as a whole.
func rivalsOf(file string) (rivals []string) {
	const skills = agentfile.SkillsFolder + "/"
	for _, folder := range []string{skills, agentfile.NotesFolder + "/", agentfile.SubagentsFolder + "/"} {
		if strings.HasPrefix(file, folder) {
			rivals = append(rivals, file)
		}
	}
	for folder := path.Dir(file); strings.HasPrefix(folder, skills); folder = path.Dir(folder) {
		rivals = append(rivals, folder+"/"+agentfile.SkillFile)
	}
	return rivals
}
