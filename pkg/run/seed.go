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
	"warren/pkg/workspace"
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
	turns, err := turnsOf(ctx, q.Workspaces.Open(to.Agent()), history)
	if err != nil {
		return err
	}
	return q.Store.Tx(ctx, func(tx *db.Queries) error { return seed(ctx, tx, to.ID(), turns) })
}

func turnsOf(ctx context.Context, files *workspace.CompositeFilesystem, history []Earlier) ([][]journal.Body, error) {
	turns := make([][]journal.Body, len(history))
	for i, earlier := range history {
		if err := earlier.check(); err != nil {
			return nil, err
		}
		message, err := earlier.event(ctx, files)
		if err != nil {
			return nil, err
		}
		message.Sent = ""
		turns[i] = []journal.Body{{UserMessage: message}, {RunStarted: &journal.RunStarted{}}}
		if earlier.Answer != "" {
			answer := model.Message{Role: model.Assistant, Parts: []model.Part{model.TextPart(earlier.Answer)}}
			turns[i] = append(turns[i], journal.Body{AssistantMessage: &journal.AssistantMessage{Message: answer, Stop: model.StopDone}})
		}
		turns[i] = append(turns[i], journal.Body{RunEnded: &journal.RunEnded{Status: journal.Completed}})
	}
	return turns, nil
}

func seed(ctx context.Context, tx *db.Queries, conversationID string, turns [][]journal.Body) (err error) {
	var events []journal.Event
	for i := 0; err == nil && i < len(turns); i++ {
		events, err = conversation.Append(ctx, tx, conversationID, id.New(), turns[i]...)
	}
	if len(events) > 0 {
		_, err = tx.SetLearnedSeq(ctx, db.SetLearnedSeqParams{ID: conversationID, ToSeq: events[len(events)-1].Seq})
	}
	if err != nil {
		return fmt.Errorf("seed conversation %s: %w", conversationID, err)
	}
	return nil
}
