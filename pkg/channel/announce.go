package channel

import (
	"context"
	"slices"

	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// Announce posts to a chat that an agent is bound to, in the caller's transaction. It does nothing unless
// that binding holds, with the same host, and the channel's outbox has room. conversationID is as for [Reply].
func Announce(ctx context.Context, tx *db.Queries, agentID string, to Binding, conversationID string, letter Letter) (posted bool, _ error) {
	rows, err := tx.BoundChannels(ctx, agentID)
	if err != nil || !slices.ContainsFunc(rows, func(row db.Channel) bool {
		return row.ID == to.ChannelID && row.Host == to.Host && slices.Contains(addressesOf(row), to.Address)
	}) {
		return false, err
	}
	if backlog, err := tx.ChannelBacklog(ctx, db.ChannelBacklogParams{ChannelID: to.ChannelID}); err != nil || backlog.Letters >= maxWaiting {
		return false, err
	}
	chatID, err := tx.CreateChat(ctx, db.CreateChatParams{ID: id.New(), ChannelID: to.ChannelID, Address: to.Address})
	if err != nil {
		return false, err
	}
	return true, post(ctx, tx, db.CreateLetterParams{ID: id.New(), ChatID: chatID, ConversationID: store.Reference(conversationID)}, letter)
}
