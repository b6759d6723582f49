package channels

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

var attachment = regexp.MustCompile(`[/!]attach \w+`)

func attachedTo(agent *warrentest.Agent) []*warrenv1.AttachedFeedback {
	var listed warrenv1.ListAttachedFeedbackResponse
	agent.Must(http.MethodGet, agent.Path("/feedback"), nil, &listed)
	return listed.GetFeedback()
}

// thumbsOf returns the latest version's, up and then down.
func thumbsOf(agent *warrentest.Agent) []int64 {
	var card warrenv1.GetScorecardResponse
	agent.Must(http.MethodGet, agent.Path("/scorecard"), nil, &card)
	latest := card.GetVersions()[0].GetTally()
	return []int64{latest.GetUp(), latest.GetDown()}
}

var feedbackScenarios = []scenario{
	{name: "feedback is given, and attached once it has been shown", run: func(t *testing.T, c trial) {
		require.Equal(t, "Re #refunds", c.reply(c.inCompany("ada", "#refunds")))
		require.Contains(t, c.reply(c.inCompany("ada", "!bad Thirty days")), "only the count")
		shown := c.reply(c.inCompany("ada", "!attach"))
		require.Contains(t, shown, "Correction: Thirty days")
		require.Empty(t, attachedTo(c.agent))
		require.Contains(t, c.reply(c.inCompany("ada", attachment.FindString(shown))), "Sent to")
		got := attachedTo(c.agent)
		require.Len(t, got, 1)
		require.Equal(t, []string{"#refunds", "Re #refunds"}, []string{got[0].GetExchange().GetMessage(), got[0].GetExchange().GetAnswer()})
		require.Contains(t, shown, "From: "+got[0].GetExchange().GetAuthorName())
	}},
}

var feedbackScenes = map[string]func(*testing.T, stage){
	"in a room, feedback is only about the answer to oneself": func(t *testing.T, s stage) {
		c := s.forGuests()
		c.ask("a", "ops", "#mine")
		require.Contains(t, c.ask("a", "ops", "/attach"), "rate the last answer first")
		c.ask("a", "ops", "/bad No")
		command := attachment.FindString(c.ask("a", "ops", "/attach"))
		for _, text := range []string{"/good", "/attach", command, "/withdraw"} {
			require.Contains(t, c.ask("b", "ops", text), "only the person who asked")
			require.Contains(t, c.ask("a", "elsewhere", text), "no answer here")
		}
		c.ask("b", "ops", "#theirs")
		c.ask("b", "ops", "/good")
		require.NotContains(t, c.ask("b", "ops", command), "#mine")
		require.Empty(t, attachedTo(s.agent))
		require.Contains(t, c.ask("a", "ops", command), "Sent to")
		require.Equal(t, "#mine", attachedTo(s.agent)[0].GetExchange().GetMessage())
		require.Equal(t, []int64{1, 1}, thumbsOf(s.agent))
	},
	"a code sends only what it was shown with, and withdrawing takes all back": func(t *testing.T, s stage) {
		c := s.channel(&warrenv1.ChannelConfig{})
		s.agent.Share(s.ada, "run")
		c.link(s.ada, "a")
		c.ask("a", "", "#mine")
		c.ask("a", "", "/bad No")
		stale := attachment.FindString(c.ask("a", "", "/attach"))
		c.ask("a", "", "/bad Not at all")
		shown := c.ask("a", "", stale)
		require.Contains(t, shown, "Nothing has been sent")
		require.Contains(t, c.ask("a", "", attachment.FindString(shown)), "Sent to")
		require.Equal(t, "Not at all", attachedTo(s.agent)[0].GetCorrection())
		require.Contains(t, c.ask("a", "", "/withdraw"), "withdrawn")
		require.Empty(t, attachedTo(s.agent))
		require.Equal(t, []int64{0, 0}, thumbsOf(s.agent))
	},
}
