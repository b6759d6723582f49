package access

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/store"
)

// Trial is proof that the caller may know how a trial stands.
type Trial struct {
	id       string
	agent    Agent
	readable bool
}

// ID is the trial's id.
func (t Trial) ID() string { return t.id }

// Agent is the agent that is tried.
func (t Trial) Agent() Agent { return t.agent }

// Readable reports whether the caller may read the definition that was tried, and so its
// checks and their runs. Otherwise they may have only counts.
func (t Trial) Readable() bool { return t.readable }

// Trial checks that the caller started it or, if it is shared, edits its agent.
func (c *Checker) Trial(ctx context.Context, trialID string) (Trial, error) {
	actor, err := Caller(ctx)
	if err != nil {
		return Trial{}, err
	}
	row, err := store.Find(ctx, "trial", trialID, c.q.TrialAccess)
	if err != nil {
		return Trial{}, err
	}
	agent, err := checkAgent(ctx, c.q, row.AgentID, actor.ID, Keep)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return Trial{}, err
	}
	if err != nil || row.UserID != actor.ID && (!row.Shared || agent.level < Edit) {
		return Trial{}, fault.Missing("trial")
	}
	published := row.CandidateRevision == agent.published && (row.BaselineRevision == 0 || row.BaselineRevision == agent.published)
	return Trial{id: trialID, agent: agent, readable: agent.level >= Edit || agent.level == Fork && published}, nil
}
