package run

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store/db"
)

var (
	errBusy       = fault.New(fault.Conflict, "conversation_busy", "the agent or a subagent is at work in this conversation; stop it or wait, then try again")
	errHasEffects = fault.New(fault.Conflict, "has_effects",
		"the runs to be replaced changed files or acted outside, which is not undone and may be done again; set acceptEffects to go on")
	errReport = fault.New(fault.Conflict, "cannot_replace", "a subagent's report can't be edited or sent again; go back to a message of your own")
)

// Edit says how a message is sent again.
type Edit struct {
	// Text is nil to leave it as it was.
	Text *string
	// ModelID and TimeZone are as in [Message].
	ModelID  *string
	TimeZone string
	// AcceptEffects means that the sender knows that what has been done stays done.
	AcceptEffects bool
}

// Replace sends a run's message again, in the place of that run and all later ones.
// A second try of the same request is refused, since the run is then gone.
func (q *Queue) Replace(ctx context.Context, earlier access.Run, edit Edit) (runID string, _ error) {
	to := earlier.Conversation()
	last, err := lastRunAtRest(ctx, q.Store.Read(), to)
	if err != nil {
		return "", err
	}
	rewind, err := conversation.PlanRewind(ctx, q.Store.Read(), to.ID(), earlier.ID())
	if err != nil {
		return "", err
	}
	message, err := edited(ctx, rewind.Message, edit)
	if err != nil {
		return "", err
	}
	if rewind.Acted && !edit.AcceptEffects {
		return "", errHasEffects
	}
	return q.enqueue(ctx, to, message, Message{ModelID: edit.ModelID}, identity{}, func(tx *db.Queries) error {
		if now, err := lastRunAtRest(ctx, tx, to); err != nil || now != last {
			return cmp.Or[error](err, errBusy)
		}
		if rewind.Whole {
			// A title that came from the old message would keep its words. The new one then gives another.
			if err := tx.ForgetTitle(ctx, db.ForgetTitleParams{ID: to.ID(), Title: titleOf(rewind.Message)}); err != nil {
				return err
			}
		}
		return rewind.Apply(ctx, tx)
	})
}

// lastRunAtRest refuses while any run is open, a subagent's too: its report would answer a call that is gone.
func lastRunAtRest(ctx context.Context, q *db.Queries, in access.Conversation) (runID string, _ error) {
	// In this order, the run that is returned has ended.
	last, err := q.LastRun(ctx, in.ID())
	if err != nil {
		return "", fmt.Errorf("read the last run of conversation %s: %w", in.ID(), err)
	}
	switch busy, err := q.FamilyHasOpenRun(ctx, db.FamilyHasOpenRunParams{UserID: last.UserID, RootID: in.ID()}); {
	case err != nil:
		return "", fmt.Errorf("look for open runs in conversation %s: %w", in.ID(), err)
	case busy:
		return "", errBusy
	}
	return last.ID, nil
}

// edited keeps the attachments as they were pinned, since the files may have changed or gone.
func edited(ctx context.Context, was *journal.UserMessage, edit Edit) (*journal.UserMessage, error) {
	if was.Report != nil {
		return nil, errReport
	}
	draft := Message{Text: was.Text, Preface: was.Preface, Instructions: was.Instructions, TimeZone: edit.TimeZone}
	if edit.Text != nil {
		draft.Text = *edit.Text
	}
	// What a channel quoted from others does not become the user's own words by staying in an edit.
	if !strings.HasPrefix(draft.Text, was.Text[:was.Preface]) {
		draft.Preface = 0
	}
	message, err := draft.event(ctx, nil)
	if err != nil {
		return nil, err
	}
	message.Attachments, message.Replaces = was.Attachments, was.Replaces
	for _, attachment := range was.Attachments {
		draft.Attachments = append(draft.Attachments, attachment.Path)
	}
	return message, draft.check()
}
