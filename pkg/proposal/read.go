package proposal

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// List returns the principal's own, or an editor everyone's, from the one with this id on, newest first. An empty state is any.
func (d Desk) List(ctx context.Context, agent access.Agent, state State, from string, most int) ([]Proposal, error) {
	if !slices.Contains([]State{"", Open, Declined, Accepted}, state) {
		return nil, fault.New(fault.Invalid, "invalid_field", "state must be open, declined, accepted or empty")
	}
	query := db.ProposalsParams{AgentID: agent.ID(), State: string(state), FromID: cmp.Or(from, id.Last), Most: int32(most)}
	if agent.Level() < access.Edit {
		query.AuthorID = agent.Principal()
	}
	rows, err := d.Store.Read().Proposals(ctx, query)
	return store.Convert("proposals", rows, err, func(row db.ProposalsRow) Proposal { return describe(row.Proposal, row.Username) })
}

// Details is a proposal with what has become of it.
type Details struct {
	Proposal
	Comments []Comment
	// TrialID is empty if it has had none. Only editors may be told more of that than its counts.
	TrialID string
	// These two are false unless the caller is an editor. A trial is stale once the files or the draft have changed.
	TrialStale, Edited bool
	// These two are zero unless the caller is the author: whether their copy has stepped aside, and where their later changes to it are.
	Aside     bool
	KeptPaths []string
}

// Get returns as much as the caller may know.
func (d Desk) Get(ctx context.Context, proof access.Proposal) (Details, error) {
	q := d.Store.Read()
	found, err := find(ctx, q, proof)
	if err != nil {
		return Details{}, err
	}
	row := found.Proposal
	details := Details{Proposal: describe(row, found.Username), TrialID: row.TrialID}
	if proof.Agent().Level() >= access.Edit {
		head, err := q.TreeHead(ctx, row.AgentID)
		if err != nil {
			return Details{}, fmt.Errorf("read the draft's revision: %w", err)
		}
		details.Edited = row.Edition != asSent
		details.TrialStale = row.TrialID != "" && (row.TriedEdition != row.Edition || details.State == Open && row.TriedRevision != head)
	}
	if proof.Authored() {
		items, err := q.ProposedItems(ctx, row.ID)
		if err != nil {
			return Details{}, fmt.Errorf("list the items of proposal %s: %w", row.ID, err)
		}
		for _, item := range items {
			if details.Aside = details.Aside || item.Aside; item.KeptAt != "" {
				details.KeptPaths = append(details.KeptPaths, item.KeptAt)
			}
		}
	}
	details.Comments, err = comments(ctx, q, row.ID)
	return details, err
}

// edition returns a proposal with the files that the caller may see: an editor the latest, and an author what they sent.
func (d Desk) edition(ctx context.Context, proof access.Proposal) (db.Proposal, []workspace.Reference, error) {
	found, err := find(ctx, d.Store.Read(), proof)
	if err != nil {
		return db.Proposal{}, nil, err
	}
	edition := int32(asSent)
	if proof.Agent().Level() >= access.Edit {
		edition = found.Proposal.Edition
	}
	files, err := workspace.Pinned(ctx, d.Store.Read(), editionPin(proof.ID(), edition))
	if err == nil && len(files) == 0 {
		err = errChanged // No edition is empty, so this one has just been replaced.
	}
	return found.Proposal, files, err
}

// Diff shows an editor what accepting an open proposal would do, with what [Desk.Accept] knows that by. Otherwise it shows the files whole.
func (d Desk) Diff(ctx context.Context, proof access.Proposal) (diffs []workspace.FileDiff, seen string, _ error) {
	row, files, err := d.edition(ctx, proof)
	if err != nil {
		return nil, "", err
	}
	view := d.Workspaces.Open(proof.Agent())
	if proof.Agent().Level() < access.Edit || State(row.State) != Open {
		diffs, err = view.Show(ctx, files)
		return diffs, "", err
	}
	r, err := d.compare(ctx, proof.Agent(), row, files)
	if err != nil {
		return nil, "", err
	}
	diffs, err = view.DiffAmendment(ctx, r.amendment, "", MaxFiles)
	return diffs, r.seen(), err
}

// File returns one of those that [Desk.Diff] shows the caller.
func (d Desk) File(ctx context.Context, proof access.Proposal, path string) (vfs.File, error) {
	_, files, err := d.edition(ctx, proof)
	if err != nil {
		return vfs.File{}, err
	}
	i := indexOf(files, path)
	if i < 0 {
		return vfs.File{}, fault.Missing("file")
	}
	return d.Workspaces.Open(proof.Agent()).Referenced(files[i]), nil
}

// Sent returns the files of a proposal as the caller sent them, or none if someone else did.
func (d Desk) Sent(ctx context.Context, proof access.Proposal) ([]vfs.File, error) {
	if !proof.Authored() {
		return nil, nil
	}
	files, err := workspace.Pinned(ctx, d.Store.Read(), editionPin(proof.ID(), asSent))
	return store.Convert("proposed files", files, err, d.Workspaces.Open(proof.Agent()).Referenced)
}
