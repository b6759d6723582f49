package channel

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// maxWaiting is how many letters a channel may have in its outbox before an agent may add none of its own accord.
const maxWaiting = 1000

var (
	errNotBound   = fault.New(fault.Forbidden, "not_bound", "the agent is no longer bound to that address")
	errOutboxFull = fault.New(fault.Busy, "outbox_full", "%d messages are already waiting to be delivered on that channel", maxWaiting)
)

// Binding is a chat that an agent may post to unasked.
type Binding struct {
	ChannelID, ChannelName string
	Address                string
	// Host is the origin that a post goes to.
	Host string
}

// Bindings returns all that an agent has.
func (s Store) Bindings(ctx context.Context, agent access.Agent) ([]Binding, error) {
	return bindings(ctx, s.Store.Read(), agent.ID())
}

func bindings(ctx context.Context, q *db.Queries, agentID string) (all []Binding, _ error) {
	rows, err := q.BoundChannels(ctx, agentID)
	if err != nil {
		return nil, fmt.Errorf("list the channels of agent %s: %w", agentID, err)
	}
	for _, row := range rows {
		for _, address := range addressesOf(row) {
			all = append(all, Binding{ChannelID: row.ID, ChannelName: row.Name, Address: address, Host: row.Host})
		}
	}
	return all, nil
}

// Post puts text in the outbox, once for an operation of a conversation, if the binding still holds.
func (s Store) Post(ctx context.Context, agent access.Agent, to Binding, conversationID, operationID, text string) error {
	defer s.Bus.WakeConnectors()
	row := db.CreateLetterParams{ID: fmt.Sprintf("%.16x", sha256.Sum256([]byte(conversationID+" "+operationID))), ConversationID: store.Reference(conversationID)}
	return s.Store.Tx(ctx, func(tx *db.Queries) error { return postUnasked(ctx, tx, agent.ID(), to, row, Letter{Text: text}) })
}

// Announce is [Store.Post] in the caller's transaction, for one who has nobody to tell of a refusal. conversationID is as for [Reply].
func Announce(ctx context.Context, tx *db.Queries, agentID string, to Binding, conversationID string, letter Letter) (posted bool, _ error) {
	err := postUnasked(ctx, tx, agentID, to, db.CreateLetterParams{ID: id.New(), ConversationID: store.Reference(conversationID)}, letter)
	if errors.Is(err, errNotBound) || errors.Is(err, errOutboxFull) {
		return false, nil
	}
	return err == nil, err
}

// postUnasked goes by the channel's id and host, and not by its name.
func postUnasked(ctx context.Context, tx *db.Queries, agentID string, to Binding, row db.CreateLetterParams, letter Letter) (err error) {
	switch bound, err := bindings(ctx, tx, agentID); {
	case err != nil:
		return err
	case !slices.ContainsFunc(bound, func(b Binding) bool {
		return b.ChannelID == to.ChannelID && b.Host == to.Host && b.Address == to.Address
	}):
		return errNotBound
	}
	switch backlog, err := backlogOf(ctx, tx, to.ChannelID); {
	case err != nil:
		return err
	case backlog.Letters >= maxWaiting:
		return errOutboxFull
	}
	if row.ChatID, err = tx.CreateChat(ctx, db.CreateChatParams{ID: id.New(), ChannelID: to.ChannelID, Address: to.Address}); err != nil {
		return err
	}
	return post(ctx, tx, row, letter)
}
