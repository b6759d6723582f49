package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// maxListedPaths keeps a revision that moved a large folder small in lists.
const maxListedPaths = 100

// Revision is one commit to one tree.
type Revision struct {
	ID    string
	Mount string
	Cause
	ActorID string
	// ActorName is empty if that user has been deleted.
	ActorName string
	At        time.Time
	// Paths holds the first of the PathCount paths that changed.
	Paths     []string
	PathCount int
}

// RevisionCursor is a place in the history of both trees. The zero value is its newest end.
type RevisionCursor struct {
	At    int64
	Mount string
}

// Cursor is where a listing that begins with r starts.
func (r Revision) Cursor() RevisionCursor {
	return RevisionCursor{At: r.At.UnixMicro(), Mount: r.Mount}
}

// Revisions lists the history of the workspace, newest first. With a path, it
// lists only the revisions that changed that file.
func (c *CompositeFilesystem) Revisions(ctx context.Context, path string, from RevisionCursor, most int) ([]Revision, error) {
	path, err := cleanPath(path)
	if err != nil {
		return nil, err
	}
	var rows []db.RevisionRow
	for _, tree := range c.histories() {
		until := cmp.Or(from.At, math.MaxInt64)
		if tree.mount < from.Mount {
			until-- // Times are unique within a tree, and the mount breaks a tie between two.
		}
		found, err := tree.revisions(ctx, path, until, most)
		if err != nil {
			return nil, fmt.Errorf("list revisions of tree %s: %w", tree.id, err)
		}
		rows = append(rows, found...)
	}
	slices.SortStableFunc(rows, func(a, b db.RevisionRow) int { return cmp.Compare(b.Revision.CreatedAt, a.Revision.CreatedAt) })

	revisions := make([]Revision, min(len(rows), most))
	for i := range revisions {
		if revisions[i], err = c.treeByID(rows[i].Revision.TreeID).describeRevision(ctx, rows[i]); err != nil {
			return nil, err
		}
	}
	return revisions, nil
}

// histories returns the trees whose history the principal sees. The draft's has what was never published.
func (c *CompositeFilesystem) histories() []*tree {
	return slices.DeleteFunc(c.trees(), func(t *tree) bool { return t.at != Latest })
}

func (t *tree) revisions(ctx context.Context, path string, until int64, most int) ([]db.RevisionRow, error) {
	if path == "" {
		rows, err := t.q.Revisions(ctx, db.RevisionsParams{TreeID: t.id, Until: until, Most: int32(most)})
		return asRevisionRows(rows), err
	}
	rows, err := t.q.RevisionsOfFile(ctx, db.RevisionsOfFileParams{TreeID: t.id, Path: path, Until: until, Most: int32(most)})
	return asRevisionRows(rows), err
}

func asRevisionRows[Row db.RevisionsRow | db.RevisionsOfFileRow](rows []Row) []db.RevisionRow {
	converted := make([]db.RevisionRow, len(rows))
	for i, row := range rows {
		converted[i] = db.RevisionRow(row)
	}
	return converted
}

// revision finds a revision, which must be of one of this workspace's trees.
func (c *CompositeFilesystem) revision(ctx context.Context, revisionID string) (*tree, db.RevisionRow, error) {
	if !id.Valid(revisionID) {
		return nil, db.RevisionRow{}, fault.Missing("revision")
	}
	row, err := c.store.Read().Revision(ctx, revisionID)
	if err != nil && !store.NoRows(err) {
		return nil, db.RevisionRow{}, fmt.Errorf("read revision %s: %w", revisionID, err)
	}
	tree := c.treeByID(row.Revision.TreeID)
	if tree == nil {
		return nil, db.RevisionRow{}, fault.Missing("revision")
	}
	return tree, row, nil
}

func (c *CompositeFilesystem) treeByID(treeID string) *tree {
	for _, tree := range c.histories() {
		if tree.id == treeID {
			return tree
		}
	}
	return nil
}

func (t *tree) describeRevision(ctx context.Context, row db.RevisionRow) (Revision, error) {
	revision := Revision{
		ID: row.Revision.ID, Mount: t.mount, At: store.Time(row.Revision.CreatedAt),
		Cause:   Cause{RunID: row.Revision.RunID, Reason: row.Revision.Reason, Untrusted: row.Revision.Untrusted},
		ActorID: row.Revision.ActorID, ActorName: row.Username.String, PathCount: int(row.Revision.PathCount),
	}
	deltas, err := t.deltas(ctx, row.Revision.Number, "", maxListedPaths)
	for _, delta := range deltas {
		revision.Paths = append(revision.Paths, delta.path)
	}
	return revision, err
}

// delta is what a revision did to one path. nil means that there was no file.
type delta struct {
	path          string
	before, after *db.FileVersion
}

// deltas returns the first of a revision's changes whose paths sort after the one given.
func (t *tree) deltas(ctx context.Context, revision int64, after string, most int) ([]delta, error) {
	query := db.FilesAddedInParams{TreeID: t.id, Revision: revision, After: after, Most: int32(most)}
	added, err := t.q.FilesAddedIn(ctx, query)
	if err != nil {
		return nil, fmt.Errorf("read what revision %d added to tree %s: %w", revision, t.id, err)
	}
	removed, err := t.q.FilesRemovedIn(ctx, db.FilesRemovedInParams(query))
	if err != nil {
		return nil, fmt.Errorf("read what revision %d removed from tree %s: %w", revision, t.id, err)
	}
	return pair(removed, added, most), nil
}

// pair joins the first rows of each side by path.
func pair(removed, added []db.FileVersion, most int) []delta {
	byPath := make(map[string]delta, len(added))
	for _, row := range removed {
		byPath[row.Path] = delta{path: row.Path, before: &row}
	}
	for _, row := range added {
		byPath[row.Path] = delta{path: row.Path, before: byPath[row.Path].before, after: &row}
	}
	deltas := slices.SortedFunc(maps.Values(byPath), func(a, b delta) int { return cmp.Compare(a.path, b.path) })
	return deltas[:min(len(deltas), most)]
}
