package feishu

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// A private chat is its sender's own, and a file is fetched only from its own message.
func FuzzEnvelope(f *testing.F) {
	f.Add(`"chat_type":"p2p","message_type":"file"`, `{"file_key":"../a?b"}`)
	f.Add(`"mentions":[{"key":"@_user_1"}],"message_type":"post"`, `{"content":[[{"tag":"at","user_id":"@_user_1"},{"tag":"img","image_key":"k"}]]}`)
	f.Fuzz(func(t *testing.T, fields, content string) {
		quoted, err := json.Marshal(content)
		require.NoError(t, err)
		payload := fmt.Appendf(nil, `{"header":{"event_type":"im.message.receive_v1"},"event":{"sender":{"sender_id":{"open_id":"a"}},"message":{"content":%s,%s}}}`, quoted, fields)
		for _, event := range eventsIn(payload) {
			require.True(t, event.Chat.Room || event.Chat.ID == event.Sender.ID, "%+v", event)
			for _, file := range event.Files {
				require.Regexp(t, `^[^/?#]*/resources/[^/?#]*\?type=(image|file)$`, file.Ref)
			}
		}
	})
}
