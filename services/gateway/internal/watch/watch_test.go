package watch

import (
	"context"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access/accesstest"
	"warren/pkg/bus"
	"warren/pkg/conversation"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/store/storetest"
)

type recorder struct{ shown []string }

func (r *recorder) Event(journal.Event) error { r.shown = append(r.shown, "event"); return nil }

func (r *recorder) Preview(preview *bus.Preview) error {
	r.shown = append(r.shown, preview.Deltas[0].Text)
	return nil
}

func (*recorder) Flush() error                { return nil }
func (*recorder) Check(context.Context) error { return nil }

func TestOnlyPreviewsThatFitAreShown(t *testing.T) {
	t.Parallel()
	st := storetest.SQLite(t)
	b, err := bus.Embedded(slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	defer b.Close()
	ctx := accesstest.User(t, st, "ada")
	proof, client := accesstest.Conversation(ctx, t, st, accesstest.Agent(ctx, t, st)), &recorder{}
	w := &watch{conversations: conversation.NewStore(st), bus: b, conversation: proof, client: client, settled: map[string]int64{}}
	replays := make(chan bus.Command, 10)
	_, err = b.OnCommand(proof.ID(), func(command bus.Command) { replays <- command })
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
