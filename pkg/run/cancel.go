package run

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// cancelPatience is how long Cancel waits to see the run end.
const cancelPatience = 2 * time.Second

// Cancel stops a run and returns it. The request is kept even if the run has
// not ended by then, as when its runner has just died.
func (q *Queue) Cancel(ctx context.Context, proof access.Run) (Run, error) {
	committed := make(chan struct{}, 1)
	stop, err := q.Bus.OnUpdate(proof.Conversation().ID(), func(update bus.Update) {
		if update.Preview == nil {
			select {
			case committed <- struct{}{}:
			default:
			}
		}
	})
	if err != nil {
		return Run{}, err
	}
	defer stop()
	if err := q.requestCancel(ctx, proof); err != nil {
		return Run{}, fmt.Errorf("cancel run %s: %w", proof.ID(), err)
	}

	patience := time.After(cancelPatience)
	for {
		run, err := q.Get(ctx, proof)
		if err != nil || !run.Ended.IsZero() {
			return run, err
		}
		select {
		case <-committed:
		case <-patience:
			return q.Get(ctx, proof)
		}
	}
}

// requestCancel ends a run that no runner has ever claimed. Any other may have
// calls to answer or a parent to tell, and is left for a runner to end.
func (q *Queue) requestCancel(ctx context.Context, proof access.Run) error {
	in := proof.Conversation()
	var events []journal.Event
	offer := proof.ID()
	err := q.Store.Tx(ctx, func(tx *db.Queries) error {
		if err := conversation.Lock(ctx, tx, in.ID()); err != nil {
			return err
		}
		asked, err := tx.RequestCancel(ctx, proof.ID())
		if err != nil || asked.Epoch > 0 || asked.ParentRunID != "" {
			return err
		}
		ended := &journal.RunEnded{Status: journal.Cancelled}
		if events, err = conversation.Append(ctx, tx, in.ID(), proof.ID(), journal.Body{RunEnded: ended}); err != nil {
			return err
		}
		if _, err := tx.EndRun(ctx, db.EndRunParams{ID: proof.ID(), Status: string(ended.Status)}); err != nil {
			return err
		}
		offer, err = readyNext(ctx, tx, in.ID())
		return err
	})
	if store.NoRows(err) {
		return nil // It has ended already.
	}
	if err != nil {
		return err
	}
	if len(events) > 0 {
		noteEnd(ctx, events[0].RunEnded)
		q.Bus.Update(in.ID(), bus.Update{Seq: events[0].Seq})
	} else {
		q.Bus.Command(in.ID(), bus.Command{Cancel: proof.ID()})
	}
	if offer != "" {
		q.Runners.Offer(ctx, in.Agent(), offer)
	}
	return nil
}

// readyNext follows the end of a run, and returns the one that this made ready, if any.
// The conversation must be locked.
func readyNext(ctx context.Context, tx *db.Queries, conversationID string) (string, error) {
	next, err := tx.ReadyNextRun(ctx, conversationID)
	return next, store.UnlessNoRows(err)
}
