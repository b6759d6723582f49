package intake

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access/accesstest"
	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

// oneMinute is a counter for which the minute never turns.
type oneMinute struct{ count int64 }

func (c *oneMinute) Add(_ context.Context, _ string, n int64, _ time.Duration) int64 {
	c.count += n
	return c.count
}

type fixture struct {
	*testing.T
	*Intake
	on db.Channel
}

func newFixture(t *testing.T, st *store.Store, counts counter.Counter) fixture {
	on := db.Channel{ID: id.New(), AgentID: accesstest.Agent(accesstest.User(t, st, id.New()), t, st).ID()}
	require.NoError(t, st.Write().SaveChannel(t.Context(), db.SaveChannelParams{ID: on.ID, AgentID: on.AgentID}))
	return fixture{T: t, Intake: New(Config{Store: st, Counter: counts, Stored: func() {}}), on: on}
}

// send returns the reason for which a message is to be sent again, or nothing if it was taken.
func (f fixture) send(messageID string) string {
	err := f.keep(f.Context(), f.on, adapter.Event{ID: messageID, Chat: adapter.Chat{ID: "a"}, Sender: adapter.Sender{ID: "a"}, Text: "Hello"})
	stored, lookErr := f.Store.Read().HasChannelEvent(f.Context(), db.HasChannelEventParams{ChannelID: f.on.ID, MessageID: messageID})
	require.NoError(f, lookErr)
	require.Equal(f, err == nil, stored, "%v", err)
	if err == nil {
		return ""
	}
	refusal, ok := fault.As(err)
	require.True(f, ok && refusal.Kind == fault.Busy, "%v", err)
	return refusal.Reason
}

// pile adds events that wait, and returns the id of the last.
func (f fixture) pile(events int, size int64) (eventID string) {
	require.NoError(f, f.Store.Tx(f.Context(), func(tx *db.Queries) error {
		chatID, err := channel.ChatAt(f.Context(), tx, f.on.ID, "room:pile")
		for i := 0; err == nil && i < events; i++ {
			eventID = id.New()
			err = tx.CreateChannelEvent(f.Context(), db.CreateChannelEventParams{
				ID: eventID, ChannelID: f.on.ID, ChatID: chatID, Number: int64(i), MessageID: strconv.Itoa(i), Body: []byte("{}"), Size: size,
			})
		}
		return err
	}))
	return eventID
}

func TestAChannelTakesOnlySoManyMessagesAMinute(t *testing.T) {
	counts := &oneMinute{count: maxPerMinute - 1}
	f := newFixture(t, storetest.SQLite(t), counts)
	require.Empty(t, f.send("last"))
	require.Equal(t, "rate_limited", f.send("next"))
	require.Empty(t, f.send("last"), "a redelivery is acknowledged")
	counts.count = 0
	require.Empty(t, f.send("next"))
}

func TestAChannelsBacklogIsBounded(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		for events, size := range map[int]int64{maxWaiting - 1: 1, 1: maxWaitingBytes - 1} {
			f := newFixture(t, st, counter.NewLocal())
			piled := f.pile(events, size)
			require.Empty(t, f.send("last"))
			require.Equal(t, "queue_full", f.send("next"))
			require.Empty(t, f.send("last"), "a redelivery is acknowledged")
			require.Empty(t, newFixture(t, st, f.Counter).send("next"), "another channel has room")
			require.NoError(t, st.Write().FinishChannelEvent(t.Context(), piled))
			require.Empty(t, f.send("next"))
		}
	})
}
