package channels

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var _ = enrol(signedWebhook)

const webhookLimit = 4096

var signedWebhook = fakeVendor{
	kind: "webhook", start: newWebhook, limit: webhookLimit,
	lacks: map[feature]string{
		threads: "a program uses rooms", chatter: "a program sends only what is for the agent", members: "there is no tenant",
		oddMessages: "a program is refused over HTTP", oversized: "a program is refused over HTTP", tokens: "replies are signed",
		errorsIn200: "any 2xx is success", downloads: "files come in the request", pings: "the program escapes its text", progress: "there is nowhere to show it",
	},
	own: map[string]func(*testing.T, trial){
		"a reply names the message that it answers": func(t *testing.T, c trial) {
			c.write(message{id: "m1", sender: "ada", text: "#hello"})
			require.Equal(t, "m1", c.next().replyTo)
		},
	},
}

// webhook is a program that follows docs/channels/webhook.md. It signs by hand, so that it shares no code with Warren.
type webhook struct {
	*wall
	secret atomic.Value
}

func newWebhook(t *testing.T) vendor {
	w := &webhook{}
	w.wall = newWall(t, w)
	return w
}

func signature(secret, id, timestamp string, body []byte) string {
	key, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", id, timestamp, body)
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

func TestTheFakeWebhookSignsAsTheStandardDoes(t *testing.T) {
	signed := signature("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", []byte(`{"test": 2432232314}`))
	require.Equal(t, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=", signed)
}

func (w *webhook) settings() map[string]string {
	return map[string]string{"replyUrl": w.server.URL + "/replies"}
}

func (w *webhook) trust(secrets map[string]string) { w.secret.Store(secrets["secret"]) }

func (w *webhook) request(url string, m message, at time.Time) *http.Request {
	payload := map[string]any{"sender": map[string]any{"id": m.sender, "name": strings.ToUpper(m.sender), "bot": m.bot}, "text": m.text}
	if m.room != "" {
		payload["room"] = map[string]any{"id": m.room}
	}
	var files []any
	for name, content := range m.files {
		files = append(files, map[string]any{"name": name, "content": []byte(content)})
	}
	payload["files"] = files
	switch {
	case m.own:
		payload = map[string]any{"type": "reply", "recipient": map[string]any{"id": m.sender}, "text": m.text}
	case m.review:
		payload["type"] = "review"
	}
	return w.signed(url, m.id, at, encoded(payload))
}

func (w *webhook) signed(url, id string, at time.Time, body []byte) *http.Request {
	request, err := http.NewRequestWithContext(w.t.Context(), http.MethodPost, url, bytes.NewReader(body))
	require.NoError(w.t, err)
	timestamp := strconv.FormatInt(at.Unix(), 10)
	request.Header.Set("Webhook-Id", id)
	request.Header.Set("Webhook-Timestamp", timestamp)
	request.Header.Set("Webhook-Signature", signature(w.secret.Load().(string), id, timestamp, body))
	return request
}

func (w *webhook) forge(request *http.Request) {
	request.Header.Set("Webhook-Id", "another")
}

func (w *webhook) ServeHTTP(answer http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var payload struct {
		Type, ReplyTo, Text string
		Recipient, Room     struct{ ID string }
		MayRepeat           bool
		File                struct {
			Name    string
			Content []byte
		}
	}
	id := r.Header.Get("Webhook-Id")
	assert.Equal(w.t, signature(w.secret.Load().(string), id, r.Header.Get("Webhook-Timestamp"), body), r.Header.Get("Webhook-Signature"))
	assert.NoError(w.t, json.Unmarshal(body, &payload))
	assert.LessOrEqual(w.t, len(utf16.Encode([]rune(payload.Text))), webhookLimit)
	if payload.Type == "test" {
		return
	}
	switch w.record(r, post{
		id: id, recipient: payload.Recipient.ID, room: payload.Room.ID, replyTo: payload.ReplyTo, text: payload.Text,
		file: payload.File.Name, content: string(payload.File.Content), mayRepeat: payload.MayRepeat,
	}) {
	case throttled:
		answer.Header().Set("Retry-After", fmt.Sprint(retryAfter.Seconds()))
		answer.WriteHeader(http.StatusTooManyRequests)
	case broken:
		answer.WriteHeader(http.StatusBadGateway)
	case rejected:
		answer.WriteHeader(http.StatusUnprocessableEntity)
	default:
	}
}
