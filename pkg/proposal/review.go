package proposal

import (
	"cmp"
	"context"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/fault"
	"warren/pkg/notice"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// review is the latest edition of a proposal, set against the draft.
type review struct {
	db.Proposal
	files     []workspace.Reference
	amendment workspace.Amendment
}

func (d Desk) review(ctx context.Context, proof access.Proposal) (review, error) {
	if err := proof.Agent().Need(access.Edit); err != nil {
		return review{}, err
	}
	row, files, err := d.edition(ctx, proof)
	if err != nil {
		return review{}, err
	}
	return d.compare(ctx, proof.Agent(), row, files)
}

func (d Desk) compare(ctx context.Context, editor access.Agent, row db.Proposal, files []workspace.Reference) (review, error) {
	changes := make([]vfs.Change, len(files))
	for i, file := range files {
		changes[i] = vfs.Change{Path: file.Path, Mount: vfs.MountDefinition, To: &file.Content}
	}
	amendment, err := d.Workspaces.Open(editor).Preview(ctx, changes)
	return review{Proposal: row, files: files, amendment: amendment}, err
}

// seen stands for both sides of every file.
func (r review) seen() string {
	var bases []string
	for _, change := range r.amendment.Changes() {
		bases = append(bases, change.Base)
	}
	return digest(r.files, bases...)
}

// checkSeen refuses an editor who saw something else. One who does not say is taken to
// know what the author sent and their own edits, and nothing of the draft.
func (r review) checkSeen(editorID, seen string) error {
	switch {
	case seen == r.seen():
		return nil
	case seen != "":
		return errChanged
	case r.Edition != asSent && r.EditorID != editorID:
		return fault.New(fault.Conflict, "proposal_unseen", "another editor has edited this proposal; get its diff, and accept with seen")
	}
	for _, change := range r.amendment.Changes() {
		if change.Base != "" && change.Base != change.To.Version {
			return fault.New(fault.Conflict, "proposal_unseen", "this would replace %s in the draft; get its diff, and accept with seen", change.Path)
		}
	}
	return nil
}

// checkCurrent is given the row as it is under the lock.
func (r review) checkCurrent(now db.Proposal) error {
	if err := checkOpen(now); err != nil || now.Edition == r.Edition {
		return err
	}
	return errChanged
}

// Accept puts all of a proposal's files into the draft, or none. It does nothing to one that has been accepted.
// seen is from [Desk.Diff], or empty.
func (d Desk) Accept(ctx context.Context, proof access.Proposal, seen string) error {
	r, err := d.review(ctx, proof)
	if err != nil {
		return err
	}
	editor := proof.Agent()
	return d.change(ctx, proof, access.Edit, func(tx *db.Queries, row db.Proposal) error {
		if State(row.State) == Accepted {
			return nil
		}
		if err := cmp.Or(r.checkCurrent(row), r.checkSeen(editor.Principal(), seen)); err != nil {
			return err
		}
		// Each change has the version that was compared with as its base, so a later one is not replaced.
		changes := r.amendment.Changes()
		if err := markOrigins(ctx, tx, row.ID, changes); err != nil {
			return err
		}
		revisionID, err := d.Workspaces.Open(editor).ApplyBorrowed(ctx, tx, "accept", changes)
		if err != nil {
			return err
		}
		if err := conclude(ctx, tx, row, noticeAccepted, db.CloseProposalParams{State: string(Accepted), RevisionID: revisionID}); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{Action: "proposal.accept", TargetID: row.AgentID, Details: audit.Details{"proposal": row.ID}})
	})
}

// Decline does nothing to a proposal that has been declined.
func (d Desk) Decline(ctx context.Context, proof access.Proposal) error {
	var trialID string
	err := d.change(ctx, proof, access.Edit, func(tx *db.Queries, row db.Proposal) error {
		if trialID = row.TrialID; State(row.State) == Declined {
			return nil
		}
		if err := checkOpen(row); err != nil {
			return err
		}
		return conclude(ctx, tx, row, noticeDeclined, db.CloseProposalParams{State: string(Declined)})
	})
	if err == nil {
		d.stop(ctx, trialID)
	}
	return err
}

func conclude(ctx context.Context, tx *db.Queries, row db.Proposal, news notice.Kind, outcome db.CloseProposalParams) error {
	outcome.ID = row.ID
	if err := tx.CloseProposal(ctx, outcome); err != nil {
		return fmt.Errorf("close proposal %s: %w", row.ID, err)
	}
	if err := notice.Withdraw(ctx, tx, row.ID); err != nil {
		return err
	}
	return tell(ctx, tx, row, news, row.AuthorID)
}

// Try starts a trial of the latest edition in the place of any earlier one. The editor pays.
func (d Desk) Try(ctx context.Context, proof access.Proposal) error {
	r, err := d.review(ctx, proof)
	if err != nil {
		return err
	}
	if err := checkOpen(r.Proposal); err != nil {
		return err
	}
	if err := d.try(ctx, proof.Agent(), r.Proposal, r.files); err != nil || r.TrialID == "" {
		return err
	}
	d.stop(ctx, r.TrialID)
	// Withdrawing finds only the latest.
	return d.Store.Write().UnshareTrial(ctx, r.TrialID)
}

func (d Desk) try(ctx context.Context, payer access.Agent, row db.Proposal, files []workspace.Reference) error {
	return d.Trials.Try(ctx, payer, files, func(tx *db.Queries, trialID string, revision int64) error {
		set, err := tx.SetProposalTrial(ctx, db.SetProposalTrialParams{ID: row.ID, TrialID: trialID, TriedEdition: row.Edition, TriedRevision: revision})
		if err == nil && set == 0 {
			return errChanged
		}
		return err
	})
}

// stop saves what is left of a trial that nobody needs. If it fails, the trial ends by itself.
func (d Desk) stop(ctx context.Context, trialID string) {
	if trialID == "" {
		return
	}
	if err := d.Trials.Stop(ctx, trialID); err != nil {
		d.Log.WarnContext(ctx, "a proposal's trial runs on", "trial", trialID, "error", err)
	}
}
