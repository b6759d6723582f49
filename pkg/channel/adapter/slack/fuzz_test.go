package slack

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A private chat is only ever its sender's own, and a file that can't be fetched is refused.
func FuzzEnvelope(f *testing.F) {
	for _, seed := range []string{
		`{"event":{"type":"message","channel_type":"im","channel":"D1","user":"U1","ts":"1","files":[{"name":"a"}]}}`,
		`{"event":{"type":"app_mention","channel":"C1","bot_id":"B1","ts":"1","text":"<@U0> hi"}}`,
		`{"event":[]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, payload string) {
		for _, event := range eventsIn([]byte(payload)) {
			require.True(t, event.Chat.Room || event.Chat.ID == "" || event.Chat.ID == event.Sender.ID, "%+v", event)
			for _, file := range event.Files {
				require.True(t, file.Ref != "" || event.Refusal != "", "%+v", event)
			}
		}
	})
}

// No text can ping anyone: the only markup is a link to the web.
func FuzzMrkdwn(f *testing.F) {
	for _, seed := range []string{
		"<!channel> **[a](https://a.example/<b>)** ~~*c*~~",
		"# a\n```\n``<@U1>\n```\n> - b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		formatted := mrkdwn(markdown)
		require.Equal(t, strings.Count(formatted, "<"), strings.Count(formatted, "<http://")+strings.Count(formatted, "<https://"), formatted)
	})
}
