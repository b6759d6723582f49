// Package erasure is where data ends: when its user erases it, when a deleted
// agent's time in the bin is up, and when retention runs out. Rows go in
// transactions, and [Eraser.Finish] then removes what they referred to.
package erasure

import (
	"context"
	"errors"
	"fmt"
	"time"

	"warren/pkg/audit"
	"warren/pkg/channel"
	"warren/pkg/mcpstate"
	"warren/pkg/notice"
	"warren/pkg/proposal"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vault"
	"warren/pkg/workspace"
)

// BinTime is how long a deleted agent can be restored.
const BinTime = 30 * 24 * time.Hour

// batch keeps each transaction short.
const batch = 100

// Eraser erases. Its callers have checked that they may.
type Eraser struct {
	Store     *store.Store
	Collector workspace.Collector
}

// Workspace erases a user's conversations and personal files with an agent, in
// the caller's transaction. Any run among them is fenced, as its row is gone.
func Workspace(ctx context.Context, tx *db.Queries, agentID, userID string) error {
	if err := tx.DeleteConversationsOf(ctx, db.DeleteConversationsOfParams{AgentID: agentID, UserID: userID}); err != nil {
		return fmt.Errorf("erase conversations with agent %s: %w", agentID, err)
	}
	if err := trials(ctx, tx, agentID, userID); err != nil {
		return err
	}
	if err := proposal.Erase(ctx, tx, agentID, userID); err != nil {
		return err
	}
	if err := belongings(ctx, tx, agentID, userID); err != nil {
		return err
	}
	// A lesson's trial starts with its tree locked, so one may have started while that was waited for.
	return trials(ctx, tx, agentID, userID)
}

// belongings is the rest of a workspace. The rules that "always" saved quote the user's commands.
func belongings(ctx context.Context, tx *db.Queries, agentID, userID string) error {
	if err := schedule.Erase(ctx, tx, agentID, userID); err != nil {
		return err
	}
	if err := notice.Erase(ctx, tx, agentID, userID); err != nil {
		return err
	}
	if err := workspace.ErasePersonal(ctx, tx, agentID, userID); err != nil {
		return err
	}
	if err := tx.EraseRules(ctx, db.EraseRulesParams{UserID: userID, AgentID: agentID}); err != nil {
		return err
	}
	if err := tx.EraseSkillUses(ctx, db.EraseSkillUsesParams{AgentID: agentID, UserID: userID}); err != nil {
		return err
	}
	if err := tx.EraseChannelLinks(ctx, db.EraseChannelLinksParams{UserID: userID, AgentID: agentID}); err != nil {
		return err
	}
	// What a program has listed may come from the workspace's files.
	if err := tx.DeleteListingsOf(ctx, store.Reference(userID)); err != nil {
		return err
	}
	return tx.AbandonSandboxes(ctx, db.AbandonSandboxesParams{UserID: userID, AgentID: agentID})
}

// User erases all a user's workspaces, their secrets, their connections, their links to chats, their rules and their comments.
func (e Eraser) User(ctx context.Context, userID string) error {
	for after := ""; ; {
		workspaces, err := e.Store.Read().WorkspacesOf(ctx, db.WorkspacesOfParams{UserID: userID, After: after, Most: batch})
		if err != nil {
			return fmt.Errorf("list the workspaces of user %s: %w", userID, err)
		}
		if len(workspaces) == 0 {
			q := e.Store.Write()
			return errors.Join(
				vault.OfUser(userID).Erase(ctx, q), mcpstate.Erase(ctx, q, userID), q.EraseRules(ctx, db.EraseRulesParams{UserID: userID}),
				q.EraseChannelLinks(ctx, db.EraseChannelLinksParams{UserID: userID}),
				// An editor may have these with an agent, and no workspace.
				q.EraseProposalComments(ctx, db.EraseProposalCommentsParams{UserID: userID}), notice.Erase(ctx, q, "", userID),
			)
		}
		for _, found := range workspaces {
			after = found.ID
			if err := e.Store.Tx(ctx, func(tx *db.Queries) error { return Workspace(ctx, tx, found.ID, userID) }); err != nil {
				return err
			}
		}
	}
}

// Agent purges an agent if it was deleted before a time. The owner who deleted
// it loses their workspace with it, and everyone else keeps theirs.
func (e Eraser) Agent(ctx context.Context, agentID string, deletedBefore time.Time) error {
	err := e.Store.Tx(ctx, func(tx *db.Queries) error {
		row, err := tx.Agent(ctx, agentID)
		if err != nil {
			return err
		}
		// Conversations are locked before trees. If the agent has been restored, this is rolled back.
		if err := tx.DeleteConversationsOf(ctx, db.DeleteConversationsOfParams{AgentID: agentID, UserID: row.Agent.DeletedBy}); err != nil {
			return err
		}
		if err := trials(ctx, tx, agentID, ""); err != nil {
			return err
		}
		if err := proposal.Purge(ctx, tx, agentID, row.Agent.DeletedBy); err != nil {
			return err
		}
		if err := workspace.EraseDefinition(ctx, tx, agentID); err != nil {
			return err
		}
		purge := db.PurgeAgentParams{ID: agentID, Before: deletedBefore.UnixMicro(), DeletedBy: row.Agent.DeletedBy}
		if _, err := tx.PurgeAgent(ctx, purge); err != nil {
			return err
		}
		for _, erase := range []func(context.Context, string) error{
			tx.DeleteVersions, tx.DeleteGrants, tx.DeleteLimitOf, tx.DeleteAttachedFeedbackOf, tx.DeleteRecentTallies, tx.DeleteTallies, tx.DeleteCheckVerdicts,
		} {
			if err := erase(ctx, agentID); err != nil {
				return err
			}
		}
		if err := belongings(ctx, tx, agentID, row.Agent.DeletedBy); err != nil {
			return err
		}
		if err := vault.OfAgent(agentID).Erase(ctx, tx); err != nil {
			return err
		}
		if err := channel.EraseAll(ctx, tx, agentID); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "agent.purge", TargetID: agentID})
	})
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("purge agent %s: %w", agentID, err)
	}
	return nil
}

// Finish deletes the blobs of whatever has been erased, and its traces in the
// database's files. Whoever calls it next completes what one call fails to.
func (e Eraser) Finish(ctx context.Context) error {
	// The rows that mark blobs have their keys, and so the names of files: scrub last.
	return errors.Join(e.principals(ctx), e.Store.Write().ForgetPurgedAgents(ctx), e.Collector.Sweep(ctx), e.Store.Scrub(ctx))
}

// principals erases the principals of channels and attempts that no longer stand for anyone.
func (e Eraser) principals(ctx context.Context) error {
	abandoned, err := e.Store.Read().AbandonedPrincipals(ctx)
	for i := 0; err == nil && i < len(abandoned); i++ {
		if err = e.User(ctx, abandoned[i]); err == nil {
			err = e.Store.Write().DeleteUser(ctx, abandoned[i])
		}
	}
	return err
}
