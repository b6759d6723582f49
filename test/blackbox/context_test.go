package blackbox

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// noticesIn returns the reasons of a run's notices.
func noticesIn(outcome warrentest.Outcome) (reasons []string) {
	for _, event := range outcome.Events {
		if notice := event.GetNotice(); notice != nil {
			reasons = append(reasons, notice.GetReason())
		}
	}
	return reasons
}

func TestWhatDoesNotFitCostsNothingElse(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model})
	admin := server.Admin()
	full := func(text string) fake.Reply {
		return costing(fake.Say(text), fake.Usage{Input: 10_000_000})
	}
	long := strings.Repeat("long ", 15_000)

	t.Run("a save before a compaction keeps the morning's note, and can be undone", func(t *testing.T) {
		agent := admin.Via(t, server.URL).NewAgent("")
		conversation := agent.NewConversation()
		results(conversation, model, save("A morning note"))
		model.Queue(save("An evening note"), full(long), fake.Say("The gist."), fake.Say("Done."))
		conversation.Ask("Note this too")
		conversation.Ask("Go on")
		require.Contains(t, lastRequest(model).Body, "The gist.")

		// Midnight may fall between the two.
		daily := func() (text string) {
			for _, name := range agent.Entries("memory") {
				text += agent.File("memory/" + path.Base(name))
			}
			return text
		}
		require.Regexp(t, `(?s)A morning note.*An evening note`, daily())
		agent.Must(http.MethodPost, agent.Path("/revisions/"+agent.Revisions("MEMORY.md")[0].GetId()+"/revert"), nil, nil)
		require.Contains(t, daily(), "A morning note")
		require.NotContains(t, daily(), "An evening note")
	})

	t.Run("a second compaction carries the summary forward, or shows that it failed", func(t *testing.T) {
		conversation := admin.Via(t, server.URL).NewAgent("").NewConversation()
		model.Queue(full(long), fake.Say("The gist."), full("Little."), full(long), fake.Say(" "), fake.Say("Done."))
		conversation.Ask("First")
		conversation.Ask("Second")

		require.Empty(t, noticesIn(conversation.Ask("There is little to summarise")))
		require.Regexp(t, `(?s)The gist.*Second.*Little`, lastRequest(model).Body)
		require.Equal(t, []string{"compaction_failed"}, noticesIn(conversation.Ask("The summary is blank")))
		require.Regexp(t, `(?s)The gist.*Second.*Little.*long long`, lastRequest(model).Body)
	})

	for status, why := range map[int]string{http.StatusRequestEntityTooLarge: "too large", http.StatusBadRequest: "This model's maximum context length is 8192 tokens"} {
		t.Run(fmt.Sprint("a picture that gets a ", status, " is set aside"), func(t *testing.T) {
			agent := admin.Via(t, server.URL).NewAgent("")
			agent.Put("big.png", "\x89PNG\r\n\x1a\n\x00-a picture-")
			model.Respond(func(request fake.Request) fake.Reply {
				if len(request.Messages[0].Images) > 0 {
					return fake.Fail(status, why)
				}
				return fake.Say("Without it.")
			})
			conversation, before := agent.NewConversation(), len(model.Requests())

			outcome := conversation.Completed(conversation.SendMessage(&warrenv1.SendMessageRequest{Attachments: []string{"big.png"}}))

			require.Equal(t, []string{"images_set_aside"}, noticesIn(outcome))
			require.Equal(t, "Without it.", conversation.Ask("Hello").Text)
			require.Len(t, model.Requests(), before+3, "it is not sent again")
		})
	}
}
