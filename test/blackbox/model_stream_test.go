package blackbox

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/client"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func startConversation(t *testing.T) (*warrentest.Conversation, *fake.Server) {
	t.Helper()
	model := fake.Start(t)
	return warrentest.Start(t, warrentest.Options{Model: model}).Admin().NewAgent("").NewConversation(), model
}

func TestTwoCallsStreamedAtTheSameIndex(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	model.Queue(fake.Reply{Quirks: []fake.Quirk{fake.IndexZero, fake.WholeCalls}, Calls: []fake.Call{
		{ID: "a", Name: "write_file", Arguments: `{"path":"a.md","content":"A"}`},
		{ID: "b", Name: "write_file", Arguments: `{"path":"b.md","content":"B"}`},
	}}, fake.Say("Done."))

	conversation.Ask("Write both")

	require.Equal(t, "A", conversation.Agent.File("a.md"))
	require.Equal(t, "B", conversation.Agent.File("b.md"))
	results := lastRequest(model).Last().Results
	require.Len(t, results, 2)
	require.Contains(t, results[0].Text, "a.md")
	require.Contains(t, results[1].Text, "b.md")
}

func cutCall() fake.Reply {
	return fake.Reply{Calls: []fake.Call{{Name: "write_file", Pieces: []string{`{"path":"a.md","content":"Hel`}}}}
}

func TestStreamThatClosesInTheMiddleOfACall(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	cut := cutCall()
	cut.After, cut.Cut = fake.AllPieces, fake.CutClose
	model.Respond(func(fake.Request) fake.Reply { return cut })

	outcome := conversation.Ended(conversation.Send("Write it"))

	require.Equal(t, "model_unavailable", outcome.Failure.GetReason())
	require.Empty(t, outcome.Calls)
	require.Greater(t, len(model.Requests()), 1)
	require.Less(t, len(model.Requests()), 10)
	conversation.Agent.Refused(http.StatusNotFound, http.MethodGet, client.FilePath(conversation.Agent.ID, "a.md"), "")
}

func TestCallCutByTheOutputLimit(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	cut := cutCall()
	cut.Finish = fake.FinishLength
	model.Queue(cut, fake.Say("I will be brief."))

	conversation.Ask("Write it")

	require.Contains(t, lastRequest(model).Last().Results[0].Text, "cut off")
	conversation.Agent.Refused(http.StatusNotFound, http.MethodGet, client.FilePath(conversation.Agent.ID, "a.md"), "")
}

func TestCallThatFinishesWithStop(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	call := write("a.md", "A")
	call.Finish = fake.FinishStop
	model.Queue(call, fake.Say("Done."))

	require.Equal(t, "Done.", conversation.Ask("Write it").Text)
	require.Equal(t, "A", conversation.Agent.File("a.md"))
}

func TestRetriedModelCallResetsThePreview(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	first, firstHold := held(fake.Say("Wrong start", "never sent"), 1)
	first.Cut = fake.CutReset
	second, secondHold := held(fake.Say("Right", " answer"), 1)
	model.Queue(first, second)
	watcher := conversation.Watch(0)

	runID := conversation.Send("Hello")
	watcher.Previewed("Wrong start")
	firstHold.Release()
	watcher.Previewed("Right")
	secondHold.Release()

	require.Equal(t, "Right answer", watcher.Ended(runID).Text)
}
