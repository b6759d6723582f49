package completion

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// retryWindow is how long after a request without a key the same one may be a retry of it.
const retryWindow = time.Hour

// What a client was given.
const (
	gaveNothing = ""
	gaveAnswer  = "answer"
	gaveError   = "error"
)

// ErrMayRepeat refuses a retry that can't be told from a second request for the same work.
var ErrMayRepeat = fault.New(fault.Conflict, "may_repeat",
	"this retry is the same as a request that was answered, and whose run used tools; to do the work again, send it anew, or give each request an Idempotency-Key")

// rejoin takes up the run of an earlier try, if there was one, so that its tool calls are not made again.
func (c *Completion) rejoin(ctx context.Context, request Request) (bool, error) {
	if c.aside {
		return false, nil // It changes nothing, and the first to finish would delete the other's conversation.
	}
	earlier, err := c.desk.Store.Read().LatestCompletionAsked(ctx, db.LatestCompletionAskedParams{Asked: c.digests.asked, Within: retryWindow.Microseconds()})
	switch {
	case store.NoRows(err):
		return false, nil
	case err != nil:
		return false, fmt.Errorf("look up a request: %w", err)
	case !earlier.Keyed && !request.Retry && earlier.Given == gaveAnswer:
		return false, nil // Someone wants another answer.
	}
	c.seq = earlier.Seq
	if c.conversation, err = c.desk.Access.Conversation(ctx, earlier.ConversationID, access.Use); err != nil {
		return false, err
	}
	if earlier.Given == gaveAnswer && !earlier.Keyed {
		acted, err := c.happenedAfter(ctx, c.seq, func(event journal.Event) bool { return event.ToolResult != nil || event.ApprovalRequested != nil })
		if acted {
			err = ErrMayRepeat
		}
		return false, err
	}
	if moved, err := c.findRun(ctx); err != nil || moved && !earlier.Keyed && !request.Retry {
		return false, err
	}
	if earlier.Given == gaveAnswer {
		return true, nil
	}
	row, err := store.Find(ctx, "run", c.RunID, c.desk.Store.Read().Run)
	if err != nil {
		return false, err
	}
	// A library that does its own retrying around OpenAI's client calls each try the first, so that counts only while the earlier one is awaited.
	if awaited := earlier.Given == gaveNothing && !row.CancelRequested && !row.EndedAt.Valid; awaited && request.First && !earlier.Keyed {
		return false, nil
	}
	if err := c.resume(ctx, row); err != nil {
		return false, err
	}
	return true, c.settle(ctx, gaveNothing, "")
}

// findRun sets RunID, and reports whether someone has written in the conversation since.
func (c *Completion) findRun(ctx context.Context) (moved bool, err error) {
	var first string
	return c.happenedAfter(ctx, c.seq-1, func(event journal.Event) bool {
		switch {
		case event.Seq == c.seq:
			first, c.RunID = event.RunID, event.RunID
			return false
		case event.UserMessage != nil && event.UserMessage.RetryOf == first:
			c.RunID = event.RunID
		}
		return isPersonsMessage(event)
	})
}

// resume has a run that failed, or that the client's leaving cancelled, go on from its last finished tool call.
func (c *Completion) resume(ctx context.Context, row db.Run) error {
	proof, err := c.desk.Access.Run(ctx, c.RunID, access.Use)
	if err != nil {
		return err
	}
	status := journal.Status(row.Status)
	if row.CancelRequested && !row.EndedAt.Valid {
		ending, err := c.desk.Queue.Cancel(ctx, proof) // This waits for its end.
		if err != nil {
			return err
		}
		if status = ending.Status; ending.Ended.IsZero() {
			return fault.New(fault.Conflict, "request_in_progress", "an earlier try of this request is still being stopped; send this one again")
		}
	}
	if status == journal.Failed || status == journal.Cancelled {
		c.RunID, err = c.desk.Queue.Retry(ctx, proof, nil)
	}
	return err
}

// settle notes what the client was given, and the text that its next request will bring back.
func (c *Completion) settle(ctx context.Context, given, text string) error {
	change := db.SettleCompletionParams{ConversationID: c.conversation.ID(), Seq: c.seq, Given: given}
	if text != "" || given == gaveAnswer {
		change.Answered = c.digests.answered(text)
	}
	if err := c.desk.Store.Write().SettleCompletion(ctx, change); err != nil {
		return fmt.Errorf("note the answer to a request: %w", err)
	}
	return nil
}
