package workspace

import (
	"context"
	"fmt"

	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Stamp is a moment in a workspace's history. It is the same for as long as the files are.
type Stamp struct {
	Definition, Personal int64
	// Changed tells a personal tree from one of the same length that has been erased.
	Changed int64
}

// Stamp returns the present one.
func (c *CompositeFilesystem) Stamp(ctx context.Context) (Stamp, error) {
	return c.stampIn(ctx, c.store.Read())
}

// LockAt locks both trees for the rest of the caller's transaction. It fails with
// a Stale fault if the principal's files, or what is published, have changed since the stamp.
func (c *CompositeFilesystem) LockAt(ctx context.Context, tx *db.Queries, since Stamp) error {
	if err := c.lock(ctx, tx, true); err != nil {
		return err
	}
	agent, err := c.agent.Recheck(ctx, tx, c.agent.Level())
	if err != nil {
		return err
	}
	now, err := c.stampIn(ctx, tx)
	if err == nil && (now != since || agent.Published() != c.agent.Published()) {
		return fault.New(fault.Stale, "workspace_changed", "the workspace has changed meanwhile")
	}
	return err
}

func (c *CompositeFilesystem) stampIn(ctx context.Context, q *db.Queries) (Stamp, error) {
	rows, err := q.TreeStamps(ctx, db.TreeStampsParams{Definition: c.definition.id, Personal: c.personal.id})
	if err != nil {
		return Stamp{}, fmt.Errorf("read when tree %s changed: %w", c.personal.id, err)
	}
	stamp := Stamp{Definition: c.definition.at}
	for _, row := range rows {
		if row.ID == c.personal.id {
			stamp.Personal, stamp.Changed = row.Head, row.ChangedAt
		} else if c.definition.at == Latest {
			stamp.Definition = row.Head
		}
	}
	return stamp, nil
}

// Held reports whether a commit since the stamp gave a path this version, or deleted it if that is "".
func (c *CompositeFilesystem) Held(ctx context.Context, since Stamp, path, version string) (bool, error) {
	path, _ = cleanPath(path) // One that is invalid becomes the root, which is never a file.
	for _, tree := range c.histories() {
		query := db.HeldSinceParams{TreeID: tree.id, Path: path, Version: store.Text(version), Revision: since.Personal}
		if tree == c.definition {
			query.Revision = since.Definition
		}
		if held, err := tree.q.HeldSince(ctx, query); held || err != nil {
			return held, err
		}
	}
	return false, nil
}
