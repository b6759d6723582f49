package channel_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access/accesstest"
	"warren/pkg/bus"
	"warren/pkg/channel"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestATestIsNoWaitingReply(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx, channelID := accesstest.User(t, st, "ada"), id.New()
		agent, channels := accesstest.Agent(ctx, t, st), channel.Store{Store: st, Bus: bus.InProcess(slog.New(slog.DiscardHandler))}
		defer channels.Bus.Close()
		require.NoError(t, st.Write().SaveChannel(ctx, db.SaveChannelParams{
			ID: channelID, AgentID: agent.ID(), KeeperID: store.Reference(agent.Principal()), Kind: "webhook", Settings: "{}", Addresses: "room:ops",
		}))

		require.NoError(t, channels.Test(ctx, agent, channelID))
		posted, err := channel.Announce(ctx, st.Write(), agent.ID(), channel.Binding{ChannelID: channelID, Address: "room:ops"}, "", channel.Letter{Text: "News"})
		require.NoError(t, err)
		require.True(t, posted)

		listed, err := channels.List(ctx, agent)
		require.NoError(t, err)
		require.Equal(t, channel.TestPending, listed[0].Status.Test)
		require.Equal(t, 1, listed[0].Status.Waiting)
	})
}
