package wecom

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/channel/adapter"
)

// Every chat is its sender's own, and nobody of a linked company is a member.
func FuzzMessage(f *testing.F) {
	for _, seed := range []string{
		"<FromUserName>Ada</FromUserName><MsgType>text</MsgType><Content><![CDATA[Hi]]></Content>",
		"<FromUserName>corp/Ada</FromUserName><MsgType>file</MsgType>",
		"<MsgType>&a;",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, fields string) {
		for _, event := range new(wecom).eventsIn([]byte("<xml>" + fields + "</xml>")) {
			require.Equal(t, adapter.Chat{ID: event.Sender.ID}, event.Chat)
			require.Equal(t, !strings.Contains(event.Sender.ID, "/"), event.Sender.Member)
		}
	})
}
