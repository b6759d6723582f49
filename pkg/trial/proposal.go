package trial

import (
	"context"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// OfProposals tries files that are offered to the draft.
type OfProposals struct{ Trials Store }

// Try starts a trial of the draft with and without the files, which its editors see and the proof's
// principal pays for. record is part of its transaction. A draft without checks is a Conflict fault.
func (o OfProposals) Try(ctx context.Context, agent access.Agent, files []workspace.Reference, record func(tx *db.Queries, trialID string, revision int64) error) error {
	s := o.Trials
	revision, err := s.Store.Read().TreeHead(ctx, agent.ID())
	if err != nil {
		return fmt.Errorf("read the draft's revision: %w", err)
	}
	if guarded, err := check.Any(ctx, s.definitionAt(agent, revision)); err != nil {
		return err
	} else if !guarded {
		return fault.New(fault.Conflict, "no_checks", "the draft has no checks")
	}
	defer s.Bus.WakeTrials()
	order := Order{Baseline: &Side{Revision: revision}, Candidate: Side{Revision: revision, Files: files}, Shared: true}
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		trialID, err := Open(ctx, tx, agent, order)
		if err != nil {
			return err
		}
		return record(tx, trialID, revision)
	})
}

// Stop cancels a trial, unless it has ended or is gone.
func (o OfProposals) Stop(ctx context.Context, trialID string) error {
	return o.Trials.stop(ctx, trialID, Cancelled, "")
}
