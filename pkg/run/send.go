package run

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// errAlreadySent rolls back a send that lost a race with its twin.
var errAlreadySent = errors.New("message already sent")

// Send stores a message and queues its run. Once it returns, the run happens
// whatever crashes.
func (q *Queue) Send(ctx context.Context, to access.Conversation, message Message) (runID string, err error) {
	if err := message.check(); err != nil {
		return "", err
	}
	identity, err := message.identity()
	if err != nil {
		return "", err
	}
	// Look before reading the attachments, which may be gone since the first time.
	if runID, err = sentAs(ctx, q.Store.Read(), to, identity); runID != "" || err != nil {
		return runID, err
	}
	event, err := message.event(ctx, q.Workspaces.Open(to.Agent()))
	if err != nil {
		return "", err
	}
	var twin string
	runID, err = q.enqueue(ctx, to, event, message, identity, func(tx *db.Queries) (err error) {
		if twin, err = sentAs(ctx, tx, to, identity); twin != "" {
			return errAlreadySent
		}
		if err != nil || message.Admit == nil {
			return err
		}
		return message.Admit(tx)
	})
	if errors.Is(err, errAlreadySent) {
		return twin, nil
	}
	return runID, err
}

// sentAs returns the run that an earlier send with this identity started, if any.
func sentAs(ctx context.Context, tx *db.Queries, to access.Conversation, identity identity) (string, error) {
	if identity.key == "" {
		return "", nil
	}
	row, err := tx.RunByIdempotencyKey(ctx, db.RunByIdempotencyKeyParams{ConversationID: to.ID(), IdempotencyKey: identity.key})
	switch {
	case store.NoRows(err):
		return "", nil
	case err != nil:
		return "", fmt.Errorf("look up an idempotency key: %w", err)
	case row.RequestDigest != identity.request:
		return "", fault.New(fault.Conflict, "idempotency_key_reused", "this Idempotency-Key was already used for a different message")
	}
	return row.ID, nil
}

// Retry queues a run that carries on from one that failed or was cancelled.
// modelID is as in [Message].
func (q *Queue) Retry(ctx context.Context, earlier access.Run, modelID *string) (runID string, err error) {
	to := earlier.Conversation()
	check := func(tx *db.Queries) (db.Run, error) {
		last, err := tx.LastRun(ctx, to.ID())
		if err != nil {
			return last, fmt.Errorf("read the last run of conversation %s: %w", to.ID(), err)
		}
		if status := journal.Status(last.Status); last.ID != earlier.ID() || status != journal.Failed && status != journal.Cancelled {
			return last, fault.New(fault.Conflict, "cannot_retry", "only the last run of a conversation can be retried, after it has failed or been cancelled")
		}
		return last, nil
	}
	last, err := check(q.Store.Read())
	if err != nil {
		return "", err
	}
	message, err := conversation.ReadMessage(ctx, q.Store.Read(), last.ID)
	if err != nil {
		return "", err
	}
	message.RetryOf, message.Replaces = cmp.Or(message.RetryOf, last.ID), nil
	return q.enqueue(ctx, to, message, Message{ModelID: modelID}, identity{}, func(tx *db.Queries) error {
		_, err := check(tx)
		return err
	})
}

// enqueue calls admit with the conversation locked, and changes nothing if it fails. Of sent, it reads only the choices.
func (q *Queue) enqueue(
	ctx context.Context, to access.Conversation, message *journal.UserMessage, sent Message, identity identity, admit func(*db.Queries) error,
) (string, error) {
	agent, sender, modelID := to.Agent(), access.Anyone(ctx), sent.ModelID
	if err := agent.Need(access.Use); err != nil {
		return "", err
	}
	if modelID != nil {
		if err := q.Models.CheckChoice(ctx, *modelID); err != nil {
			return "", err
		}
	}
	if err := q.Admit(ctx, agent); err != nil {
		return "", err
	}
	run := db.CreateRunParams{
		ID: id.New(), ConversationID: to.ID(), AgentID: agent.ID(), UserID: agent.Principal(),
		// No run needs to own its agent, so a transfer stops none.
		Level: int32(min(agent.Level(), access.Edit)), TokenID: sender.TokenID, Address: sender.Address, EventID: sender.EventID,
		IdempotencyKey: identity.key, RequestDigest: identity.request, TraceParent: telemetry.Parent(ctx),
	}
	message.FromChat = sender.EventID != ""
	var withdrawn string
	var events []journal.Event
	err := q.Store.Tx(ctx, func(tx *db.Queries) (err error) {
		events, err = conversation.Append(ctx, tx, to.ID(), run.ID, journal.Body{UserMessage: message})
		if err != nil {
			return err
		}
		if err := admit(tx); err != nil {
			return err
		}
		noted, err := tx.NoteMessage(ctx, db.NoteMessageParams{ID: to.ID(), Title: titleOf(message), ModelID: store.Optional(modelID)})
		if err != nil {
			return err
		}
		if noted.Subagent != "" {
			return conversation.ErrSubagents
		}
		if noted.JournalBytes > MaxJournalSize {
			return fault.New(fault.Conflict, "conversation_full", "a conversation may hold at most %d MiB; start another", MaxJournalSize>>20)
		}
		if noted.Busy && !sent.Patient {
			// Someone who writes instead of answering has moved on.
			if withdrawn, err = tx.CancelAwaitingRun(ctx, to.ID()); store.UnlessNoRows(err) != nil {
				return err
			}
		}
		run.ModelID, run.MessageSeq, run.CreatedAt = noted.ModelID, events[0].Seq, events[0].At.UnixMicro()
		run.ReadyAt = sql.NullInt64{Int64: run.CreatedAt, Valid: !noted.Busy}
		return tx.CreateRun(ctx, run)
	})
	if err != nil {
		return "", fmt.Errorf("queue a run: %w", err)
	}
	q.Bus.Committed(to.ID(), events)
	if run.ReadyAt.Valid {
		q.Runners.Offer(ctx, agent, run.ID)
	} else if withdrawn != "" {
		q.Runners.Offer(ctx, agent, withdrawn)
	}
	return run.ID, nil
}
