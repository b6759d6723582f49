package conversation_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access/accesstest"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestARecentJournalIsAlwaysTheStoredOne(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx, recent := accesstest.User(t, st, "ada"), conversation.NewRecent()
		agent := accesstest.Agent(ctx, t, st)
		proof := accesstest.Conversation(ctx, t, st, agent)
		add := func(count int, body journal.Body) {
			for range count {
				_, err := conversation.Append(ctx, st.Write(), proof.ID(), "r", body)
				require.NoError(t, err)
			}
		}
		read := func(count int) []journal.Event {
			t.Helper()
			stored, err := conversation.ReadForRun(ctx, st.Read(), proof.ID())
			require.NoError(t, err)
			got, err := recent.ReadForRun(ctx, st.Read(), proof.ID())
			require.NoError(t, err)
			require.Len(t, got, count)
			require.Equal(t, stored, append([]journal.Event{}, got...))
			return got
		}
		say := func(text string) journal.Body { return journal.Body{UserMessage: &journal.UserMessage{Text: text}} }

		add(20, say("Hello"))
		first := read(20)
		add(2, say("More"))
		require.Same(t, first[0].UserMessage, read(22)[0].UserMessage, "it was not read again")

		add(1, journal.Body{Compacted: &journal.Compacted{ReadFrom: 5}})
		require.NoError(t, st.Write().SetReadFrom(ctx, db.SetReadFromParams{ID: proof.ID(), ReadFrom: 5}))
		add(1, say("After"))
		read(20)

		// The same numbers stand for other events, as they would if commits had been lost.
		require.NoError(t, conversation.NewStore(st).Delete(ctx, proof))
		_, err := st.Write().CreateConversation(ctx, db.CreateConversationParams{ID: proof.ID(), AgentID: agent.ID(), UserID: agent.Principal()})
		require.NoError(t, err)
		add(30, say("Other"))
		read(30)

		require.NoError(t, conversation.NewStore(st).Delete(ctx, proof))
		read(0)
	})
}
