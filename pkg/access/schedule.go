package access

import (
	"context"

	"warren/pkg/fault"
	"warren/pkg/store"
)

// Schedule is proof that a schedule is the caller's own.
type Schedule struct {
	id    string
	agent Agent
}

// ID is the schedule's id.
func (s Schedule) ID() string { return s.id }

// Agent is the agent that the schedule sends to.
func (s Schedule) Agent() Agent { return s.agent }

// Schedule checks that the caller made it, and has the level needed with its agent.
func (c *Checker) Schedule(ctx context.Context, scheduleID string, need Level) (Schedule, error) {
	actor, err := Caller(ctx)
	if err != nil {
		return Schedule{}, err
	}
	row, err := store.Find(ctx, "schedule", scheduleID, c.q.Schedule)
	if err != nil {
		return Schedule{}, err
	}
	if row.UserID != actor.ID {
		return Schedule{}, fault.Missing("schedule")
	}
	agent, err := checkAgent(ctx, c.q, row.AgentID, actor.ID, need)
	if err != nil {
		return Schedule{}, err
	}
	return Schedule{id: scheduleID, agent: agent}, nil
}
