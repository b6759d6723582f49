package workspace

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// At returns the workspace as it was. A view of a published version has no other revision of the definition.
func (c *CompositeFilesystem) At(revisions vfs.Revisions) vfs.Reader {
	return c.AsOf(revisions)
}

// AsOf is [CompositeFilesystem.At] for a caller who needs more than a tool does.
func (c *CompositeFilesystem) AsOf(revisions vfs.Revisions) *CompositeFilesystem {
	then := *c
	then.definition, then.personal = c.definition.pinned(revisions.Definition), c.personal.pinned(revisions.Personal)
	return &then
}

// PersonalRevision returns the latest.
func (c *CompositeFilesystem) PersonalRevision(ctx context.Context) (int64, error) {
	stamp, err := c.Stamp(ctx)
	return stamp.Personal, err
}

// ChangedByHand reports whether a person has, or may have, changed a personal file since a revision.
func (c *CompositeFilesystem) ChangedByHand(ctx context.Context, path string, since int64) (bool, error) {
	changed, err := c.store.Read().ChangedByHand(ctx, db.ChangedByHandParams{TreeID: c.personal.id, Path: path, Revision: since})
	if err != nil {
		return false, fmt.Errorf("read the history of a file in tree %s: %w", c.personal.id, err)
	}
	return changed, nil
}

// Find yields the files under a well-known folder whose paths have an ending, in any letter case.
func (c *CompositeFilesystem) Find(ctx context.Context, folder, ending string) iter.Seq2[vfs.File, error] {
	var sources merged
	for _, tree := range c.treesOf(folder) {
		sources = append(sources, endingIn{tree: tree, ending: strings.ToLower(ending)})
	}
	return walk(ctx, sources, folder)
}

// endingIn is a tree of which scans see only some files. Its ending has no wildcard of SQL's.
type endingIn struct {
	*tree
	ending string
}

func (e endingIn) scan(ctx context.Context, from, to string, most int) ([]vfs.File, error) {
	if e.at == 0 {
		return nil, nil
	}
	wanted := func(path string) bool {
		return from <= path && path < to && strings.HasSuffix(strings.ToLower(path), e.ending)
	}
	files, err := e.firstFiles(from, most, wanted, func(from string, most int) ([]db.FileVersion, error) {
		return e.cached(rowQuery{from: from, to: to, ending: e.ending, most: most}, func() ([]db.FileVersion, error) {
			return e.q.FilesEndingIn(ctx, db.FilesEndingInParams{TreeID: e.id, FromPath: from, ToPath: to, Pattern: "%" + e.ending, Revision: e.at, Most: int32(most)})
		})
	})
	if err != nil {
		return nil, fmt.Errorf("list tree %s: %w", e.id, err)
	}
	return files, nil
}

// merged is several sources as one.
type merged []source

func (m merged) file(ctx context.Context, path string) (vfs.File, error) {
	return first(m, func(source source) (vfs.File, error) { return source.file(ctx, path) })
}

func (m merged) scan(ctx context.Context, from, to string, most int) ([]vfs.File, error) {
	return scan(ctx, m, from, to, most)
}
