package dingtalk

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Only a member is answered at a staff id, and a room's session is that room's.
func FuzzEnvelope(f *testing.F) {
	for _, seed := range []string{
		`{"msgId":"1","msgtype":"text","conversationType":"1","senderId":"a","senderStaffId":"s","senderCorpId":"c","chatbotCorpId":"c","text":{"content":"Hi"}}`,
		`{"msgtype":"richText","senderId":"a","conversationId":"g","isInAtList":true,"content":{"richText":[{"text":"@a b"},{"downloadCode":"c"}]}}`,
		`{"senderId":"a","conversationType":"1","content":1}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		for _, event := range eventsIn(data) {
			if event.Chat.Room {
				require.Equal(t, event.Chat.ID, sessionOf(event.Ref).Conversation)
			} else if !event.Sender.Member {
				require.Equal(t, noStaffID+event.Sender.ID, event.Chat.ID)
			}
			require.True(t, event.Refusal == "" || event.Text == "" && event.Files == nil, "%+v", event)
		}
	})
}
