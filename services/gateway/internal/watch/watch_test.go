package watch

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

type recorder struct {
	shown  []string
	events []journal.Event
	checks int
}

func (r *recorder) Event(event journal.Event) error {
	r.shown, r.events = append(r.shown, "event"), append(r.events, event)
	return nil
}

func (r *recorder) Preview(preview *bus.Preview) error {
	r.shown = append(r.shown, preview.Deltas[0].Text)
	return nil
}

func (*recorder) Flush() error                  { return nil }
func (r *recorder) Check(context.Context) error { r.checks++; return nil }
func (*recorder) Tick(context.Context) error    { return nil }

func TestOnlyPreviewsThatFitAreShown(t *testing.T) {
	t.Parallel()
	st := storetest.SQLite(t)
	b := bus.InProcess(slog.New(slog.DiscardHandler))
	defer b.Close()
	ctx := accesstest.User(t, st, "ada")
	proof, client := accesstest.Conversation(ctx, t, st, accesstest.Agent(ctx, t, st)), &recorder{}
	w := (&Hub{Store: st, Bus: b}).newWatch(Viewer{Conversation: proof}, 0, client)
	replays := make(chan bus.Command, 10)
	_, err := b.OnCommand(proof.ID(), func(command bus.Command) { replays <- command })
	require.NoError(t, err)
	preview := func(seq, epoch int64, index int, text string) {
		require.NoError(t, w.update(ctx, bus.Update{Seq: seq, Preview: &bus.Preview{RunID: "r", Epoch: epoch, Index: index, Deltas: []model.Delta{{Text: text}}}}))
	}

	preview(0, 1, 0, "first")
	preview(0, 1, 2, "after a lost batch")
	require.True(t, (<-replays).Replay)
	preview(0, 2, 0, "new holder")
	preview(0, 1, 0, "old holder")
	preview(0, 2, 1, "goes on")
	_, err = conversation.Append(ctx, st.Write(), proof.ID(), "r", journal.Body{AssistantMessage: &journal.AssistantMessage{}})
	require.NoError(t, err)
	preview(1, 2, 0, "next answer")
	preview(0, 2, 0, "late")

	require.Equal(t, []string{"first", "new holder", "goes on", "event", "next answer"}, client.shown)
}

func TestEventsFromTheBusAreTakenInOrderAndConcealed(t *testing.T) {
	t.Parallel()
	st, b := storetest.SQLite(t), bus.InProcess(slog.New(slog.DiscardHandler))
	ctx := accesstest.User(t, st, "ben")
	shared := accesstest.Share(ctx, t, st, accesstest.Agent(accesstest.User(t, st, "ada"), t, st), access.Use)
	proof, client := accesstest.Conversation(ctx, t, st, shared), &recorder{}
	w := (&Hub{Store: st, Bus: b}).newWatch(Viewer{Conversation: proof}, 0, client)
	_, err := b.OnUpdate(proof.ID(), func(update bus.Update) { require.NoError(t, w.update(ctx, update)) })
	require.NoError(t, err)
	commit := func() []journal.Event {
		result := &journal.ToolResult{Result: model.Result{Text: "secret"}, FromDefinition: true}
		events, err := conversation.Append(ctx, st.Write(), proof.ID(), "r", journal.Body{ToolResult: result})
		require.NoError(t, err)
		return events
	}

	first, late := commit(), commit()
	b.Committed(proof.ID(), first)
	require.Len(t, client.events, 1, "the journal, which has two, was not read")
	b.Committed(proof.ID(), commit())
	b.Committed(proof.ID(), late)
	stored, err := w.conversations.After(ctx, proof, 0, 10)
	require.NoError(t, err)
	require.Len(t, stored, 3)
	for i, event := range stored {
		require.True(t, event.At.Equal(client.events[i].At))
		client.events[i].At = event.At
	}
	require.Equal(t, stored, client.events)
	require.Empty(t, client.events[0].ToolResult.Text)
}

func TestARoundLeavesAloneThoseForWhomNothingHasChanged(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		hub, agent := &Hub{Store: st}, accesstest.Agent(accesstest.User(t, st, "ada"), t, st)
		var watches []*watch
		join := func(name string, loginLasts time.Duration) (context.Context, *watch, *recorder) {
			ctx, client := accesstest.User(t, st, name), &recorder{}
			require.NoError(t, st.Write().CreateLogin(ctx, db.CreateLoginParams{ID: name, UserID: access.Anyone(ctx).ID, EndsAt: time.Now().Add(loginLasts).UnixMicro()}))
			proof := accesstest.Conversation(ctx, t, st, accesstest.Share(ctx, t, st, agent, access.Fork))
			watches = append(watches, hub.newWatch(Viewer{Conversation: proof, CredentialID: name}, 0, client))
			return ctx, watches[len(watches)-1], client
		}
		_, _, quiet := join("quiet", time.Hour)
		_, _, lapsed := join("lapsed", -time.Hour)
		ctx, w, behind := join("behind", time.Hour)
		_, err := conversation.Append(ctx, st.Write(), w.Conversation.ID(), "r", journal.Body{RunStarted: &journal.RunStarted{}})
		require.NoError(t, err)
		ctx, _, lowered := join("lowered", time.Hour)
		accesstest.Share(ctx, t, st, agent, access.Use)
		ctx, _, signedOut := join("out", time.Hour)
		require.NoError(t, st.Write().DeleteLogin(ctx, "out"))
		ctx, w, deleted := join("deleted", time.Hour)
		require.NoError(t, w.conversations.Delete(ctx, w.Conversation))

		hub.round(ctx, watches)
		for _, w := range watches {
			require.NoError(t, w.heed(ctx, <-w.findings))
		}
		require.Equal(t, &recorder{}, quiet)
		require.Len(t, behind.events, 1)
		require.Equal(t, []int{0, 1, 1, 1, 1}, []int{behind.checks, lapsed.checks, lowered.checks, signedOut.checks, deleted.checks})
	})
}
