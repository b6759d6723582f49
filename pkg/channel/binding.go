package channel

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// maxWaiting is how many letters a channel may have in its outbox before an agent may add none of its own accord.
const maxWaiting = 1000

// Binding is a chat that an agent may post to unasked.
type Binding struct {
	ChannelID, ChannelName string
	Address                string
	// Host is the origin that a post goes to.
	Host string
}

// Bindings returns all that an agent has.
func (s Store) Bindings(ctx context.Context, agent access.Agent) ([]Binding, error) {
	return bindings(ctx, s.Store.Read(), agent)
}

func bindings(ctx context.Context, q *db.Queries, agent access.Agent) (all []Binding, _ error) {
	rows, err := q.BoundChannels(ctx, agent.ID())
	if err != nil {
		return nil, fmt.Errorf("list the channels of agent %s: %w", agent.ID(), err)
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
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		switch bound, err := bindings(ctx, tx, agent); {
		case err != nil:
			return err
		case !slices.Contains(bound, to):
			return fault.New(fault.Forbidden, "not_bound", "the agent is no longer bound to that address")
		}
		switch backlog, err := tx.ChannelBacklog(ctx, db.ChannelBacklogParams{ChannelID: to.ChannelID}); {
		case err != nil:
			return err
		case backlog.Letters >= maxWaiting:
			return fault.New(fault.Busy, "outbox_full", "%d messages are already waiting to be delivered on that channel", backlog.Letters)
		}
		chatID, err := ChatAt(ctx, tx, to.ChannelID, to.Address)
		if err != nil {
			return err
		}
		letterID := fmt.Sprintf("%.16x", sha256.Sum256([]byte(conversationID+" "+operationID)))
		return post(ctx, tx, db.CreateLetterParams{ID: letterID, ChatID: chatID, ConversationID: store.Reference(conversationID)}, Letter{Text: text})
	})
}
