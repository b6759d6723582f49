package workspace

import (
	"context"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/usage"
	"warren/pkg/vfs"
)

// Lock locks the personal tree, and before it the definition if any change is to that, for the rest
// of the caller's transaction. It is for a caller who goes on to make the changes in several steps.
func (c *CompositeFilesystem) Lock(ctx context.Context, tx *db.Queries, changes []vfs.Change) error {
	return c.lock(ctx, tx, touches(changes, vfs.MountDefinition))
}

func touches(changes []vfs.Change, mount string) bool {
	return slices.ContainsFunc(changes, func(change vfs.Change) bool { return change.Mount == mount })
}

func (c *CompositeFilesystem) lock(ctx context.Context, tx *db.Queries, withDefinition bool) error {
	if withDefinition {
		if _, err := LockDefinition(ctx, tx, c.definition.id); err != nil {
			return err
		}
	}
	principal := c.agent.Principal()
	err := tx.LockPersonalTree(ctx, db.LockPersonalTreeParams{
		ID: c.personal.id, AgentID: store.Reference(c.agent.ID()), UserID: store.Reference(principal), SoleAuthor: principal,
	})
	if err != nil {
		return fmt.Errorf("lock tree %s: %w", c.personal.id, err)
	}
	_, err = c.agent.Recheck(ctx, tx, access.Use)
	return err
}

// CreateAmendment stores an empty amendment under a new id, to be kept by the tree at a mount.
// A caller who will add changes to the definition to one that the personal tree keeps calls Lock first.
func (c *CompositeFilesystem) CreateAmendment(ctx context.Context, tx *db.Queries, amendmentID, keeper string) error {
	if err := c.lock(ctx, tx, keeper == vfs.MountDefinition); err != nil {
		return err
	}
	if err := tx.CreateAmendment(ctx, db.CreateAmendmentParams{ID: amendmentID, TreeID: c.treeAt(keeper).id}); err != nil {
		return fmt.Errorf("create amendment %s: %w", amendmentID, err)
	}
	return nil
}

// Amend adds changes to an amendment, in the caller's transaction. They are those that were staged in
// the view that [CompositeFilesystem.Amended] gives.
// A fault means that one no longer fits, and the caller must roll back.
func (c *CompositeFilesystem) Amend(ctx context.Context, tx *db.Queries, amendmentID string, changes []vfs.Change) error {
	keeper, err := c.amend(ctx, tx, amendmentID, changes)
	if err != nil {
		return err
	}
	var growth usage.Growth
	for _, change := range changes {
		if change.To != nil && !change.To.Began.IsZero() {
			growth.Written += change.To.Size
		}
	}
	if err := tx.MeasureTree(ctx, db.MeasureTreeParams{ID: keeper.id, Written: growth.Written}); err != nil {
		return fmt.Errorf("measure tree %s: %w", keeper.id, err)
	}
	return c.checkQuotas(ctx, tx, map[string]usage.Growth{keeper.namespace.principal: growth})
}

// Trace is Amend for changes that the same transaction goes on to apply, which is when they count against quotas.
func (c *CompositeFilesystem) Trace(ctx context.Context, tx *db.Queries, amendmentID string, changes []vfs.Change) error {
	_, err := c.amend(ctx, tx, amendmentID, changes)
	return err
}

func (c *CompositeFilesystem) amend(ctx context.Context, tx *db.Queries, amendmentID string, changes []vfs.Change) (keeper *tree, _ error) {
	row, err := store.Find(ctx, "amendment", amendmentID, tx.Amendment)
	if err != nil {
		return nil, err
	}
	if err := c.lock(ctx, tx, row.TreeID == c.definition.id || touches(changes, vfs.MountDefinition)); err != nil {
		return nil, err
	}
	a, err := c.Amendment(ctx, tx, amendmentID)
	if err != nil {
		return nil, err
	}
	files := a.byPlace()
	for _, change := range changes {
		t := c.treeAt(change.Mount)
		file, touched := files[place{change.Mount, change.Path}]
		if touched {
			var keys []string
			if keys, err = tx.DeleteAmendedFile(ctx, db.DeleteAmendedFileParams{AmendmentID: a.ID, Path: change.Path, TreeID: t.id}); err == nil {
				err = release(ctx, tx, keys)
			}
		} else {
			file.before, err = t.row(ctx, tx, change.Path)
			file.after = file.before
		}
		if err == nil {
			err = t.amendFile(ctx, tx, a.ID, file, change)
		}
		if err != nil {
			return nil, fmt.Errorf("add to amendment %s: %w", a.ID, err)
		}
	}
	return c.treeAt(a.keeper), tx.TouchAmendment(ctx, a.ID)
}

// amendFile stores both sides of a file that has none, unless the change brings it back to what it was.
func (t *tree) amendFile(ctx context.Context, tx *db.Queries, amendmentID string, file delta, change vfs.Change) error {
	if err := checkBase(change.Path, change.Base, versionOf(file.after)); err != nil {
		return err
	}
	if change.To != nil {
		if err := checkFresh(change.To); err != nil {
			return err
		}
	}
	after := rowAfter(change, file.after)
	if alike(file.before, after) {
		return nil
	}
	for isAfter, side := range map[bool]*db.FileVersion{false: file.before, true: after} {
		if side == nil {
			continue
		}
		err := tx.AddAmendedFile(ctx, db.AddAmendedFileParams{
			AmendmentID: amendmentID, Path: change.Path, TreeID: t.id, IsAfter: isAfter,
			Version: side.Version, Size: side.Size, BlobKey: side.BlobKey, Executable: side.Executable, Origin: side.Origin,
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// rowAfter returns the file that a change makes of another, either of which may be nil.
func rowAfter(change vfs.Change, replaced *db.FileVersion) *db.FileVersion {
	to := change.To
	if to == nil {
		return nil
	}
	if replaced == nil {
		replaced = &db.FileVersion{}
	}
	return &db.FileVersion{
		Path: change.Path, Version: to.Version, Size: to.Size, BlobKey: to.BlobKey,
		Executable: to.Executable || to.KeepsMode && replaced.Executable, Origin: originAfter(replaced.Origin, to),
	}
}

// shareable returns a personal file that could be in the definition.
func (c *CompositeFilesystem) shareable(ctx context.Context, tx *db.Queries, raw string) (*db.FileVersion, error) {
	path, err := cleanPath(raw)
	if err != nil {
		return nil, err
	}
	if placementOf(path) != inEither {
		return nil, badPath("%s can't be published; only skills, subagents and knowledge can", path)
	}
	file, err := c.personal.row(ctx, tx, path)
	if err == nil && file == nil {
		err = noFile(path)
	}
	return file, err
}
