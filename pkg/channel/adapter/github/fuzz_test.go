package github

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/channel/adapter/forge"
	"warren/pkg/fault"
)

// Whatever is heard is in an issue's room, and its Ref leads nowhere else.
func FuzzEnvelope(f *testing.F) {
	f.Add("issue_comment", `{"action":"created","sender":{"id":1},"issue":{"number":1},"comment":{"id":2,"body":"@a hi"},"repository":{"full_name":"a/b"}}`)
	f.Add("pull_request", `payload={"action":"opened","sender":{"id":1},"pull_request":{"number":1,"state":"open","user":{"id":1},"body":"@a"}}`)
	f.Add("pull_request_review_comment", `{"action":"created","pull_request":{"number":1},"comment":{"body":"@a","diff_hunk":"@@"}}`)
	f.Fuzz(func(t *testing.T, name, body string) {
		g := &github{Self: forge.NewSelf(nil), secret: []byte("key"), reviews: true}
		mac := hmac.New(sha256.New, g.secret)
		mac.Write([]byte(body))
		request := &http.Request{Header: http.Header{"X-Github-Event": {name}, "X-Hub-Signature-256": {fmt.Sprintf("sha256=%x", mac.Sum(nil))}}}
		_, err := g.Receive(request, []byte(body+" "))
		require.True(t, fault.Is(err, fault.Unauthenticated), "%v", err)

		receipt, err := g.Receive(request, []byte(body))
		require.NoError(t, err)
		for _, event := range receipt.Events {
			require.True(t, event.Chat.Room)
			require.Regexp(t, `#-?[1-9]\d*$`, event.Chat.ID)
			require.Regexp(t, `^(/(issues|issues/comments|pulls/comments)/-?\d+)?$`, event.Ref)
		}
	})
}
