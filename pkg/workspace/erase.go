package workspace

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Whatever copies a reference to a blob has the tree that it copies from locked, or that
// keeps the amendment that it copies from, or checks under that lock that its source is still there. So a blob whose last
// row is deleted here can never get another, and needs no grace period.

// ErasePersonal deletes a personal tree and its history, in the caller's transaction.
func ErasePersonal(ctx context.Context, tx *db.Queries, agentID, principal string) error {
	return erase(ctx, tx, personalTreeID(agentID, principal))
}

// EraseDefinition does the same for a definition. Its forks keep what they refer to.
func EraseDefinition(ctx context.Context, tx *db.Queries, agentID string) error {
	return erase(ctx, tx, agentID)
}

func erase(ctx context.Context, tx *db.Queries, treeID string) error {
	_, err := tx.LockTree(ctx, treeID)
	if err == nil {
		err = tx.MarkBlobsOfTree(ctx, treeID)
	}
	if err == nil {
		err = tx.MarkDerivedBlobsOfTree(ctx, treeID)
	}
	if err == nil {
		err = tx.MarkAmendedBlobsOfTree(ctx, treeID)
	}
	if err == nil {
		err = dropSavedIndex(ctx, tx, treeID)
	}
	if err == nil {
		err = tx.DeleteTree(ctx, treeID)
	}
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("erase tree %s: %w", treeID, err)
	}
	return nil
}

// Forget deletes the revisions and the amendments from before a time, the versions that
// had been replaced by then, and the contents that only those needed.
func Forget(ctx context.Context, st *store.Store, before time.Time) error {
	for after := ""; ; {
		trees, err := st.Read().TreesWithHistoryBefore(ctx, db.TreesWithHistoryBeforeParams{After: after, Before: before.UnixMicro(), Most: scanBatch})
		if err != nil {
			return fmt.Errorf("look for old history: %w", err)
		}
		for _, after = range trees {
			if err := st.Tx(ctx, func(tx *db.Queries) error { return forget(ctx, tx, after, before.UnixMicro()) }); err != nil && !store.NoRows(err) {
				return fmt.Errorf("forget the history of tree %s: %w", after, err)
			}
		}
		if len(trees) < scanBatch {
			return nil
		}
	}
}

// release leaves to the next sweep those of the blobs that no row needs when the transaction ends.
func release(ctx context.Context, tx *db.Queries, keys []string) (err error) {
	for i := 0; i < len(keys) && err == nil; i++ {
		err = tx.MarkErasedBlob(ctx, keys[i])
	}
	return err
}

func forget(ctx context.Context, tx *db.Queries, treeID string, before int64) error {
	if _, err := tx.LockTree(ctx, treeID); err != nil {
		return err
	}
	if err := tx.DeleteRevisionsBefore(ctx, db.DeleteRevisionsBeforeParams{TreeID: treeID, Before: before}); err != nil {
		return err
	}
	if err := tx.DeleteVersionsReplacedBefore(ctx, db.DeleteVersionsReplacedBeforeParams{AgentID: treeID, Before: before}); err != nil {
		return err
	}
	amended, err := tx.DeleteAmendedFilesBefore(ctx, db.DeleteAmendedFilesBeforeParams{TreeID: treeID, Before: before})
	if err != nil {
		return err
	}
	if err := tx.DeleteAmendmentsBefore(ctx, db.DeleteAmendmentsBeforeParams{TreeID: treeID, Before: before}); err != nil {
		return err
	}
	keys, err := tx.DeleteUnneededFileVersions(ctx, treeID)
	if keys = append(keys, amended...); err != nil || len(keys) == 0 {
		return err
	}
	derived, err := tx.DeleteDerivedBlobsWithoutSource(ctx, treeID)
	if err != nil {
		return err
	}
	if err := release(ctx, tx, append(keys, derived...)); err != nil {
		return err
	}
	if err := dropSavedIndex(ctx, tx, treeID); err != nil {
		return err
	}
	return tx.RemeasureTree(ctx, treeID)
}
