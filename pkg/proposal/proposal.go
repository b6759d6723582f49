// Package proposal carries one person's skills, subagents and knowledge to everyone who uses an agent.
//
// A proposal is a copy of personal files, pinned as its author sent them. That is all that the author
// is ever shown. Each edit by an editor pins another edition, which only editors see, and accepting puts the
// latest into the draft. While the published version has what was accepted, the author's own copy steps aside.
//
// A proposal changes only with its agent's definition locked.
package proposal

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Limits on proposals.
const (
	// MaxFiles and MaxBytes are for one proposal.
	MaxFiles = 200
	MaxBytes = 32 << 20
	// MaxOpen is for one author with one agent.
	MaxOpen = 20
	// MaxComments is for one proposal, and MaxComment is in characters.
	MaxComments = 200
	MaxComment  = 4000
)

// State is where a proposal stands.
type State string

// The states. One that is withdrawn is deleted.
const (
	Open     State = "open"
	Declined State = "declined"
	Accepted State = "accepted"
)

// Provenance says whether any of a proposal's files was learned from untrusted content.
type Provenance string

// The provenances.
const (
	// Unstated is for an author who was not shown what would be said.
	Unstated  Provenance = ""
	Trusted   Provenance = "trusted"
	Untrusted Provenance = "untrusted"
)

// Proposal is what its author and the editors alike may know of one.
type Proposal struct {
	ID, AgentID          string
	Title                string
	AuthorID, AuthorName string
	State                State
	// Version is the first that published any of it, or zero.
	Version    int32
	Provenance Provenance
	Created    time.Time
}

func describe(row db.Proposal, authorName string) Proposal {
	return Proposal{
		ID: row.ID, AgentID: row.AgentID, Title: row.Title, AuthorID: row.AuthorID, AuthorName: authorName,
		State: State(row.State), Version: row.Version, Provenance: Provenance(row.Provenance), Created: store.Time(row.CreatedAt),
	}
}

// Trials runs the draft's checks.
type Trials interface {
	// Try starts a trial of the draft with and without files, and calls record in the same transaction.
	// It fails with a Conflict fault if there are no checks.
	Try(ctx context.Context, agent access.Agent, files []workspace.Reference, record func(tx *db.Queries, trialID string, revision int64) error) error
	// Stop does nothing to a trial that has ended or is gone.
	Stop(ctx context.Context, trialID string) error
}

// Desk is where proposals are made, read and decided.
type Desk struct {
	Store      *store.Store
	Workspaces *workspace.Opener
	Trials     Trials
	Log        *slog.Logger
}

// asSent is the edition that the author sent. It stays pinned beside the latest.
const asSent = 0

func editionPin(proposalID string, edition int32) string {
	return fmt.Sprintf("%s/%d", proposalID, edition)
}

func find(ctx context.Context, q *db.Queries, proof access.Proposal) (db.ProposalRow, error) {
	return store.Find(ctx, "proposal", proof.ID(), q.Proposal)
}

// change runs a transaction on a proposal as it is once the definition is locked, if the caller still has a level.
func (d Desk) change(ctx context.Context, proof access.Proposal, need access.Level, fn func(*db.Queries, db.Proposal) error) error {
	return d.Store.Tx(ctx, func(tx *db.Queries) error {
		if _, err := workspace.LockDefinition(ctx, tx, proof.Agent().ID()); err != nil {
			return err
		}
		if _, err := proof.Agent().Recheck(ctx, tx, need); err != nil {
			return err
		}
		found, err := find(ctx, tx, proof)
		if err != nil {
			return err
		}
		return fn(tx, found.Proposal)
	})
}

var errChanged = fault.New(fault.Stale, "proposal_changed", "the proposal or the draft's files have changed since you looked; look again")

func checkOpen(row db.Proposal) error {
	if State(row.State) != Open {
		return fault.New(fault.Conflict, "proposal_closed", "this proposal has been %s", row.State)
	}
	return nil
}

func checkSize(files []workspace.Reference) error {
	var size int64
	for _, file := range files {
		size += file.Size
	}
	if len(files) > MaxFiles || size > MaxBytes {
		return fault.New(fault.TooLarge, "proposal_too_large", "a proposal may have at most %d files, of %d MiB in all", MaxFiles, MaxBytes>>20)
	}
	return nil
}

// digest stands for files, and for whatever else was shown with them.
func digest(files []workspace.Reference, shown ...string) string {
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%q %s %t\n", file.Path, file.Version, file.Executable)
	}
	fmt.Fprintf(hash, "%q", shown)
	return fmt.Sprintf("%x", hash.Sum(nil))
}
