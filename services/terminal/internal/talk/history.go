package talk

import (
	"context"
	"net/http"
	"slices"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
)

// Back returns the place before the latest few messages of the conversation, to follow it from.
func (t *Thread) Back(ctx context.Context, messages int) (after int32, _ error) {
	first, err := findMessage(ctx, t.API, t.ID, func(*warrenv1.Event) bool {
		messages--
		return messages == 0
	})
	return max(first.GetSeq()-1, 0), err
}

// Before returns the place before a run, to follow it from.
func (t *Thread) Before(ctx context.Context, runID string) (after int32, _ error) {
	first, err := findMessage(ctx, t.API, t.ID, func(message *warrenv1.Event) bool { return message.GetRunId() == runID })
	return max(first.GetSeq()-1, 0), err
}

// Latest returns the number of the conversation's last event.
func (t *Thread) Latest(ctx context.Context) (int32, error) {
	var page warrenv1.ListEventsResponse
	err := client.Retry(ctx, func(ctx context.Context) error {
		return t.API.Call(ctx, http.MethodGet, "/conversations/"+t.ID+"/history?pageSize=1", nil, &page)
	})
	if len(page.GetEvents()) == 0 {
		return 0, err
	}
	return page.GetEvents()[0].GetSeq(), err
}

// findMessage offers the messages that start runs, the latest first. It returns nil if none is taken.
func findMessage(ctx context.Context, api client.Client, conversationID string, take func(*warrenv1.Event) bool) (found *warrenv1.Event, _ error) {
	// offered keeps a second try from offering a message again.
	offered := map[int32]bool{}
	err := client.Retry(ctx, func(ctx context.Context) error {
		for page, err := range client.Pages[warrenv1.ListEventsResponse](ctx, api, "/conversations/"+conversationID+"/history", nil) {
			if err != nil {
				return err
			}
			for _, event := range slices.Backward(page.GetEvents()) {
				if event.GetUserMessage() != nil && !offered[event.GetSeq()] && take(event) {
					found = event
					return nil
				}
				offered[event.GetSeq()] = true
			}
		}
		return nil
	})
	return found, err
}
