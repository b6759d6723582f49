// Package leaving is how people take their data with them or have it erased,
// and what happens to it when their account is deleted.
package leaving

import (
	"context"
	"log/slog"
	"math"
	"strings"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/conversation"
	"warren/pkg/erasure"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
	"warren/services/gateway/internal/account"
	"warren/services/gateway/internal/agent"
)

// anyTime purges an agent however recently it was deleted.
var anyTime = store.Time(math.MaxInt64)

// Desk handles what is asked for.
type Desk struct {
	Store         *store.Store
	Access        *access.Checker
	Accounts      *account.Accounts
	Agents        *agent.Catalog
	Conversations *conversation.Store
	Workspaces    *workspace.Opener
	Eraser        erasure.Eraser
	Log           *slog.Logger
}

// Workspace is what a user has with one agent.
type Workspace struct {
	AgentID, AgentName string
	// Lost means that they can no longer use the agent.
	Lost                 bool
	Conversations, Bytes int64
}

// List returns the caller's workspaces with the agents whose ids come after the one given.
func (d *Desk) List(ctx context.Context, after string, most int) ([]Workspace, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := d.Store.Read().WorkspacesOf(ctx, db.WorkspacesOfParams{UserID: actor.ID, After: after, Most: int32(most)})
	return store.Convert("workspaces", rows, err, func(row db.WorkspacesOfRow) Workspace {
		return Workspace{AgentID: row.ID, AgentName: row.Name, Lost: access.Level(row.Level) < access.Use, Conversations: row.Conversations, Bytes: row.Bytes}
	})
}

// EraseWorkspace erases the principal's conversations and personal files with an agent.
func (d *Desk) EraseWorkspace(ctx context.Context, with access.Agent) error {
	return d.Finish(ctx, d.Store.Tx(ctx, func(tx *db.Queries) error {
		if err := erasure.Workspace(ctx, tx, with.ID(), with.Principal()); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "data.erase", TargetID: with.ID()})
	}))
}

// EraseAll erases all the caller's workspaces and secrets, if the username is theirs.
func (d *Desk) EraseAll(ctx context.Context, username string) error {
	if _, err := access.InPerson(ctx); err != nil {
		return err
	}
	user, err := d.Accounts.Me(ctx)
	if err != nil {
		return err
	}
	if store.Fold(strings.TrimSpace(username)) != store.Fold(user.Username) {
		return fault.Field("username", "not_yours", "username must be your own, to confirm")
	}
	if err := audit.Record(ctx, d.Store.Write(), audit.Act{Action: "data.erase", TargetID: user.ID}); err != nil {
		return err
	}
	return d.Finish(ctx, d.Eraser.User(ctx, user.ID))
}

// Purge erases an agent that is in the bin.
func (d *Desk) Purge(ctx context.Context, binned access.Binned) error {
	return d.Finish(ctx, d.Eraser.Agent(ctx, binned.ID(), anyTime))
}

// DeleteUser deletes an account and all that is its own.
func (d *Desk) DeleteUser(ctx context.Context, admin access.Admin, userID string, will agent.Will) error {
	var binned []string
	bequeath := func(tx *db.Queries) (err error) {
		binned, err = agent.Bequeath(ctx, tx, admin, userID, will)
		return err
	}
	return d.Finish(ctx, d.Accounts.Delete(ctx, admin, userID, bequeath, func() error {
		for _, agentID := range binned {
			if err := d.Eraser.Agent(ctx, agentID, anyTime); err != nil {
				return err
			}
		}
		return d.Eraser.User(ctx, userID)
	}))
}

// Finish follows an erasure that ended with err. Once the rows are gone nobody
// can reach the data, and the runners' upkeep completes what fails here.
func (d *Desk) Finish(ctx context.Context, err error) error {
	if err != nil {
		return err
	}
	if err := d.Eraser.Finish(ctx); err != nil {
		d.Log.WarnContext(ctx, "erased files are left for the next retention pass to delete", "error", err)
	}
	return nil
}
