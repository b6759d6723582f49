package workspace

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// Offer is personal files that could be in the definition, as they were at one revision.
type Offer struct {
	// Files is in the order of their paths.
	Files []Reference
	// Untrusted means that one was written, at some time that history still has, after reading untrusted content.
	Untrusted bool
}

// ShareablePath cleans the path of a file or a folder that can pass from a personal tree to the definition.
func ShareablePath(raw string) (string, error) {
	path, err := cleanPath(raw)
	if err == nil && (placementOf(path) != inEither || !strings.Contains(path, "/")) {
		err = badPath("%q can't be shared; name a skill, a subagent or a knowledge file", path)
	}
	return path, err
}

// Offer finds the files that the personal tree had at or under some paths, but stops once there
// are more than most. It never looks at the definition, so nothing in its answer can tell of that.
func (c *CompositeFilesystem) Offer(ctx context.Context, revision int64, paths []string, most int) (offer Offer, _ error) {
	t, found := c.personal.pinned(revision), map[string]db.FileVersion{}
	for i := 0; i < len(paths) && len(found) <= most; i++ {
		path, err := ShareablePath(paths[i])
		if err != nil {
			return Offer{}, err
		}
		rows, err := t.rowsAt(ctx, t.q, path, most+1)
		if err != nil {
			return Offer{}, err
		}
		if len(rows) == 0 {
			return Offer{}, badPath("you have no file of your own at %s", path)
		}
		for _, row := range rows {
			found[row.Path] = row
		}
	}
	for _, path := range slices.Sorted(maps.Keys(found)) {
		untrusted, err := t.q.EverUntrusted(ctx, db.EverUntrustedParams{TreeID: t.id, Path: path, Revision: revision})
		if err != nil {
			return Offer{}, fmt.Errorf("read the history of a file in tree %s: %w", t.id, err)
		}
		offer.Files = append(offer.Files, Reference{Path: path, Content: *contentOf(new(found[path]))})
		offer.Untrusted = offer.Untrusted || untrusted
	}
	return offer, nil
}

// Show shows files whole, as if each were being added.
func (c *CompositeFilesystem) Show(ctx context.Context, files []Reference) ([]FileDiff, error) {
	deltas := make([]delta, len(files))
	for i, file := range files {
		deltas[i] = delta{path: file.Path, after: file.row()}
	}
	return c.personal.diff(ctx, deltas)
}

// Referenced describes a file that is in none of the workspace's trees, so that it can be read.
func (c *CompositeFilesystem) Referenced(file Reference) vfs.File {
	return c.personal.describe(*file.row())
}

func (r Reference) row() *db.FileVersion {
	return rowAfter(vfs.Change{Path: r.Path, To: &r.Content}, nil)
}

// Store keeps contents that are meant for the draft, for the caller to [Pin]. Otherwise the collector takes them.
func (d Draft) Store(ctx context.Context, path string, r io.Reader) (Reference, error) {
	content, err := d.files.definition.put(ctx, path, r)
	if err != nil {
		return Reference{}, err
	}
	return Reference{Path: path, Content: *content}, nil
}

// Origins returns those of a definition's files at a revision, as in [vfs.Content].
func Origins(ctx context.Context, q *db.Queries, agentID string, revision int64) ([]string, error) {
	origins, err := q.OriginsAt(ctx, db.OriginsAtParams{TreeID: agentID, Revision: revision})
	if err != nil {
		return nil, fmt.Errorf("list the origins of the files of tree %s: %w", agentID, err)
	}
	return origins, nil
}
