package conversation

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Lock locks a conversation for the rest of the caller's transaction. That is
// the first lock that a transaction takes: runs and trees come after it.
func Lock(ctx context.Context, q *db.Queries, conversationID string) error {
	_, err := Append(ctx, q, conversationID, "")
	return err
}

// Append numbers events and stores them, in the caller's transaction. It locks
// the conversation, so numbers are given in commit order.
func Append(ctx context.Context, q *db.Queries, conversationID, runID string, bodies ...journal.Body) (_ []journal.Event, err error) {
	reserve, encoded := db.ReserveEventsParams{ID: conversationID, Count: int64(len(bodies))}, make([][]byte, len(bodies))
	for i, body := range bodies {
		if encoded[i], err = json.Marshal(body); err != nil {
			return nil, fmt.Errorf("encode an event: %w", err)
		}
		reserve.Bytes += int64(len(encoded[i]))
		reserve.Untrusted = reserve.Untrusted || body.Marks()
	}
	end, err := q.ReserveEvents(ctx, reserve)
	if store.NoRows(err) {
		return nil, fault.Missing("conversation")
	}
	if err != nil {
		return nil, fmt.Errorf("lock conversation %s: %w", conversationID, err)
	}
	events := make([]journal.Event, len(bodies))
	for i, body := range bodies {
		seq := end.LastSeq - int64(len(bodies)-1-i)
		err = q.AppendEvent(ctx, db.AppendEventParams{ConversationID: conversationID, Seq: seq, RunID: runID, CreatedAt: end.Now, Body: encoded[i]})
		if err != nil {
			return nil, fmt.Errorf("append to conversation %s: %w", conversationID, err)
		}
		events[i] = journal.Event{Seq: seq, At: store.Time(end.Now), RunID: runID, Body: body}
	}
	return events, nil
}

// ReadAll returns a whole journal, with what has been replaced.
func ReadAll(ctx context.Context, q *db.Queries, conversationID string) ([]journal.Event, error) {
	return ReadAfter(ctx, q, conversationID, 0, math.MaxInt32)
}

// ReadForRun returns a journal without what has been replaced, or the start that compaction has made needless.
func ReadForRun(ctx context.Context, q *db.Queries, conversationID string) ([]journal.Event, error) {
	return decode(q.EventsForRun(ctx, db.EventsForRunParams{ID: conversationID}))
}

// ReadMessage returns the one that a run answers.
func ReadMessage(ctx context.Context, q *db.Queries, runID string) (*journal.UserMessage, error) {
	row, err := q.RunMessage(ctx, runID)
	if store.NoRows(err) {
		return nil, fault.Missing("run")
	}
	if err != nil {
		return nil, fmt.Errorf("read the message of run %s: %w", runID, err)
	}
	event, err := Decode(row)
	return event.UserMessage, err
}

// ReadAnswer returns the last words of a run that has completed, which it committed together with its end.
func ReadAnswer(ctx context.Context, q *db.Queries, runID string) (string, error) {
	last, err := decode(q.LastEventsOfRun(ctx, db.LastEventsOfRunParams{ID: runID, Most: 2}))
	for _, event := range last {
		if event.AssistantMessage != nil {
			return event.AssistantMessage.Message.Text(), nil
		}
	}
	return "", err
}

// ReadBefore returns the last events before seq, newest first. Zero is the journal's end.
func ReadBefore(ctx context.Context, q *db.Queries, conversationID string, seq int64, most int) ([]journal.Event, error) {
	return decode(q.EventsBefore(ctx, db.EventsBeforeParams{ConversationID: conversationID, Before: cmp.Or(seq, math.MaxInt64), Most: int32(most)}))
}

// ReadAfter returns the first events after seq.
func ReadAfter(ctx context.Context, q *db.Queries, conversationID string, seq int64, most int) ([]journal.Event, error) {
	return decode(q.EventsAfter(ctx, db.EventsAfterParams{ConversationID: conversationID, After: seq, Most: int32(most)}))
}

func decode(rows []db.Event, err error) ([]journal.Event, error) {
	if err != nil {
		return nil, fmt.Errorf("read a journal: %w", err)
	}
	events := make([]journal.Event, len(rows))
	for i, row := range rows {
		if events[i], err = Decode(row); err != nil {
			return nil, err
		}
	}
	return events, nil
}

// Decode converts a stored event.
func Decode(row db.Event) (journal.Event, error) {
	event := journal.Event{Seq: row.Seq, At: store.Time(row.CreatedAt), RunID: row.RunID, ReplacedBy: row.ReplacedBy}
	if err := json.Unmarshal(row.Body, &event.Body); err != nil {
		return event, fmt.Errorf("decode event %d of conversation %s: %w", row.Seq, row.ConversationID, err)
	}
	return event, nil
}
