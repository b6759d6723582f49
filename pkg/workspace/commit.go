package workspace

import (
	"context"
	"fmt"
	"path"

	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// Cause is why a revision was made. Its actor is whoever opened the workspace.
type Cause struct {
	// RunID is empty when a person made the change by hand.
	RunID  string
	Reason string
}

// Apply records changes inside the caller's transaction, as one revision for
// each tree that they touch. A fault means that a change no longer fits, and
// the caller must roll back.
func (c *CompositeFilesystem) Apply(ctx context.Context, q *db.Queries, cause Cause, changes []vfs.Change) error {
	_, err := c.apply(ctx, q, cause, changes)
	return err
}

// commit is Apply in a transaction of its own.
func (c *CompositeFilesystem) commit(ctx context.Context, reason string, changes ...vfs.Change) (revisions map[*tree]string, err error) {
	err = c.store.Tx(ctx, func(q *db.Queries) error {
		revisions, err = c.apply(ctx, q, Cause{Reason: reason}, changes)
		return err
	})
	return revisions, err
}

// apply returns the id of each tree's new revision.
func (c *CompositeFilesystem) apply(ctx context.Context, q *db.Queries, cause Cause, changes []vfs.Change) (map[*tree]string, error) {
	revisions, byTree := map[*tree]string{}, map[*tree][]vfs.Change{}
	for _, change := range changes {
		tree := c.treeOf(change.Path)
		if byTree[tree] = append(byTree[tree], change); revisions[tree] == "" {
			revisions[tree] = id.New()
		}
	}
	// Every writer locks the trees in this order, so none can deadlock.
	trees := c.trees()
	for i, tree := range trees {
		own := byTree[tree]
		if len(own) == 0 {
			continue
		}
		head, err := q.AdvanceTree(ctx, tree.id)
		if err != nil {
			return nil, fmt.Errorf("lock tree %s: %w", tree.id, err)
		}
		if err := tree.replace(ctx, q, head, own); err != nil {
			return nil, err
		}
		revision := db.CreateRevisionParams{
			ID: revisions[tree], TwinID: revisions[trees[1-i]], TreeID: tree.id, Number: head.Head, CreatedAt: head.ChangedAt,
			ActorID: c.actor, RunID: cause.RunID, Reason: cause.Reason, PathCount: int32(len(own)),
		}
		if err := q.CreateRevision(ctx, revision); err != nil {
			return nil, fmt.Errorf("record a revision of tree %s: %w", tree.id, err)
		}
	}
	return revisions, nil
}

func (c *CompositeFilesystem) trees() []*tree {
	return []*tree{c.definition, c.personal}
}

// replace removes before it adds, so that one revision can turn a file into a folder.
func (t *tree) replace(ctx context.Context, q *db.Queries, head db.AdvanceTreeRow, changes []vfs.Change) error {
	existed := make([]bool, len(changes))
	for i, change := range changes {
		current, err := q.RemoveFileVersion(ctx, db.RemoveFileVersionParams{TreeID: t.id, Path: change.Path, Revision: head.Head})
		if err != nil && !store.NoRows(err) {
			return fmt.Errorf("replace a file in tree %s: %w", t.id, err)
		}
		if err := checkBase(change.Path, change.Base, current); err != nil {
			return err
		}
		if existed[i] = current != ""; !existed[i] && change.To == nil {
			return noFile(change.Path)
		}
	}

	folders := map[string]bool{".": true}
	for i, change := range changes {
		if change.To == nil {
			continue
		}
		if err := checkFresh(change.To); err != nil {
			return err
		}
		if !existed[i] {
			if err := t.checkRoom(ctx, q, change.Path, folders); err != nil {
				return err
			}
		}
		err := q.AddFileVersion(ctx, db.AddFileVersionParams{
			TreeID: t.id, Path: change.Path, AddedIn: head.Head, ModifiedAt: head.ChangedAt,
			Version: change.To.Version, Size: change.To.Size, BlobKey: change.To.BlobKey,
		})
		if err != nil {
			return fmt.Errorf("add a file to tree %s: %w", t.id, err)
		}
	}
	return nil
}

func checkBase(path, base, current string) error {
	switch base {
	case current, vfs.AnyVersion:
		return nil
	case "":
		return Exists(path)
	}
	return Changed(path)
}

// checkRoom keeps a name from being both a file and a folder, which no real
// directory could hold. folders remembers the names that are known to be no file.
func (t *tree) checkRoom(ctx context.Context, q *db.Queries, file string, folders map[string]bool) error {
	from, to := span(file)
	inside, err := t.rows(ctx, q, from, to, 1)
	if err != nil {
		return err
	}
	if len(inside) > 0 {
		return isFolder(file)
	}
	for folder := path.Dir(file); !folders[folder]; folder = path.Dir(folder) {
		_, err := q.CurrentFile(ctx, db.CurrentFileParams{TreeID: t.id, Path: folder})
		if err == nil {
			return isFile(folder)
		}
		if !store.NoRows(err) {
			return fmt.Errorf("look up a folder in tree %s: %w", t.id, err)
		}
		folders[folder] = true
	}
	return nil
}
