package channel_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access/accesstest"
	"warren/pkg/channel"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestCensusCountsWhatWaitsInChannelsThatWork(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx, q, body := accesstest.User(t, st, "ada"), st.Write(), []byte("{}")
		agent := accesstest.Agent(ctx, t, st)
		// The channel that has no keeper has stopped.
		for _, keeperID := range []string{agent.Principal(), ""} {
			channelID := id.New()
			require.NoError(t, q.SaveChannel(ctx, db.SaveChannelParams{ID: channelID, AgentID: agent.ID(), KeeperID: store.Reference(keeperID)}))
			chatID, err := channel.ChatAt(ctx, q, channelID, "room")
			require.NoError(t, err)
			require.NoError(t, q.CreateChannelEvent(ctx, db.CreateChannelEventParams{ID: id.New(), ChannelID: channelID, ChatID: chatID, Body: body}))
			letters := []string{id.New(), id.New(), id.New()}
			for i, letterID := range letters {
				require.NoError(t, q.CreateLetter(ctx, db.CreateLetterParams{ID: letterID, ChatID: chatID, Number: int64(i), Body: body}))
			}
			require.NoError(t, q.FinishLetter(ctx, letters[0]))
		}

		got, err := channel.Census(ctx, st)
		require.NoError(t, err)
		require.Equal(t, []channel.Backlog{{Box: "inbox", Messages: 1, Oldest: got[0].Oldest}, {Box: "outbox", Messages: 2, Oldest: got[1].Oldest}}, got)
	})
}
