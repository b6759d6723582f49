package lesson

import (
	"context"
	"maps"

	"warren/pkg/agentfile"
	"warren/pkg/store/db"
	"warren/pkg/trial"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// triedFolders has all that a trial gets of a user's own files. Their memory is no part of it.
var triedFolders = []string{agentfile.SkillsFolder, agentfile.SubagentsFolder, agentfile.NotesFolder}

// candidate is a lesson as it would go live at one moment.
type candidate struct {
	files *workspace.CompositeFilesystem
	// stamp is read before the rest, so if it still holds, so does the rest.
	stamp  workspace.Stamp
	merged workspace.Merged
	// order tries the user's agent with the merged changes, beside the same without them.
	order trial.Order
}

func readCandidate(ctx context.Context, q *db.Queries, files *workspace.CompositeFilesystem, lessonID string) (c candidate, err error) {
	c.files = files
	if c.stamp, err = files.Stamp(ctx); err != nil {
		return c, err
	}
	a, err := files.Amendment(ctx, q, lessonID)
	if err != nil {
		return c, err
	}
	if c.merged, err = files.Merge(ctx, a); err != nil {
		return c, err
	}
	defined, err := contentsOf(ctx, files, vfs.MountDefinition)
	if err != nil {
		return c, err
	}
	own, err := contentsOf(ctx, files, vfs.MountPersonal)
	if err != nil {
		return c, err
	}
	c.order = trial.Order{
		Purpose:   Purpose,
		Baseline:  new(sideOf(c.stamp.Definition, defined, own, nil)),
		Candidate: sideOf(c.stamp.Definition, defined, own, c.merged.Changes),
	}
	return c, nil
}

// contents is files by path.
type contents map[string]*vfs.Content

func contentsOf(ctx context.Context, files *workspace.CompositeFilesystem, mount string) (contents, error) {
	all := contents{}
	for _, folder := range triedFolders {
		found, err := files.References(ctx, mount, folder)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			all[file.Path] = &file.Content
		}
	}
	return all, nil
}

// sideOf returns the agent as its user would have it after some changes, which may be to either tree.
func sideOf(revision int64, defined, own contents, changes []vfs.Change) trial.Side {
	side := trial.Side{Revision: revision}
	defined, own = maps.Clone(defined), maps.Clone(own)
	for _, change := range changes {
		switch {
		case change.Mount == vfs.MountPersonal:
			own[change.Path] = change.To
			continue
		case change.To == nil:
			side.Hidden = append(side.Hidden, change.Path)
		default:
			side.Files = append(side.Files, workspace.Reference{Path: change.Path, Content: *change.To})
		}
		defined[change.Path] = change.To
	}
	// A side's file takes the place of the definition's, where a user's own gives way to it.
	for path, content := range own {
		if content != nil && defined[path] == nil {
			side.Files = append(side.Files, workspace.Reference{Path: path, Content: *content})
		}
	}
	return side
}
