package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path"

	"warren/pkg/access"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/usage"
	"warren/pkg/vfs"
)

// Cause is why a revision was made. Its actor is whoever opened the workspace.
type Cause struct {
	// RunID is empty when a person made the change by hand.
	RunID  string
	Reason string
	// Untrusted says that the run's conversation had read untrusted content.
	Untrusted bool
}

// Apply records changes inside the caller's transaction, as one revision for
// each tree that they touch. A fault means that a change no longer fits, and
// the caller must roll back.
func (c *CompositeFilesystem) Apply(ctx context.Context, q *db.Queries, cause Cause, changes []vfs.Change) error {
	_, err := c.apply(ctx, q, cause, changes)
	return err
}

// Revise is Apply that also returns the id of the personal tree's new revision, or else of the definition's, or else "".
func (c *CompositeFilesystem) Revise(ctx context.Context, q *db.Queries, cause Cause, changes []vfs.Change) (string, error) {
	revisions, err := c.apply(ctx, q, cause, changes)
	return cmp.Or(revisions[c.personal], revisions[c.definition]), err
}

// Save is Apply for what a person has staged, in a transaction of its own.
func (c *CompositeFilesystem) Save(ctx context.Context, reason string, staged vfs.Stage) error {
	return c.commit(ctx, reason, staged.Changes()...)
}

// commit is Apply in a transaction of its own.
func (c *CompositeFilesystem) commit(ctx context.Context, reason string, changes ...vfs.Change) error {
	return c.store.Tx(ctx, func(tx *db.Queries) error { return c.Apply(ctx, tx, Cause{Reason: reason}, changes) })
}

// apply returns the id of each tree's new revision.
func (c *CompositeFilesystem) apply(ctx context.Context, q *db.Queries, cause Cause, changes []vfs.Change) (map[*tree]string, error) {
	revisions, byTree := map[*tree]string{}, map[*tree][]vfs.Change{}
	for _, change := range changes {
		tree := c.treeAt(change.Mount)
		if err := c.checkWritable(tree); err != nil {
			return nil, err
		}
		if byTree[tree] = append(byTree[tree], change); revisions[tree] == "" {
			revisions[tree] = id.New()
		}
	}
	trees, growth := c.trees(), map[string]usage.Growth{}
	for i, tree := range trees {
		own := byTree[tree]
		if len(own) == 0 {
			continue
		}
		head, err := c.advance(ctx, q, tree)
		if err != nil {
			return nil, err
		}
		grew, err := tree.replace(ctx, q, head, own)
		if err != nil {
			return nil, err
		}
		growth[tree.namespace.principal] = growth[tree.namespace.principal].Plus(grew)
		revision := db.CreateRevisionParams{ID: revisions[tree], TwinID: revisions[trees[1-i]], ActorID: c.agent.Principal(), PathCount: int32(len(own))}
		if err := tree.record(ctx, q, head, cause, revision, grew); err != nil {
			return nil, err
		}
	}
	return revisions, c.checkQuotas(ctx, q, growth)
}

// advance locks a tree for a new revision. A write can outlast the access
// that it began with, so that is checked again under the lock.
func (c *CompositeFilesystem) advance(ctx context.Context, q *db.Queries, t *tree) (db.AdvanceTreeRow, error) {
	row, need := db.AdvanceTreeParams{ID: t.id, AgentID: store.Reference(c.agent.ID()), SoleAuthor: c.agent.Principal()}, access.Edit
	if t == c.personal {
		row.UserID, need = store.Reference(c.agent.Principal()), access.Use
	}
	head, err := q.AdvanceTree(ctx, row)
	if err != nil {
		return head, fmt.Errorf("lock tree %s: %w", t.id, err)
	}
	_, err = c.agent.Recheck(ctx, q, need)
	return head, err
}

// record completes a revision that has its ids, its actor and its count.
func (t *tree) record(ctx context.Context, q *db.Queries, head db.AdvanceTreeRow, cause Cause, revision db.CreateRevisionParams, growth usage.Growth) error {
	revision.TreeID, revision.Number, revision.CreatedAt = t.id, head.Head, head.ChangedAt
	revision.RunID, revision.Reason, revision.Untrusted = cause.RunID, cause.Reason, cause.Untrusted
	err := q.CreateRevision(ctx, revision)
	if err == nil && growth != (usage.Growth{}) {
		err = q.MeasureTree(ctx, db.MeasureTreeParams{ID: t.id, Growth: growth.Current, Written: growth.Written})
	}
	if err != nil {
		return fmt.Errorf("record a revision of tree %s: %w", t.id, err)
	}
	return nil
}

// checkQuotas counts a definition against its owner.
func (c *CompositeFilesystem) checkQuotas(ctx context.Context, q *db.Queries, growthByUser map[string]usage.Growth) error {
	for user, growth := range growthByUser {
		if err := usage.CheckStorage(ctx, q, usage.Payer{UserID: user, AgentID: c.agent.ID()}, growth); err != nil {
			return err
		}
	}
	return nil
}

// replace removes before it adds, so that one revision can turn a file into a folder.
func (t *tree) replace(ctx context.Context, q *db.Queries, head db.AdvanceTreeRow, changes []vfs.Change) (growth usage.Growth, _ error) {
	replaced := make([]db.RemoveFileVersionRow, len(changes))
	for i, change := range changes {
		current, err := q.RemoveFileVersion(ctx, db.RemoveFileVersionParams{TreeID: t.id, Path: change.Path, Revision: head.Head})
		if err != nil && !store.NoRows(err) {
			return growth, fmt.Errorf("replace a file in tree %s: %w", t.id, err)
		}
		if err := checkBase(change.Path, change.Base, current.Version); err != nil {
			return growth, err
		}
		growth.Current -= current.Size
		if replaced[i] = current; current.Version == "" && change.To == nil {
			return growth, noFile(change.Path)
		}
	}

	folders := map[string]bool{".": true}
	for i, change := range changes {
		if change.To == nil {
			continue
		}
		if err := checkFresh(change.To); err != nil {
			return growth, err
		}
		if replaced[i].Version == "" {
			if err := t.checkRoom(ctx, q, change.Path, folders); err != nil {
				return growth, err
			}
		}
		if growth.Current += change.To.Size; !change.To.Began.IsZero() {
			growth.Written += change.To.Size
		}
		err := q.AddFileVersion(ctx, db.AddFileVersionParams{
			TreeID: t.id, Path: change.Path, AddedIn: head.Head, ModifiedAt: head.ChangedAt,
			Version: change.To.Version, Size: change.To.Size, BlobKey: change.To.BlobKey, Untrusted: change.To.Untrusted,
			Executable: change.To.Executable || change.To.KeepsMode && replaced[i].Executable,
			Origin:     originAfter(replaced[i].Origin, change.To),
		})
		if err != nil {
			return growth, fmt.Errorf("add a file to tree %s: %w", t.id, err)
		}
	}
	return growth, nil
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
