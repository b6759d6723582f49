package blackbox

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func TestOneUsersFloodDoesNotDelayAnothersMessage(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--max-runs=4", "--max-queued-per-user=20"}})
	slow, hold := held(fake.Say("At ", "last."), 1)
	model.Respond(func(request fake.Request) fake.Reply {
		if strings.HasPrefix(request.UserText(), "flood") {
			return slow
		}
		return fake.Say("At once.")
	})
	flooder, runs := server.Member("flooder").NewAgent(""), map[string]*warrentest.Conversation{}
	for range 20 {
		conversation := flooder.NewConversation()
		runs[conversation.Send("flood")] = conversation
	}
	refused := flooder.NewConversation()
	require.Equal(t, "queue_full", flooder.Refused(http.StatusTooManyRequests, http.MethodPost, refused.Path("/messages"), `{"text":"flood"}`).Reason)

	// The flood has every slot that it can get, and gives none up.
	require.Equal(t, "At once.", server.Member("other").NewAgent("").NewConversation().Ask("Hello").Text)

	hold.Release()
	for runID, conversation := range runs {
		conversation.Completed(runID)
	}
	refused.Ask("Hello")
}

func TestConversationWithALongQueueTakesTurnsWithOthers(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--max-runs=1"}})
	slow, hold := held(fake.Say("At ", "last."), 1)
	model.Respond(func(fake.Request) fake.Reply { return slow })
	busy, other := server.Admin().NewAgent("").NewConversation(), server.Member("other").NewAgent("").NewConversation()
	busy.Send("first")
	warrentest.Await(t, "the model", hold.Reached())
	for range 3 {
		busy.Send("more")
	}
	runID := other.Send("other")

	hold.Release()

	other.Completed(runID)
	require.Contains(t, model.Requests()[1].UserText(), "other")
}

func TestWatcherThatNeverReadsHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	stuck := conversation.Watch(0)
	// Far more than the sockets between the two can hold.
	piece := strings.Repeat("x", 64<<10)
	model.Queue(fake.Say(strings.Split(strings.Repeat(piece+" ", 100), " ")...))

	runID := conversation.Send("Go")

	require.Len(t, conversation.Completed(runID).Text, 100*len(piece))
	require.Len(t, stuck.Ended(runID).Text, 100*len(piece), "and it has lost nothing")
}
