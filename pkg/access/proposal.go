package access

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/store"
)

// Proposal is proof that the caller made a proposal, or edits its agent.
type Proposal struct {
	id       string
	agent    Agent
	authored bool
}

// ID is the proposal's id.
func (p Proposal) ID() string { return p.id }

// Agent is the agent that it is for.
func (p Proposal) Agent() Agent { return p.agent }

// Authored reports whether the caller made it.
func (p Proposal) Authored() bool { return p.authored }

// Proposal lets in an author who has lost the agent too.
func (c *Checker) Proposal(ctx context.Context, proposalID string) (Proposal, error) {
	actor, err := Caller(ctx)
	if err != nil {
		return Proposal{}, err
	}
	row, err := store.Find(ctx, "proposal", proposalID, c.q.Proposal)
	if err != nil {
		return Proposal{}, err
	}
	agent, err := checkAgent(ctx, c.q, row.Proposal.AgentID, actor.ID, Keep)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return Proposal{}, err
	}
	authored := row.Proposal.AuthorID == actor.ID
	if err != nil || !authored && agent.level < Edit {
		return Proposal{}, fault.Missing("proposal")
	}
	return Proposal{id: proposalID, agent: agent, authored: authored}, nil
}
