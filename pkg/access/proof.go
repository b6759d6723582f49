package access

import (
	"context"
	"fmt"

	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Agent is proof of a principal's level with an agent, and so names one workspace.
type Agent struct {
	id, owner, principal string
	level                Level
	published            int64
	hasEditors           bool
}

// NewAgent lets the caller create an agent, and returns the proof for it.
func NewAgent(ctx context.Context) (Agent, error) {
	actor, err := Caller(ctx)
	if err != nil {
		return Agent{}, err
	}
	return Agent{id: id.New(), owner: actor.ID, principal: actor.ID, level: Own}, nil
}

// ID is the agent's id.
func (a Agent) ID() string { return a.id }

// Owner is the user whose namespace holds the definition.
func (a Agent) Owner() string { return a.owner }

// Principal is the user who passed the check.
func (a Agent) Principal() string { return a.principal }

// Level is what the principal had when the check was made.
func (a Agent) Level() Level { return a.level }

// Published is the revision of the definition that was published then, or zero.
func (a Agent) Published() int64 { return a.published }

// HasEditors reports whether anyone but the owner could then read the draft. Only [Checker.Agent] finds out.
func (a Agent) HasEditors() bool { return a.hasEditors }

// Need refuses a proof that is of a lower level.
func (a Agent) Need(level Level) error { return a.level.allows(level, "agent") }

// AtMost gives up whatever is above a level.
func (a Agent) AtMost(level Level) Agent {
	a.level = min(a.level, level)
	return a
}

// Recheck makes the check again inside a transaction, for a change that must
// not land after a revocation.
func (a Agent) Recheck(ctx context.Context, tx *db.Queries, need Level) (Agent, error) {
	if err := a.Need(need); err != nil {
		return Agent{}, err
	}
	return checkAgent(ctx, tx, a.id, a.principal, need)
}

func checkAgent(ctx context.Context, q *db.Queries, agentID, userID string, need Level) (Agent, error) {
	row, err := store.Find(ctx, "agent", agentID, func(ctx context.Context, agentID string) (db.AgentAccessRow, error) {
		return q.AgentAccess(ctx, db.AgentAccessParams{AgentID: agentID, UserID: userID})
	})
	if err != nil {
		return Agent{}, err
	}
	agent := Agent{
		id: agentID, owner: row.OwnerID.String, principal: userID, level: Level(row.Level), published: row.PublishedRevision, hasEditors: row.HasEditors,
	}
	// This is asked apart, since PostgreSQL pays for setting up a subquery even where it has no need of the answer.
	if agent.level < Keep {
		switch keeps, err := q.KeepsWorkspace(ctx, db.KeepsWorkspaceParams{AgentID: agentID, UserID: userID}); {
		case err != nil:
			return Agent{}, fmt.Errorf("look for a workspace with agent %s: %w", agentID, err)
		case keeps:
			agent.level = Keep
		}
	}
	if err := agent.Need(need); err != nil {
		return Agent{}, err
	}
	return agent, nil
}

// Binned is proof that an agent is in the caller's bin.
type Binned struct{ id string }

// ID is the agent's id.
func (b Binned) ID() string { return b.id }

// Conversation is proof that a conversation is the caller's own.
type Conversation struct {
	id    string
	agent Agent
}

// ID is the conversation's id.
func (c Conversation) ID() string { return c.id }

// Agent is the agent that the conversation is with.
func (c Conversation) Agent() Agent { return c.agent }

// Run is proof that a run is in one of the caller's conversations.
type Run struct {
	id           string
	conversation Conversation
}

// ID is the run's id.
func (r Run) ID() string { return r.id }

// Conversation is the conversation that the run is in.
func (r Run) Conversation() Conversation { return r.conversation }
