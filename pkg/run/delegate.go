package run

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// Limits on subagents. The second also ends a chain in which each answer wakes the agent to start another task.
const (
	// MaxOpenTasks is for one conversation.
	MaxOpenTasks = 8
	// MaxTasks is for a person's conversation with all that is under it.
	MaxTasks = 200
)

// Lineage is a conversation's place among those that gave it its task.
type Lineage struct {
	// RootID is the conversation that a person began.
	RootID string
	// The rest is zero for that one.
	ParentID, Subagent string
	Role               *journal.Role
}

// Lineage returns that of the run's conversation.
func (c *Claim) Lineage(ctx context.Context) (Lineage, error) {
	if !c.delegated {
		return Lineage{RootID: c.ConversationID}, nil
	}
	if c.lineage == nil {
		row, err := c.lease.store.Read().Conversation(ctx, c.ConversationID)
		if store.NoRows(err) {
			return Lineage{}, ErrFenced
		}
		lineage := &Lineage{RootID: row.RootID, ParentID: row.ParentID.String, Subagent: row.Subagent}
		if err == nil {
			err = json.Unmarshal(row.Role, &lineage.Role)
		}
		if err != nil {
			return Lineage{}, fmt.Errorf("read the role of conversation %s: %w", c.ConversationID, err)
		}
		c.lineage = lineage
	}
	return *c.lineage, nil
}

// startTask gives the subagent's run the sender, the level, the model and the version of this one.
func (c *commit) startTask(ctx context.Context, task *journal.TaskStarted) error {
	if err := c.checkRoomForTask(ctx); err != nil {
		return err
	}
	if !task.Continues {
		err := c.tx.CreateTask(ctx, db.CreateTaskParams{ID: task.TaskID, ParentID: c.ConversationID, Title: store.Text(task.Label), Subagent: task.Agent})
		if err != nil {
			return err
		}
	}
	role, err := json.Marshal(task.Role)
	if err != nil {
		return err
	}
	if err := c.tx.SetRole(ctx, db.SetRoleParams{ID: task.TaskID, Role: role}); err != nil {
		return err
	}
	runID, err := c.send(ctx, task.TaskID, &task.Message, &c.ModelID)
	if err != nil {
		return err
	}
	err = c.tx.AdoptRun(ctx, db.AdoptRunParams{
		ID: runID, ParentRunID: c.RunID, TopRunID: c.topRunID, Reports: task.Background,
		DefinitionRevision: sql.NullInt64{Int64: c.DefinitionRevision, Valid: true}, Version: c.version,
	})
	if err != nil {
		return err
	}
	return c.audit(ctx, c.tx, task.Decision)
}

func (c *commit) checkRoomForTask(ctx context.Context) error {
	count, err := c.tx.CountTaskRuns(ctx, db.CountTaskRunsParams{RootID: c.family.RootID, ParentID: c.ConversationID})
	switch {
	case err != nil:
		return err
	case count.Total >= MaxTasks:
		return fault.New(fault.Conflict, "too_many_tasks", "a conversation may give subagents at most %d tasks; do this yourself", MaxTasks)
	case count.Open >= MaxOpenTasks:
		return fault.New(fault.Conflict, "too_many_tasks", "at most %d tasks may run at once; wait for one with task_output", MaxOpenTasks)
	}
	return nil
}

// send queues a run in another conversation of the same family. modelID is as in [Message].
func (c *commit) send(ctx context.Context, conversationID string, message *journal.UserMessage, modelID *string) (runID string, _ error) {
	runID = id.New()
	events, err := conversation.Append(ctx, c.tx, conversationID, runID, journal.Body{UserMessage: message})
	if err != nil {
		return "", err
	}
	noted, err := c.tx.NoteMessage(ctx, db.NoteMessageParams{ID: conversationID, ModelID: store.Optional(modelID)})
	if err != nil {
		return "", err
	}
	c.afterwards = append(c.afterwards, (*bus.Bus).Wake, func(b *bus.Bus) { b.Update(conversationID, bus.Update{Seq: events[0].Seq}) })
	now := events[0].At.UnixMicro()
	err = c.tx.CreateRun(ctx, db.CreateRunParams{
		ID: runID, ConversationID: conversationID, MessageSeq: events[0].Seq, AgentID: c.AgentID, ModelID: noted.ModelID,
		UserID: c.Sender.ID, Level: int32(c.Level), TokenID: c.Sender.TokenID, Address: c.Sender.Address, EventID: c.Sender.EventID,
		ScheduleID: c.ScheduleID, Unattended: c.Unattended,
		CreatedAt: now, ReadyAt: sql.NullInt64{Int64: now, Valid: !noted.Busy}, TraceParent: telemetry.Parent(ctx),
	})
	if err == nil && c.RestoredSeq != nil {
		err = c.tx.InheritRestore(ctx, runID)
	}
	return runID, err
}

func (c *commit) cancelTasks(ctx context.Context) error {
	cancelled, err := c.tx.CancelChildRuns(ctx, c.RunID)
	for _, task := range cancelled {
		c.afterwards = append(c.afterwards, (*bus.Bus).Wake, func(b *bus.Bus) { b.Command(task.ConversationID, bus.Command{Cancel: task.ID}) })
	}
	return err
}

// tellParent wakes the run that waits for this one. If none does and this one reports, it sends a message instead.
func (c *commit) tellParent(ctx context.Context, ended *journal.RunEnded) (err error) {
	if c.Next, err = wake(ctx, c.tx, c.family.ParentID, c.RunID); err != nil {
		return err
	}
	if c.Next != "" || !c.reports || ended.Status == journal.Cancelled {
		return nil
	}
	given, err := conversation.ReadMessage(ctx, c.tx, c.RunID)
	if err != nil {
		return err
	}
	answer, err := answerOf(ctx, c.tx, c.RunID, ended.Failure)
	if err != nil {
		return err
	}
	// The parent keeps its model: the user may have chosen another since, for where it keeps data.
	_, err = c.send(ctx, c.family.ParentID, &journal.UserMessage{
		Text: answer, Sent: journal.Clock(time.Now().In(given.Zone())),
		Report: &journal.Report{TaskID: c.ConversationID, Agent: c.family.Subagent, Status: ended.Status},
	}, nil)
	return err
}

// wake returns the run of a conversation that was waiting for another to end, if that has.
func wake(ctx context.Context, tx *db.Queries, conversationID, awaitedRunID string) (string, error) {
	woken, err := tx.WakeAwaitingRun(ctx, db.WakeAwaitingRunParams{ConversationID: conversationID, AwaitedRunID: awaitedRunID})
	return woken, store.UnlessNoRows(err)
}
