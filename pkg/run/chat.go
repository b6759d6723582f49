package run

import (
	"context"

	"warren/pkg/bus"
	"warren/pkg/channel"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// tellChat posts requests for approval, and a run's end, to the chat where the run began, if it began in one.
// That is part of the commit, so no crash can come between an answer and its place in the outbox.
func (c *commit) tellChat(ctx context.Context) error {
	if c.Sender.EventID == "" {
		return nil
	}
	for _, event := range c.Events {
		answered := event.RunEnded != nil && event.RunEnded.Status != journal.Cancelled && !c.delegated
		if !answered && event.ApprovalRequested == nil {
			continue
		}
		var schedule db.Schedule
		if answered && c.ScheduleID != "" {
			var err error
			if schedule, err = c.tx.Schedule(ctx, c.ScheduleID); store.UnlessNoRows(err) != nil {
				return err
			}
		}
		if err := channel.ReplyFor(ctx, c.tx, schedule, c.Sender.EventID, c.ConversationID, channel.Letter{Seq: event.Seq}); err != nil {
			return err
		}
		c.afterwards = append(c.afterwards, (*bus.Bus).WakeConnectors)
	}
	return nil
}
