package run

import (
	"context"
	"database/sql"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/permission"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// StartScheduled is the Start of a [schedule.Store].
func StartScheduled(ctx context.Context, tx *db.Queries, order schedule.Order) error {
	agent, sender := order.Agent, access.Anyone(ctx)
	_, err := tx.CreateConversation(ctx, db.CreateConversationParams{ID: order.ConversationID, AgentID: agent.ID(), UserID: agent.Principal(), Title: order.Title})
	if err != nil {
		return fmt.Errorf("begin a scheduled conversation: %w", err)
	}
	events, err := conversation.Append(ctx, tx, order.ConversationID, order.RunID, journal.Body{UserMessage: order.Message})
	if err != nil {
		return err
	}
	now := events[0].At.UnixMicro()
	return tx.CreateRun(ctx, db.CreateRunParams{
		ID: order.RunID, ConversationID: order.ConversationID, MessageSeq: events[0].Seq, AgentID: agent.ID(), UserID: agent.Principal(),
		Level: int32(min(agent.Level(), access.Edit)), TokenID: sender.TokenID, Address: sender.Address, EventID: sender.EventID,
		ScheduleID: order.ScheduleID, Unattended: order.Unattended,
		CreatedAt: now, ReadyAt: sql.NullInt64{Int64: now, Valid: true}, TraceParent: telemetry.Parent(ctx),
	})
}

// offerForSchedule has "always" save its rules for the run's schedule alone, if it has one.
func (c *Claim) offerForSchedule(rules []journal.Rule) {
	for i := 0; i < len(rules) && c.ScheduleID != ""; i++ {
		rules[i].Source = permission.Schedule
	}
}

// lockSchedule keeps the order of locks for a commit that may post to a chat and then go on to its schedule.
func (c *commit) lockSchedule(ctx context.Context) error {
	if c.ScheduleID == "" || c.Sender.EventID == "" {
		return nil
	}
	if _, err := c.tx.LockSchedule(ctx, c.ScheduleID); !store.NoRows(err) {
		return err
	}
	return nil
}

func (c *commit) tellSchedule(ctx context.Context) error {
	if c.ScheduleID == "" {
		return nil
	}
	// The same message day after day says nothing new of its user, and learning from it would cost model calls.
	if c.Events[len(c.Events)-1].RunEnded != nil && !c.delegated {
		if err := c.tx.SkipLearning(ctx, c.ConversationID); err != nil {
			return err
		}
	}
	c.afterwards = append(c.afterwards, (*bus.Bus).WakeConnectors)
	return schedule.Progress{
		ScheduleID: c.ScheduleID, ConversationID: c.family.RootID, Events: c.Events,
		Unattended: c.Unattended, Delegated: c.delegated, Replied: c.Sender.EventID != "",
	}.Follow(ctx, c.tx)
}
