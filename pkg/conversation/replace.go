package conversation

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// rewindBatch is how many events are read at a time on the way back.
const rewindBatch = 200

// ErrReplaced refuses to go back to a message that is no longer part of its conversation.
var ErrReplaced = fault.New(fault.Conflict, "already_replaced", "this message has been edited or regenerated already")

// Rewind is the way back to before a message. It holds until another is sent.
type Rewind struct {
	// Message is the one to send again, with its replacement set.
	Message *journal.UserMessage
	// Acted means that the runs to be replaced changed files or acted outside.
	Acted bool
	// Whole means that no message comes before them.
	Whole bool

	conversationID string
	// readFrom is that of the last compaction that stays.
	readFrom int64
}

// PlanRewind finds the way back to before a run's message. For a retry, that is before its first try.
func PlanRewind(ctx context.Context, q *db.Queries, conversationID, runID string) (Rewind, error) {
	first, err := firstTry(ctx, q, runID)
	if err != nil {
		return Rewind{}, err
	}
	if first.ReplacedBy != 0 {
		return Rewind{}, ErrReplaced
	}
	// This reads back as far as the next run will, and no further.
	var read []journal.Event
	plan, found := Rewind{Message: first.UserMessage, conversationID: conversationID}, false
	for before := int64(0); !found; {
		batch, err := readVersion(ctx, q, conversationID, 0, before, rewindBatch)
		if err != nil {
			return Rewind{}, err
		}
		if read = append(read, batch...); len(batch) == 0 {
			break
		}
		before = batch[len(batch)-1].Seq
		found = slices.ContainsFunc(batch, func(event journal.Event) bool { return event.Seq < first.Seq && compacts(event) })
	}
	var gone []journal.Event
	goes := map[string]bool{}
	for _, event := range slices.Backward(read) {
		if event.UserMessage != nil && event.Seq >= first.Seq {
			goes[event.RunID] = true
		}
		if goes[event.RunID] {
			gone = append(gone, event)
		} else if compacts(event) {
			plan.readFrom = event.Compacted.ReadFrom
		}
	}
	if !goes[first.RunID] {
		return Rewind{}, ErrReplaced // Since it was read above.
	}
	plan.Whole = !found && !slices.ContainsFunc(read, func(event journal.Event) bool { return event.UserMessage != nil && !goes[event.RunID] })
	plan.Message.Replaces, plan.Acted = journal.Replace(gone)
	return plan, nil
}

func compacts(event journal.Event) bool {
	return event.Compacted != nil && event.Compacted.Failure == ""
}

func firstTry(ctx context.Context, q *db.Queries, runID string) (journal.Event, error) {
	row, err := store.Find(ctx, "run", runID, q.RunMessage)
	if err != nil {
		return journal.Event{}, err
	}
	event, err := Decode(row)
	if err == nil && event.UserMessage.RetryOf != "" {
		return firstTry(ctx, q, event.UserMessage.RetryOf)
	}
	return event, err
}

// Apply takes the runs out. The conversation must be locked, with the message last in its journal.
func (r Rewind) Apply(ctx context.Context, tx *db.Queries) error {
	row, err := tx.Conversation(ctx, r.conversationID)
	if err == nil {
		err = tx.ReplaceEvents(ctx, db.ReplaceEventsParams{ConversationID: row.ID, FromSeq: r.Message.Replaces.From, BySeq: row.LastSeq})
	}
	if err == nil {
		err = tx.NoteReplacement(ctx, db.NoteReplacementParams{ID: row.ID, LastReplacement: row.LastSeq, ReadFrom: r.readFrom})
	}
	if err != nil {
		return fmt.Errorf("replace runs of conversation %s: %w", r.conversationID, err)
	}
	return nil
}

func readVersion(ctx context.Context, q *db.Queries, conversationID string, replacedBy, before int64, most int) ([]journal.Event, error) {
	return decode(q.EventsOfVersion(ctx, db.EventsOfVersionParams{
		ConversationID: conversationID, ReplacedBy: replacedBy, Before: cmp.Or(before, math.MaxInt64), Most: int32(most),
	}))
}
