package proposal

import (
	"context"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// Settle brings authors' copies into line with a new version, in the transaction that publishes it. A copy is
// aside exactly while the version gives its author the definition's. So a turn needs no query to choose between them.
func Settle(ctx context.Context, tx *db.Queries, publisher access.Agent, version int32, revision int64) error {
	return settlement{actorID: publisher.Principal(), version: version, revision: revision}.apply(ctx, tx, publisher.ID())
}

// settlement is a version, and who made it. Revision zero has no files.
type settlement struct {
	actorID  string
	version  int32
	revision int64
}

// standing is an item of an accepted proposal, and whether the version has it.
type standing struct {
	proposal  db.Proposal
	item      db.ProposedItem
	published bool
	// replaced is false for an author who has lost the agent, and so has only their own copy.
	replaced bool
}

func (s settlement) apply(ctx context.Context, tx *db.Queries, agentID string) error {
	all, err := s.survey(ctx, tx, agentID)
	// Copies return first, since another proposal of the same files may be in this version.
	for _, step := range []func(context.Context, *db.Queries, standing) error{s.stepBack, s.stepAside, s.credit} {
		for i := 0; err == nil && i < len(all); i++ {
			err = step(ctx, tx, all[i])
		}
	}
	if err != nil {
		return fmt.Errorf("settle the proposals of agent %s: %w", agentID, err)
	}
	return nil
}

func (s settlement) survey(ctx context.Context, tx *db.Queries, agentID string) (all []standing, _ error) {
	accepted, err := tx.AcceptedProposals(ctx, agentID)
	if err != nil || len(accepted) == 0 {
		return nil, err
	}
	origins, err := workspace.Origins(ctx, tx, agentID, s.revision)
	if err != nil {
		return nil, err
	}
	for _, found := range accepted {
		items, err := tx.ProposedItems(ctx, found.Proposal.ID)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			published := slices.Contains(origins, originOf(item))
			all = append(all, standing{found.Proposal, item, published, published && access.Level(found.AuthorLevel) >= access.Use})
		}
	}
	return all, nil
}

func (s settlement) stepBack(ctx context.Context, tx *db.Queries, one standing) error {
	if one.replaced || !one.item.Aside {
		return nil
	}
	if err := copyOf(one.proposal, one.item).StepBack(ctx, tx, s.actorID, one.item.KeptAt); err != nil {
		return err
	}
	one.item.Aside, one.item.KeptAt = false, ""
	return saveItems(ctx, tx, one.item)
}

func (s settlement) stepAside(ctx context.Context, tx *db.Queries, one standing) error {
	if !one.replaced || one.item.Aside {
		return nil
	}
	sent, err := workspace.Pinned(ctx, tx, editionPin(one.proposal.ID, asSent))
	if err != nil {
		return err
	}
	one.item.Aside = true
	if one.item.KeptAt, err = copyOf(one.proposal, one.item).StepAside(ctx, tx, s.actorID, sent); err != nil {
		return err
	}
	if err := saveItems(ctx, tx, one.item); err != nil {
		return err
	}
	return tell(ctx, tx, one.proposal, noticePublished, one.proposal.AuthorID)
}

func (s settlement) credit(ctx context.Context, tx *db.Queries, one standing) error {
	if !one.published || one.proposal.Version != 0 {
		return nil
	}
	return tx.SetProposalVersion(ctx, db.SetProposalVersionParams{ID: one.proposal.ID, Version: s.version})
}
