package run

import (
	"context"
	"fmt"

	"warren/pkg/access"
	"warren/pkg/conversation"
	"warren/pkg/id"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/store/db"
)

// Earlier is a message from before a conversation came to Warren, with its answer, if it had one.
type Earlier struct {
	Message
	Answer string
}

// Seed begins an empty conversation with a history from elsewhere. Its events are those of
// runs that completed, so it is shown and compacted like any other, but no run stands behind them.
// Nothing is learned from it: the same history may come any number of times.
func (q *Queue) Seed(ctx context.Context, to access.Conversation, history []Earlier) error {
	if err := to.Agent().Need(access.Use); err != nil || len(history) == 0 {
		return err
	}
	files := q.Workspaces.Open(to.Agent())
	turns := make([][]journal.Body, len(history))
	for i, earlier := range history {
		if err := earlier.check(); err != nil {
			return err
		}
		message, err := earlier.event(ctx, files)
		if err != nil {
			return err
		}
		message.Sent = ""
		turns[i] = []journal.Body{{UserMessage: message}, {RunStarted: &journal.RunStarted{}}}
		if earlier.Answer != "" {
			answer := model.Message{Role: model.Assistant, Parts: []model.Part{model.TextPart(earlier.Answer)}}
			turns[i] = append(turns[i], journal.Body{AssistantMessage: &journal.AssistantMessage{Message: answer, Stop: model.StopDone}})
		}
		turns[i] = append(turns[i], journal.Body{RunEnded: &journal.RunEnded{Status: journal.Completed}})
	}
	err := q.Store.Tx(ctx, func(tx *db.Queries) (err error) {
		var events []journal.Event
		for _, turn := range turns {
			if events, err = conversation.Append(ctx, tx, to.ID(), id.New(), turn...); err != nil {
				return err
			}
		}
		_, err = tx.SetLearnedSeq(ctx, db.SetLearnedSeqParams{ID: to.ID(), ToSeq: events[len(events)-1].Seq})
		return err
	})
	if err != nil {
		return fmt.Errorf("seed conversation %s: %w", to.ID(), err)
	}
	return nil
}
