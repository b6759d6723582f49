package workspace

import (
	"cmp"
	"context"

	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// Revert undoes a revision as a new one, and keeps what was done since. If it can't do both for
// every file, it changes nothing. Whatever is to happen alongside is part of its transaction,
// and is given the id that [CompositeFilesystem.Revise] would return.
func (c *CompositeFilesystem) Revert(ctx context.Context, revisionID string, alongside ...func(tx *db.Queries, revertedBy string) error) (Revision, error) {
	tree, row, err := c.revision(ctx, revisionID)
	if err != nil {
		return Revision{}, err
	}
	made, err := c.made(ctx, tree, row.Revision)
	if err != nil {
		return Revision{}, err
	}
	undo, err := c.MergeUndo(ctx, made)
	if err != nil {
		return Revision{}, err
	}
	if !touches(undo.Changes, tree.mount) {
		return Revision{}, fault.New(fault.Conflict, "already_undone", "this change has already been undone")
	}
	cause := Cause{Reason: "revert"}
	err = c.store.Tx(ctx, func(tx *db.Queries) error {
		created, err := c.apply(ctx, tx, cause, undo.Changes)
		// Retention deletes a revision together with the contents that would undo it.
		for _, undone := range made.revisions {
			if err == nil {
				_, err = store.Find(ctx, "revision", undone, tx.Revision)
			}
		}
		for i := 0; i < len(alongside) && err == nil; i++ {
			err = alongside[i](tx, cmp.Or(created[c.personal], created[c.definition]))
		}
		revisionID = created[tree]
		return err
	})
	if err != nil {
		return Revision{}, err
	}
	if _, row, err = c.revision(ctx, revisionID); err != nil {
		return Revision{}, err
	}
	return tree.describeRevision(ctx, row)
}

// Made returns what the commit that made a revision did, to be looked at. Its ID is the one that [CompositeFilesystem.Revise] returned.
func (c *CompositeFilesystem) Made(ctx context.Context, revisionID string) (Amendment, error) {
	tree, row, err := c.revision(ctx, revisionID)
	if err != nil {
		return Amendment{}, err
	}
	return c.made(ctx, tree, row.Revision)
}

// made includes a revision's twin: undoing half of a move between the trees would leave the file in neither.
func (c *CompositeFilesystem) made(ctx context.Context, t *tree, revision db.Revision) (a Amendment, _ error) {
	halves := map[*tree]db.Revision{t: revision}
	if other, twin, err := c.revision(ctx, revision.TwinID); err == nil {
		halves[other] = twin.Revision
	} else if !fault.Is(err, fault.NotFound) {
		return Amendment{}, err
	}
	for t, half := range halves {
		deltas, err := t.deltas(ctx, half.Number, "", int(half.PathCount))
		if err != nil {
			return Amendment{}, err
		}
		for _, delta := range deltas {
			a.files = append(a.files, amended{delta, t.mount})
		}
		if a.revisions = append(a.revisions, half.ID); a.ID == "" || t.mount == vfs.MountPersonal {
			a.ID = half.ID
		}
	}
	a.sort()
	return a, nil
}
