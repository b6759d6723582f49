package erasure_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/channel"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

func TestRetentionReachesGuestsAndWhatChatsLeaveBehind(t *testing.T) {
	each(t, func(f fixture) {
		t, q := f.t, f.store.Write()
		channelID, guestID, keeper := id.New(), id.New(), store.Reference(f.Agent.Principal())
		require.NoError(t, q.SaveChannel(t.Context(), db.SaveChannelParams{ID: channelID, AgentID: f.Agent.ID(), KeeperID: keeper}))
		require.NoError(t, q.CreatePrincipalUser(t.Context(), db.CreatePrincipalUserParams{ID: guestID, UsernameKey: guestID, PayerID: keeper, OnlyAgentID: store.Reference(f.Agent.ID())}))
		require.NoError(t, q.CreatePrincipal(t.Context(), db.CreatePrincipalParams{UserID: guestID, ChannelID: channelID, StandsFor: "guest:g"}))
		ctx := access.WithActor(t.Context(), access.Actor{ID: guestID})
		guest, err := access.NewChecker(f.store).Agent(ctx, f.Agent.ID(), access.Use)
		require.NoError(t, err)
		f.As(guest).Write("MEMORY.md", "a guest's")
		accesstest.Conversation(ctx, t, f.store, guest)
		chatID, err := channel.ChatAt(ctx, q, channelID, "direct:g")
		require.NoError(t, err)
		require.NoError(t, q.CreateChannelEvent(ctx, db.CreateChannelEventParams{ID: id.New(), ChannelID: channelID, ChatID: chatID, MessageID: "m1"}))
		left := func(days int) []any {
			files := f.after(days)
			known, err := q.HasChannelEvent(ctx, db.HasChannelEventParams{ChannelID: channelID, MessageID: "m1"})
			require.NoError(t, err)
			chats, err := q.CountChats(ctx, channelID)
			require.NoError(t, err)
			return []any{known, int(chats), len(files)}
		}

		require.Equal(t, []any{true, 1, 1}, left(6))
		require.Equal(t, []any{false, 1, 1}, left(8))
		require.Equal(t, []any{false, 0, 1}, left(10_000), "by default a guest's files stay")
		require.NoError(t, q.SaveSettings(ctx, db.SaveSettingsParams{ConversationDays: 20}))
		require.Len(t, f.after(19), 1)
		require.Empty(t, f.after(21))
	})
}
