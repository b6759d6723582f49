package backup

import (
	"bytes"
	"database/sql"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/bus"
	"warren/pkg/id"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestWhatAChannelHadNotFinishedMayBeARepeat(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		from, w := used(t, storetest.SQLite(t))
		ctx, q := access.WithActor(t.Context(), access.Actor{ID: w.Agent.Principal()}), from.Store.Write()
		channelID, chatID, body := id.New(), id.New(), []byte("{}")
		require.NoError(t, q.SaveChannel(ctx, db.SaveChannelParams{ID: channelID, AgentID: w.Agent.ID()}))
		_, err := q.CreateChat(ctx, db.CreateChatParams{ID: chatID, ChannelID: channelID})
		require.NoError(t, err)
		require.NoError(t, q.CreateChannelEvent(ctx, db.CreateChannelEventParams{ID: "unanswered", ChannelID: channelID, ChatID: chatID, Body: body}))
		require.NoError(t, q.CreateLetter(ctx, db.CreateLetterParams{ID: "waiting", ChatID: chatID, Body: body}))
		require.NoError(t, from.successor(st).restore(bytes.NewReader(from.backUp())))

		b := bus.InProcess(slog.New(slog.DiscardHandler))
		defer b.Close()
		q = st.Write()
		passLetter := func() bool {
			next, err := q.NextLetter(ctx, chatID)
			require.NoError(t, err)
			require.NoError(t, q.FinishLetter(ctx, next.ChannelLetter.ID))
			return next.Restored
		}
		require.True(t, passLetter())
		for i, eventID := range []string{"unanswered", "later"} {
			runID := id.New()
			require.NoError(t, q.CreateRun(ctx, db.CreateRunParams{
				ID: runID, ConversationID: accesstest.Conversation(ctx, t, st, w.Agent).ID(), EventID: eventID, ReadyAt: sql.NullInt64{Valid: true},
			}))
			claim, err := run.NewLease(st, b, time.Minute).Claim(ctx, runID)
			require.NoError(t, err)
			require.Equal(t, eventID == "unanswered", claim.RestoredSeq != nil)
			require.NoError(t, q.CreateLetter(ctx, db.CreateLetterParams{ID: id.New(), ChatID: chatID, Number: int64(i + 1), EventID: eventID, Body: body}))
			require.Equal(t, eventID == "unanswered", passLetter())
		}
	})
}
