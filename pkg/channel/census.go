package channel

import (
	"context"
	"errors"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/store"
)

// Backlog is what waits for a connector, in all chats.
type Backlog struct {
	// Box is "inbox" for messages that have not been handled, and "outbox" for those that have not been delivered.
	Box      string
	Messages int
	Oldest   time.Duration
}

// Census leaves out channels that have stopped, whose messages wait for an owner and not for Warren.
func Census(ctx context.Context, st *store.Store) ([]Backlog, error) {
	inbox, inboxErr := st.Read().InboxCensus(ctx)
	outbox, outboxErr := st.Read().OutboxCensus(ctx)
	if err := errors.Join(inboxErr, outboxErr); err != nil {
		return nil, fmt.Errorf("count chats' messages: %w", err)
	}
	return []Backlog{
		{Box: "inbox", Messages: int(inbox.Messages), Oldest: time.Duration(max(inbox.OldestUs, 0)) * time.Microsecond},
		{Box: "outbox", Messages: int(outbox.Messages), Oldest: time.Duration(max(outbox.OldestUs, 0)) * time.Microsecond},
	}, nil
}

// Backlogs is the [Census], for an admin.
func (s Store) Backlogs(ctx context.Context, _ access.Admin) ([]Backlog, error) {
	return Census(ctx, s.Store)
}
