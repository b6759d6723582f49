package run

import (
	"context"
	"database/sql"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
	"warren/pkg/workspace"
)

// Opening is how an attempt at a check begins: any earlier turns, and the message that its run answers.
type Opening struct {
	agent   access.Agent
	turns   [][]journal.Body
	message *journal.UserMessage
	modelID *string
}

// NewOpening reads the attachments, which is why it comes before the transaction.
func NewOpening(ctx context.Context, files *workspace.CompositeFilesystem, history []Earlier, message Message) (Opening, error) {
	if err := message.check(); err != nil {
		return Opening{}, err
	}
	turns, err := turnsOf(ctx, files, history)
	if err != nil {
		return Opening{}, err
	}
	event, err := message.event(ctx, files)
	return Opening{agent: files.Proof(), turns: turns, message: event, modelID: message.ModelID}, err
}

// Queue makes the conversation and its run. That counts against no limit on messages: trials have limits of their own.
func (o Opening) Queue(ctx context.Context, tx *db.Queries, runID string) error {
	begun, err := tx.CreateConversation(ctx, db.CreateConversationParams{ID: id.New(), AgentID: o.agent.ID(), UserID: o.agent.Principal()})
	if err != nil {
		return fmt.Errorf("begin the conversation of an attempt: %w", err)
	}
	if err := seed(ctx, tx, begun.ID, o.turns); err != nil {
		return err
	}
	events, err := conversation.Append(ctx, tx, begun.ID, runID, journal.Body{UserMessage: o.message})
	if err != nil {
		return err
	}
	noted, err := tx.NoteMessage(ctx, db.NoteMessageParams{ID: begun.ID, Title: titleOf(o.message), ModelID: store.Optional(o.modelID)})
	if err != nil {
		return err
	}
	now := events[0].At.UnixMicro()
	return tx.CreateRun(ctx, db.CreateRunParams{
		ID: runID, ConversationID: begun.ID, MessageSeq: events[0].Seq, AgentID: o.agent.ID(), UserID: o.agent.Principal(), ModelID: noted.ModelID,
		Level: int32(access.Use), CreatedAt: now, ReadyAt: sql.NullInt64{Int64: now, Valid: true}, TraceParent: telemetry.Parent(ctx),
	})
}
