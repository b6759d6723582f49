package webhook

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
)

// A signed body is refused with its cause or read, and the same signature holds for no other.
func FuzzEnvelope(f *testing.F) {
	for _, seed := range []string{
		`{"sender":{"id":"ada"},"text":"Hi","files":[{"name":"a","content":"YQ=="}]}`,
		`{"type":"review","sender":{"id":"ada"},"room":{"id":"r"}}`,
		`{"type":"reply"}`,
		`{"rom":{}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		signer, err := standardwebhooks.NewWebhookRaw([]byte("key"))
		require.NoError(t, err)
		now := time.Now()
		signature, err := signer.Sign("1", now, []byte(body))
		require.NoError(t, err)
		request := &http.Request{Header: http.Header{"Webhook-Id": {"1"}, "Webhook-Timestamp": {fmt.Sprint(now.Unix())}, "Webhook-Signature": {signature}}}
		_, err = webhook{signer: signer}.eventsIn(request, []byte(body+" "))
		require.True(t, fault.Is(err, fault.Unauthenticated), "%v", err)

		events, err := webhook{signer: signer}.eventsIn(request, []byte(body))
		require.True(t, err == nil || fault.Is(err, fault.Invalid), "%v", err)
		for _, event := range events {
			require.Equal(t, "1", event.ID)
			require.True(t, event.Chat.Room || !event.Review && event.Chat.ID == event.Sender.ID, "%+v", event)
		}
	})
}
