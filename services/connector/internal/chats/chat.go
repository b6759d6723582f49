package chats

import (
	"context"
	"errors"
	"fmt"
	"time"

	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/services/connector/internal/wording"
)

const (
	// lease is how long a chat waits for a connector that has died.
	lease = 15 * time.Second
	// troubleDelay follows a failure of Warren's own, and stoppedDelay finding that the channel has stopped.
	troubleDelay, stoppedDelay = 5 * time.Second, 5 * time.Minute
)

// errLost means that the chat is gone, or has passed to another connector.
var errLost = errors.New("the chat is no longer this connector's")

// Chat is one that this connector has claimed.
type Chat struct {
	db.ChannelChat
	// Channel is read afresh for each step.
	Channel db.Channel

	store *store.Store
}

// Words is the language of Warren's own notices here.
func (c *Chat) Words() wording.Language {
	return wording.Language(c.Language)
}

// Tx commits what fn does only if the chat is still this claim's.
func (c *Chat) Tx(ctx context.Context, fn func(*db.Queries) error) error {
	return c.store.Tx(ctx, func(tx *db.Queries) error {
		if err := hold(ctx, tx, c.ID, c.Epoch); err != nil {
			return err
		}
		return fn(tx)
	})
}

func hold(ctx context.Context, q *db.Queries, chatID string, epoch int64) error {
	held, err := q.HoldChat(ctx, db.HoldChatParams{ID: chatID, Epoch: epoch, LeaseUs: lease.Microseconds()})
	if err == nil && held == 0 {
		return errLost
	}
	return err
}

// serve does a chat's work, unless another connector was quicker. It begins no step once stopping has ended.
func (p *Pool) serve(ctx, stopping context.Context, chatID string) error {
	row, err := p.Store.Write().ClaimChat(ctx, db.ClaimChatParams{ID: chatID, LeaseUs: lease.Microseconds()})
	if store.NoRows(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("claim: %w", err)
	}
	working, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	go p.renew(working, interrupt, row)

	delay, err := p.work(working, stopping, &Chat{ChannelChat: row, store: p.Store})
	switch {
	case errors.Is(err, errLost), errors.Is(context.Cause(working), errLost):
		return nil
	case err != nil:
		delay = troubleDelay
	}
	return errors.Join(err, p.Store.Write().ReleaseChat(ctx, db.ReleaseChatParams{ID: chatID, Epoch: row.Epoch, DelayUs: delay.Microseconds()}))
}

func (p *Pool) renew(ctx context.Context, interrupt context.CancelCauseFunc, row db.ChannelChat) {
	for ticks := time.Tick(lease / 3); ; {
		select {
		case <-ticks:
			if err := hold(ctx, p.Store.Reserved(), row.ID, row.Epoch); errors.Is(err, errLost) {
				interrupt(err)
			}
		case <-ctx.Done():
			return
		}
	}
}

// work returns how long it is until there is more to do, or zero if there is nothing.
// What has come in goes first, so that a /stop waits behind no replies.
func (p *Pool) work(ctx, stopping context.Context, chat *Chat) (time.Duration, error) {
	for stopping.Err() == nil {
		found, err := p.Store.Read().Channel(ctx, chat.ChannelID)
		switch {
		case store.NoRows(err):
			return 0, errLost
		case err != nil || !found.Live:
			return stoppedDelay, err
		}
		chat.Channel = found.Channel
		handled, inboxWait, err := p.Inbox.HandleNext(ctx, chat)
		if err != nil {
			return 0, err
		}
		if handled {
			continue
		}
		advanced, outboxWait, err := p.Outbox.DeliverNext(ctx, chat)
		if err != nil {
			return 0, err
		}
		if !advanced {
			progressWait, err := p.Inbox.ClearProgress(ctx, chat)
			return soonest(inboxWait, outboxWait, progressWait), err
		}
	}
	return time.Microsecond, nil
}

// soonest is of waits in which zero means for ever.
func soonest(waits ...time.Duration) (least time.Duration) {
	for _, wait := range waits {
		if wait > 0 && (least == 0 || wait < least) {
			least = wait
		}
	}
	return least
}
