package workspace

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// Snapshot is one tree as it was at a moment, without the settings. It is for
// keeping something that is derived from the files in step with them.
type Snapshot struct {
	// Key is the same for all who see the same tree, or the same published version of it, with the same omissions.
	Key string
	At  Moment
	// Mount is that of its files.
	Mount string

	store *store.Store
	// seen is the tree as the workspace has it, and fixed is that tree at this moment.
	seen, fixed *tree
}

// Moment is a revision of a tree. No tree that is made after an erasure repeats one.
// The zero value is before the first.
type Moment struct {
	revision int64
	// changedAt is zero for a published version, which only ever has one moment.
	changedAt int64
}

// Snapshots returns the trees that this view has, the one in front first, unless they are yet to be written to.
func (c *CompositeFilesystem) Snapshots(ctx context.Context) ([]Snapshot, error) {
	all, err := snapshots(ctx, c.store, c.trees()...)
	return slices.DeleteFunc(all, func(s Snapshot) bool { return s.At == Moment{} }), err
}

// Renewed returns the same tree as it is now.
func (s Snapshot) Renewed(ctx context.Context) (Snapshot, error) {
	renewed, err := snapshots(ctx, s.store, s.seen)
	if err != nil {
		return Snapshot{}, err
	}
	return renewed[0], nil
}

// snapshots takes one tree or two.
func snapshots(ctx context.Context, st *store.Store, trees ...*tree) (all []Snapshot, _ error) {
	heads, err := st.Read().TreeStamps(ctx, db.TreeStampsParams{Definition: trees[0].id, Personal: trees[len(trees)-1].id})
	if err != nil {
		return nil, fmt.Errorf("read when tree %s changed: %w", trees[0].id, err)
	}
	for _, t := range trees {
		s := Snapshot{Key: t.id, Mount: t.mount, store: st, seen: t}
		if t.at != Latest {
			s.Key, s.At = fmt.Sprintf("%s@%d", t.id, t.at), Moment{revision: t.at}
		} else if i := slices.IndexFunc(heads, func(head db.TreeStampsRow) bool { return head.ID == t.id }); i >= 0 {
			s.At = Moment{revision: heads[i].Head, changedAt: heads[i].ChangedAt}
		}
		s.Key, s.fixed = s.Key+t.omissionsKey(), t.pinned(s.At.revision)
		all = append(all, s)
	}
	return all, nil
}

// Files yields every file, by path.
func (s Snapshot) Files(ctx context.Context) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		for file, err := range walk(ctx, s.fixed, "") {
			if !vfs.Within(file.Path, reservedFolder) && !yield(file, err) {
				return
			}
		}
	}
}

// File describes the file at a path that Files or ChangedSince gave.
func (s Snapshot) File(ctx context.Context, path string) (vfs.File, error) {
	if vfs.Within(path, reservedFolder) {
		return vfs.File{}, noFile(path)
	}
	return s.fixed.file(ctx, path)
}

// ChangedSince returns up to most of the paths that were written or deleted after
// an earlier moment. known is false if the history no longer has that moment, because
// it has expired or the tree was erased. Then anything may have changed.
func (s Snapshot) ChangedSince(ctx context.Context, since Moment, most int) (paths []string, known bool, err error) {
	q := s.store.Read()
	paths, err = q.PathsChangedSince(ctx, db.PathsChangedSinceParams{TreeID: s.seen.id, Revision: since.revision, Most: int32(most)})
	if err == nil {
		// This comes second: history that is there now was there for the first query.
		known, err = s.seen.passedThrough(ctx, q, since)
	}
	if err != nil {
		return nil, false, fmt.Errorf("list the changes to tree %s: %w", s.seen.id, err)
	}
	return paths, known, nil
}

func (t *tree) passedThrough(ctx context.Context, q *db.Queries, m Moment) (bool, error) {
	return q.TreePassedThrough(ctx, db.TreePassedThroughParams{TreeID: t.id, Revision: m.revision, ChangedAt: m.changedAt})
}
