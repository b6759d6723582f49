package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// Amendment is changes to files that are stored apart from any revision, with each
// file's contents before and after held by reference. Storing one puts nothing in force.
//
// One of the workspace's trees keeps it: it changes with that tree locked, counts against
// that tree's quota, and goes with that tree's old history and with the tree itself.
// A value is the amendment as it was when it was read.
type Amendment struct {
	ID string
	// keeper is the mount of that tree. It is empty for changes that are read from somewhere else.
	keeper string
	// files is in the order of their paths.
	files []amended
	// revisions is those that it was read from, if it was.
	revisions []string
}

// amended is what an amendment does to one file.
type amended struct {
	delta
	mount string
}

// Changes returns what it does, each against the version that it was made from.
func (a Amendment) Changes() []vfs.Change {
	changes := make([]vfs.Change, len(a.files))
	for i, file := range a.files {
		changes[i] = vfs.Change{Path: file.path, Mount: file.mount, Base: versionOf(file.before), To: contentOf(file.after)}
	}
	return changes
}

// Reversed returns its opposite, to be looked at.
func (a Amendment) Reversed() Amendment {
	opposite := Amendment{files: slices.Clone(a.files)}
	for i, file := range a.files {
		opposite.files[i].before, opposite.files[i].after = file.after, file.before
	}
	return opposite
}

// LeadsTo reports whether changes start from where it leaves the files that both touch.
func (a Amendment) LeadsTo(changes []vfs.Change) bool {
	files := a.byPlace()
	return !slices.ContainsFunc(changes, func(change vfs.Change) bool {
		file, touched := files[place{change.Mount, change.Path}]
		return touched && versionOf(file.after) != change.Base
	})
}

// place tells apart two files with one path.
type place struct{ mount, path string }

func (a Amendment) byPlace() map[place]delta {
	files := make(map[place]delta, len(a.files))
	for _, file := range a.files {
		files[place{file.mount, file.path}] = file.delta
	}
	return files
}

// Amendment reads one that either of the workspace's trees keeps. All who use an agent share
// its definition, so who may see one that the definition keeps is for the caller to decide.
func (c *CompositeFilesystem) Amendment(ctx context.Context, q *db.Queries, amendmentID string) (Amendment, error) {
	row, err := store.Find(ctx, "amendment", amendmentID, q.Amendment)
	if err != nil {
		return Amendment{}, err
	}
	mounts := map[string]string{c.definition.id: vfs.MountDefinition, c.personal.id: vfs.MountPersonal}
	a := Amendment{ID: row.ID, keeper: mounts[row.TreeID]}
	if a.keeper == "" {
		return Amendment{}, fault.Missing("amendment")
	}
	sides, err := q.AmendedFiles(ctx, a.ID)
	if err != nil {
		return Amendment{}, fmt.Errorf("read the files of amendment %s: %w", a.ID, err)
	}
	for i, side := range sides {
		mount := mounts[side.TreeID]
		if mount == "" {
			return Amendment{}, fault.Missing("amendment") // It is to someone else's personal files.
		}
		if i == 0 || side.Path != sides[i-1].Path || side.TreeID != sides[i-1].TreeID {
			a.files = append(a.files, amended{delta: delta{path: side.Path}, mount: mount})
		}
		version := &db.FileVersion{
			Path: side.Path, Version: side.Version, Size: side.Size, BlobKey: side.BlobKey,
			Executable: side.Executable, Origin: side.Origin, ModifiedAt: row.ChangedAt,
		}
		if file := &a.files[len(a.files)-1]; side.IsAfter {
			file.after = version
		} else {
			file.before = version
		}
	}
	return a, nil
}

// Preview returns staged changes as an amendment that is not stored, to be looked at.
func (c *CompositeFilesystem) Preview(ctx context.Context, changes []vfs.Change) (a Amendment, _ error) {
	for _, change := range changes {
		before, err := c.treeAt(change.Mount).row(ctx, c.store.Read(), change.Path)
		if err != nil {
			return Amendment{}, err
		}
		a.files = append(a.files, amended{delta{change.Path, before, rowAfter(change, before)}, change.Mount})
	}
	a.sort()
	return a, nil
}

func (a Amendment) sort() {
	slices.SortStableFunc(a.files, func(one, other amended) int { return strings.Compare(one.path, other.path) })
}

// DiffAmendment shows an amendment's changes to the first files whose paths sort after the one given.
// Someone who is no longer an editor is not shown what one of their own would do to the draft.
func (c *CompositeFilesystem) DiffAmendment(ctx context.Context, a Amendment, after string, most int) ([]FileDiff, error) {
	hidesDraft := a.keeper != vfs.MountDefinition && c.definition.at != Latest
	var deltas []delta
	for _, file := range a.files {
		if file.path > after && len(deltas) < most && (file.mount != vfs.MountDefinition || !hidesDraft) {
			deltas = append(deltas, file.delta)
		}
	}
	return c.personal.diff(ctx, deltas)
}

// Rewrite is the text of a file before a change and after it. A side on which there is no file is empty.
type Rewrite struct{ Before, After string }

// Rewrites reads an amendment's changes to the text files among the personal ones whose paths are wanted.
func (c *CompositeFilesystem) Rewrites(ctx context.Context, a Amendment, wanted func(path string) bool) (rewrites []Rewrite, _ error) {
	for _, file := range a.files {
		if file.mount != vfs.MountPersonal || !wanted(file.path) {
			continue
		}
		texts, omitted, err := c.personal.texts(ctx, file.before, file.after)
		if err != nil {
			return nil, err
		}
		if omitted == "" {
			rewrites = append(rewrites, Rewrite{Before: texts[0], After: texts[1]})
		}
	}
	return rewrites, nil
}
