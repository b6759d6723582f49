package proposal

import (
	"context"
	"fmt"
	"math"
	"time"

	"warren/pkg/id"
	"warren/pkg/notice"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// DeclinedTime is how long a proposal is kept once it has been declined.
const DeclinedTime = 90 * 24 * time.Hour

// Erase deletes a user's proposals to an agent, and their comments on others', in the caller's
// transaction, before any personal tree is locked. What was accepted stays in the definition.
func Erase(ctx context.Context, tx *db.Queries, agentID, userID string) error {
	own, err := listAll(ctx, tx, agentID, userID)
	if err == nil && len(own) > 0 { // Most workspaces have none, and are erased without waiting for the definition.
		err = removeAll(ctx, tx, agentID, userID)
	}
	if err == nil {
		err = tx.EraseProposalComments(ctx, db.EraseProposalCommentsParams{UserID: userID, AgentID: agentID})
	}
	if err != nil {
		return fmt.Errorf("erase proposals to agent %s: %w", agentID, err)
	}
	return nil
}

// Purge deletes all the proposals to an agent whose definition is about to go. Their authors get their copies back.
func Purge(ctx context.Context, tx *db.Queries, agentID, deletedBy string) error {
	if _, err := tx.LockTree(ctx, agentID); err != nil && !store.NoRows(err) {
		return err
	}
	if err := (settlement{actorID: deletedBy}).apply(ctx, tx, agentID); err != nil {
		return err
	}
	return removeAll(ctx, tx, agentID, "")
}

// Expire deletes the proposals that were declined long enough ago.
func Expire(ctx context.Context, st *store.Store, now time.Time) error {
	old, err := st.Read().ProposalsDeclinedBefore(ctx, now.Add(-DeclinedTime).UnixMicro())
	for i := 0; err == nil && i < len(old); i++ {
		// One that is declined never changes, and nothing copies its files, so this needs no lock.
		err = st.Tx(ctx, func(tx *db.Queries) error { return remove(ctx, tx, old[i]) })
	}
	if err != nil {
		return fmt.Errorf("expire proposals: %w", err)
	}
	return nil
}

// listAll is of everyone if authorID is empty.
func listAll(ctx context.Context, tx *db.Queries, agentID, authorID string) ([]db.ProposalsRow, error) {
	return tx.Proposals(ctx, db.ProposalsParams{AgentID: agentID, AuthorID: authorID, FromID: id.Last, Most: math.MaxInt32})
}

func removeAll(ctx context.Context, tx *db.Queries, agentID, authorID string) error {
	if _, err := tx.LockTree(ctx, agentID); err != nil && !store.NoRows(err) {
		return err
	}
	all, err := listAll(ctx, tx, agentID, authorID)
	for i := 0; err == nil && i < len(all); i++ {
		err = remove(ctx, tx, all[i].Proposal)
	}
	return err
}

func remove(ctx context.Context, tx *db.Queries, row db.Proposal) error {
	items, err := tx.ProposedItems(ctx, row.ID)
	if err != nil {
		return err
	}
	pins := []string{editionPin(row.ID, asSent), editionPin(row.ID, row.Edition)}
	for _, item := range items {
		if item.Aside {
			pins = append(pins, copyOf(row, item).Pin)
		}
	}
	for _, name := range pins {
		if err := workspace.Unpin(ctx, tx, name); err != nil {
			return err
		}
	}
	if err := notice.Withdraw(ctx, tx, row.ID); err != nil {
		return err
	}
	return tx.DeleteProposal(ctx, row.ID)
}
