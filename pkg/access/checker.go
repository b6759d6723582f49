package access

import (
	"context"
	"fmt"

	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Level is how much someone may do with an agent. Each includes those before it.
type Level int

const (
	none Level = iota
	// Use is talking to the agent, and keeping one's own files with it.
	Use
	// Edit is changing its definition.
	Edit
	// Own is deleting it.
	Own
)

// Agent is proof that a principal may use an agent, and so names one workspace.
type Agent struct {
	id, owner, principal string
}

// ID is the agent's id.
func (a Agent) ID() string { return a.id }

// Owner is the user whose namespace holds the definition.
func (a Agent) Owner() string { return a.owner }

// Principal is the user who passed the check.
func (a Agent) Principal() string { return a.principal }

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

// Checker reads the database on every check, so a change holds at once.
type Checker struct {
	q *db.Queries
}

// NewChecker returns a checker over the catalog in st.
func NewChecker(st *store.Store) *Checker {
	return &Checker{q: st.Read()}
}

// Agent checks that the caller has at least the level needed.
func (c *Checker) Agent(ctx context.Context, agentID string, need Level) (Agent, error) {
	actor, owner, err := find(ctx, "agent", agentID, c.q.AgentOwner)
	if err != nil {
		return Agent{}, err
	}
	if levelOf(actor, owner) < need {
		return Agent{}, fault.Missing("agent")
	}
	return Agent{id: agentID, owner: owner, principal: actor.ID}, nil
}

// Conversation checks that the caller started it, and may still use its agent.
func (c *Checker) Conversation(ctx context.Context, conversationID string) (Conversation, error) {
	actor, row, err := find(ctx, "conversation", conversationID, c.q.ConversationAccess)
	if err != nil {
		return Conversation{}, err
	}
	if row.UserID != actor.ID || levelOf(actor, row.OwnerID) < Use {
		return Conversation{}, fault.Missing("conversation")
	}
	return Conversation{id: conversationID, agent: Agent{id: row.AgentID, owner: row.OwnerID, principal: actor.ID}}, nil
}

// Run checks the conversation that the run is in.
func (c *Checker) Run(ctx context.Context, runID string) (Run, error) {
	_, conversationID, err := find(ctx, "run", runID, c.q.RunConversation)
	if err != nil {
		return Run{}, err
	}
	conversation, err := c.Conversation(ctx, conversationID)
	if fault.Is(err, fault.NotFound) {
		err = fault.Missing("run")
	}
	if err != nil {
		return Run{}, err
	}
	return Run{id: runID, conversation: conversation}, nil
}

// NewAgent lets the caller create an agent, and returns the proof for it.
func NewAgent(ctx context.Context) (Agent, error) {
	actor, err := Caller(ctx)
	if err != nil {
		return Agent{}, err
	}
	return Agent{id: id.New(), owner: actor.ID, principal: actor.ID}, nil
}

func levelOf(actor Actor, owner string) Level {
	if actor.ID == owner {
		return Own
	}
	return none
}

func find[Row any](ctx context.Context, thing, key string, query func(context.Context, string) (Row, error)) (actor Actor, row Row, err error) {
	if actor, err = Caller(ctx); err != nil {
		return actor, row, err
	}
	if !id.Valid(key) {
		return actor, row, fault.Missing(thing)
	}
	switch row, err = query(ctx, key); {
	case store.NoRows(err):
		err = fault.Missing(thing)
	case err != nil:
		err = fmt.Errorf("check access to %s %s: %w", thing, key, err)
	}
	return actor, row, err
}
