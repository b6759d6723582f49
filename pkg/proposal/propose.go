package proposal

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Preview is all that proposing would send, but for the author's name.
type Preview struct {
	Files      []workspace.FileDiff
	Provenance Provenance
	// Seen makes [Desk.Propose] send exactly this.
	Seen string
}

// parcel is personal files as they were at one revision.
type parcel struct {
	revision   int64
	files      []workspace.Reference
	provenance Provenance
}

// seen has the revision, by which the parcel is found again, and a digest, since history may be gone by then.
func (p parcel) seen() string {
	return fmt.Sprintf("%d.%s", p.revision, digest(p.files, string(p.provenance)))
}

// Preview sends nothing.
func (d Desk) Preview(ctx context.Context, agent access.Agent, paths []string) (Preview, error) {
	p, err := d.pack(ctx, agent, paths, "")
	if err != nil {
		return Preview{}, err
	}
	shown, err := d.Workspaces.Open(agent).Show(ctx, p.files)
	return Preview{Files: shown, Provenance: p.provenance, Seen: p.seen()}, err
}

// pack returns the parcel that was seen or, if none was, the present one.
func (d Desk) pack(ctx context.Context, agent access.Agent, paths []string, seen string) (p parcel, err error) {
	if err := agent.Need(access.Use); err != nil {
		return p, err
	}
	if len(paths) == 0 || len(paths) > MaxFiles {
		return p, fault.New(fault.Invalid, "invalid_field", "paths must name from 1 to %d files or folders", MaxFiles)
	}
	files := d.Workspaces.Open(agent)
	if revision, _, _ := strings.Cut(seen, "."); seen == "" {
		p.revision, err = files.PersonalRevision(ctx)
	} else if p.revision, err = strconv.ParseInt(revision, 10, 64); err != nil {
		err = fault.New(fault.Invalid, "invalid_field", "seen is not one that a preview gave")
	}
	if err != nil {
		return p, err
	}
	offer, err := files.Offer(ctx, p.revision, paths, MaxFiles)
	if err != nil {
		return p, err
	}
	if p.files, p.provenance = offer.Files, Trusted; offer.Untrusted {
		p.provenance = Untrusted
	}
	if seen != "" && seen != p.seen() {
		return p, fault.New(fault.Stale, "proposal_changed", "these are not the files that you were shown, so nothing was sent; look again")
	}
	return p, checkSize(p.files)
}

// Propose sends files to the editors: as a preview showed them, or if seen is empty, as they are.
func (d Desk) Propose(ctx context.Context, agent access.Agent, paths []string, seen string) (proposalID string, _ error) {
	p, err := d.pack(ctx, agent, paths, seen)
	if err != nil {
		return "", err
	}
	if seen == "" {
		p.provenance = Unstated
	}
	row := db.Proposal{ID: id.New(), AgentID: agent.ID(), AuthorID: agent.Principal(), Provenance: string(p.provenance)}
	items := itemsOf(row.ID, p.files)
	row.Title = titleOf(items)
	err = d.Store.Tx(ctx, func(tx *db.Queries) error {
		if _, err := workspace.LockDefinition(ctx, tx, agent.ID()); err != nil {
			return err
		}
		if err := d.Workspaces.Open(agent).Lock(ctx, tx, nil); err != nil {
			return err
		}
		return create(ctx, tx, row, items, p.files)
	})
	if err != nil {
		return "", fmt.Errorf("propose to agent %s: %w", agent.ID(), err)
	}
	// It stands without a trial, which an editor can start. Why it has none is not for its author to know.
	if err := d.try(ctx, agent, row, p.files); err != nil && !fault.Is(err, fault.Conflict) {
		d.Log.WarnContext(ctx, "a proposal has no trial", "proposal", row.ID, "error", err)
	}
	return row.ID, nil
}

func create(ctx context.Context, tx *db.Queries, row db.Proposal, items []db.ProposedItem, files []workspace.Reference) error {
	if err := checkRoom(ctx, tx, row, items); err != nil {
		return err
	}
	err := tx.CreateProposal(ctx, db.CreateProposalParams{ID: row.ID, AgentID: row.AgentID, AuthorID: row.AuthorID, Title: row.Title, Provenance: row.Provenance})
	if err != nil {
		return err
	}
	if err := saveItems(ctx, tx, items...); err != nil {
		return err
	}
	if err := workspace.Pin(ctx, tx, editionPin(row.ID, asSent), files); err != nil {
		return err
	}
	return tellEditors(ctx, tx, row, noticeOpened, row.AuthorID)
}

// checkRoom refuses one proposal too many, and a second of the same thing.
func checkRoom(ctx context.Context, tx *db.Queries, row db.Proposal, items []db.ProposedItem) error {
	earlier, err := tx.OpenProposedItems(ctx, db.OpenProposedItemsParams{AuthorID: row.AuthorID, AgentID: row.AgentID})
	if err != nil {
		return err
	}
	open := map[string]bool{}
	for _, other := range earlier {
		if slices.ContainsFunc(items, func(item db.ProposedItem) bool { return item.OwnPath == other.OwnPath }) {
			return fault.New(fault.Conflict, "already_proposed", "you have an open proposal of %s; withdraw that to send it again", other.OwnPath)
		}
		open[other.ProposalID] = true
	}
	if len(open) >= MaxOpen {
		return fault.New(fault.Conflict, "too_many_proposals", "you have %d open proposals for this agent; withdraw one, or wait for its editors", len(open))
	}
	return nil
}

// Withdraw deletes a proposal that has not been accepted, and takes its trial from the editors.
func (d Desk) Withdraw(ctx context.Context, proof access.Proposal) error {
	if !proof.Authored() {
		return fault.New(fault.Forbidden, "not_the_author", "only its author can withdraw a proposal; decline it instead")
	}
	var trialID string
	err := d.change(ctx, proof, access.Keep, func(tx *db.Queries, row db.Proposal) error {
		if trialID = row.TrialID; State(row.State) == Accepted {
			return checkOpen(row)
		}
		return remove(ctx, tx, row)
	})
	if err != nil || trialID == "" {
		return err
	}
	d.stop(ctx, trialID)
	return d.Store.Write().UnshareTrial(ctx, trialID)
}
