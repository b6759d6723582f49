package run

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Task is a subagent's conversation, as its latest run stands.
type Task struct {
	ID, RunID    string
	Agent, Label string
	Status       journal.Status
	Ended        bool
	Age          time.Duration

	failure *journal.Failure
}

// Tasks returns those that the run's conversation has given, oldest first.
func (c *Claim) Tasks(ctx context.Context) ([]Task, error) {
	rows, err := c.lease.store.Read().Tasks(ctx, c.ConversationID)
	return store.Convert("tasks", rows, err, func(row db.TasksRow) Task {
		task := Task{
			ID: row.ID, RunID: row.RunID, Agent: row.Subagent, Label: row.Title,
			Status: journal.Status(row.Status), Ended: row.Ended, Age: time.Duration(row.AgeUs) * time.Microsecond,
		}
		if task.Status == journal.Failed {
			task.failure = &journal.Failure{Reason: row.FailureReason, Message: row.FailureMessage}
		}
		return task
	})
}

// Answer returns the last words of a task that has ended, or why it failed.
func (c *Claim) Answer(ctx context.Context, task Task) (string, error) {
	return answerOf(ctx, c.lease.store.Read(), task.RunID, task.failure)
}

// answerOf conceals a failure whatever the user's level, since that can fall.
func answerOf(ctx context.Context, q *db.Queries, runID string, failure *journal.Failure) (string, error) {
	if failure != nil {
		return "It failed: " + failure.Concealed().Message, nil
	}
	return conversation.ReadAnswer(ctx, q, runID)
}

// Detach has a task's end told in a message. It reports false if that has come already.
func (c *Claim) Detach(ctx context.Context, task Task) (bool, error) {
	detached, err := c.lease.store.Write().DetachRun(ctx, task.RunID)
	if err != nil {
		return false, fmt.Errorf("move run %s to the background: %w", task.RunID, err)
	}
	return detached > 0, nil
}

// CancelTask asks for a task to end, and does not wait for it.
func (c *Claim) CancelTask(ctx context.Context, task Task) error {
	if _, err := c.lease.store.Write().RequestCancel(ctx, task.RunID); err != nil && !store.NoRows(err) {
		return fmt.Errorf("cancel run %s: %w", task.RunID, err)
	}
	c.lease.bus.Command(task.ID, bus.Command{Cancel: task.RunID})
	c.lease.bus.Wake()
	return nil
}
