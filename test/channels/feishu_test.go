package channels

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/reflect/protoreflect"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

var _ = enrol(feishuOver("socket"), feishuOver("http"))

const feishuApp, feishuSecret, feishuKey, feishuToken = "cli_fake", "feishu-secret-3Zr", "test key", "verify-9Lm"

func feishuOver(transport string) fakeVendor {
	f := fakeVendor{
		kind: "feishu", socket: transport == "socket", limit: 20000, dropsRepeats: true,
		start: func(t *testing.T) vendor { return newFeishu(t, transport) },
		lacks: map[feature]string{
			reviews: "it is no forge", oversized: "a message has at most 150 KB", goodbyes: "it just hangs up", datedRequests: "it retries for 7 hours",
		},
		pings: []string{`<at user_id="all"></at>`, "<at id=all></at>", "@_all"}, live: regexp.MustCompile(`<at |@_all`).MatchString,
		own: maps.Clone(feishuScenarios),
	}
	if f.socket {
		f.own["it is pinged, and an event's parts may come in any order"] = func(t *testing.T, c trial) {
			s := c.vendor.(*feishu)
			warrentest.Await(t, "a ping", s.pinged)
			ack, parts := s.inParts(message{id: "parted", sender: "ada", text: "#parted"}, 3)
			warrentest.Await(t, "the acknowledgement", c.posts().push(ack, parts[2], []byte("\xff junk"), parts[0], parts[0], parts[1]))
			require.Equal(t, "Re #parted", c.next().text)
		}
		return f
	}
	f.own["the challenge is answered if it has the token, and nothing else without a signature"] = func(t *testing.T, c trial) {
		s := c.vendor.(*feishu)
		unsigned := func(body []byte) *http.Request {
			request := s.signed(c.url, time.Now(), body)
			clear(request.Header)
			return request
		}
		challenge := map[string]any{"type": "url_verification", "token": feishuToken, "challenge": "ajls384k"}
		require.JSONEq(t, `{"challenge":"ajls384k"}`, c.answered(http.StatusOK, unsigned(feishuSeal(challenge))))
		refusal := c.answered(http.StatusUnauthorized, unsigned(encoded(challenge)))
		challenge["token"] = "another"
		for _, body := range [][]byte{feishuSeal(challenge), feishuSeal(s.event(c.alone("#a"), time.Now())), encoded(map[string]any{"encrypt": make([]byte, 48)})} {
			require.JSONEq(t, refusal, c.answered(http.StatusUnauthorized, unsigned(body)))
		}
		require.Nil(t, c.drained().GetReceivedAt())
	}
	f.own["its last retry is taken, and an event that is days old is not"] = func(t *testing.T, c trial) {
		s := c.vendor.(*feishu)
		c.answered(http.StatusUnauthorized, s.request(c.url, message{id: "replayed", sender: "ada", text: "#replayed"}, time.Now().Add(-48*time.Hour)))
		c.answered(http.StatusOK, s.request(c.url, message{id: "retried", sender: "ada", text: "#retried"}, time.Now().Add(-8*time.Hour)))
		require.Equal(t, "Re #retried", c.next().text)
	}
	return f
}

var feishuScenarios = map[string]func(*testing.T, trial){
	"pictures go both ways": picturesGoBothWays,
	"rich text is read with its mentions, links and files": func(t *testing.T, c trial) {
		s, tagged := c.vendor.(*feishu), c.model.script()
		s.files.Store("img_1", "not really one")
		s.amend = map[string]any{"message_type": "post", "content": string(encoded(map[string]any{"title": "Plan", "content": [][]map[string]string{
			{{"tag": "at", "user_id": "@_user_1"}, {"tag": "text", "text": tagged + " ask "}, {"tag": "at", "user_id": "@_user_10"}},
			{{"tag": "a", "text": "this", "href": "https://a.example"}, {"tag": "img", "image_key": "img_1"}},
		}}))}
		c.reply(c.inCompany("ada", ""))
		require.Contains(t, c.model.asked(tagged)[0].UserText(), "ADA: Plan\n"+tagged+" ask @Grace\n[this](https://a.example)")
		require.EqualValues(t, 1, c.posts().fetches.Load())
	},
	"an answer in a group quotes its question, unless that is gone": func(t *testing.T, c trial) {
		// The last code is one that Warren does not know.
		for id, code := range map[string]int{"om_recalled": 230011, "om_deleted": 231003, "om_expired": 230999} {
			c.vendor.(*feishu).gone.Store(id, code)
		}
		for id, quoted := range map[string]string{"asked": "asked", "recalled": "", "deleted": "", "expired": ""} {
			m := message{id: id, sender: "ada", room: "ops", text: "#" + id}
			c.write(m)
			posted := c.nextIn(m)
			require.Equal(t, []string{"Re #" + id, quoted}, []string{posted.text, posted.replyTo})
		}
	},
	"a file of JSON is no error, and quotes still fit": func(t *testing.T, c trial) {
		m := c.alone("")
		m.files = map[string]string{"error.json": `{"code":99991663}`}
		require.Equal(t, "Re", strings.TrimSpace(c.reply(m)))
		require.Greater(t, len(c.untilTheEnd(strings.Repeat(`"<\`, 3000))), 2)
		require.Equal(t, "![a](b.png)", c.reply(c.alone(c.model.script(fake.Say("![a](b.png)")))))
	},
}

// feishu has the ids "ou_", "oc_" or "om_" and a name. A thread's first message is named after it.
type feishu struct {
	*wall
	transport string
	// amend replaces some fields of each message.
	amend     map[string]any
	pinged    chan struct{}
	frameType protoreflect.MessageDescriptor
	// places has a post for where each message is, and uploads one for what each would show. files has contents, and gone error codes.
	places, uploads, files, gone sync.Map
}

func (s *feishu) settings() map[string]string {
	settings := map[string]string{"baseUrl": s.origin(), "appId": feishuApp, "appSecret": feishuSecret}
	if s.transport == "http" {
		settings["transport"], settings["encryptKey"], settings["verificationToken"] = "http", feishuKey, feishuToken
	}
	return settings
}

func (s *feishu) event(m message, at time.Time) map[string]any {
	sender := map[string]any{"sender_id": map[string]string{"open_id": "ou_" + m.sender}, "sender_type": "user", "tenant_key": "ours"}
	kind, content, place := "text", map[string]string{"text": m.text}, post{recipient: m.sender, thread: m.thread}
	written := map[string]any{"message_id": "om_" + m.id, "chat_type": "p2p", "chat_id": "oc_with_" + m.sender}
	if m.room != "" {
		mentions := []any{map[string]any{"key": "@_user_10", "name": "Grace", "id": map[string]string{"open_id": "ou_grace"}}}
		if content["text"] = strings.ReplaceAll(m.text, "@grace", "@_user_10"); !m.unaddressed {
			content["text"] = "@_user_1 " + content["text"]
			mentions = append(mentions, map[string]any{"key": "@_user_1", "name": "Helper", "id": map[string]string{"open_id": "ou_warren"}})
		}
		written["chat_type"], written["chat_id"], written["mentions"], place = "group", "oc_"+m.room, mentions, post{room: m.room, thread: m.thread}
	}
	if s.places.Store("om_"+m.id, place); m.thread != "" {
		root := fmt.Sprint("om_root", s.number(m.room+"/"+m.thread))
		written["thread_id"], written["root_id"] = "omt_"+m.thread, root
		s.places.Store(root, place)
	}
	switch {
	case m.own:
		sender["sender_id"], sender["sender_type"] = map[string]string{"open_id": "ou_warren"}, "bot"
	case m.bot:
		sender["sender_type"] = "bot"
	case m.outsider:
		sender["tenant_key"] = "theirs"
	case m.odd:
		kind, content = "sticker", map[string]string{"file_key": "sticker"}
	}
	for name, file := range m.files {
		key := "file_" + rand.Text()
		if kind, content = "file", map[string]string{"file_key": key, "file_name": name}; path.Ext(name) == ".png" {
			key = "img_" + rand.Text()
			kind, content = "image", map[string]string{"image_key": key}
		}
		s.files.Store(key, file)
	}
	written["message_type"], written["content"] = kind, string(encoded(content))
	maps.Copy(written, s.amend)
	header := map[string]any{"event_id": rand.Text(), "event_type": "im.message.receive_v1", "create_time": fmt.Sprint(at.UnixMilli()), "token": feishuToken}
	return map[string]any{"schema": "2.0", "header": header, "event": map[string]any{"sender": sender, "message": written}}
}

func feishuEncrypt(iv, plain []byte) string {
	key, pad := sha256.Sum256([]byte(feishuKey)), aes.BlockSize-len(plain)%aes.BlockSize
	block, _ := aes.NewCipher(key[:])
	padded := slices.Concat(plain, bytes.Repeat([]byte{byte(pad)}, pad))
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(padded, padded)
	return base64.StdEncoding.EncodeToString(slices.Concat(iv, padded))
}

func TestTheFakeFeishuEncryptsAsFeishuDoes(t *testing.T) {
	const published = "P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk="
	sealed, err := base64.StdEncoding.DecodeString(published)
	require.NoError(t, err)
	require.Equal(t, published, feishuEncrypt(sealed[:aes.BlockSize], []byte("hello world")))
}

func feishuSeal(payload map[string]any) []byte {
	return encoded(map[string]string{"encrypt": feishuEncrypt([]byte(rand.Text()[:aes.BlockSize]), encoded(payload))})
}

func (s *feishu) request(url string, m message, at time.Time) *http.Request {
	return s.signed(url, at, feishuSeal(s.event(m, at)))
}

func (s *feishu) signed(url string, at time.Time, body []byte) *http.Request {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, url, bytes.NewReader(body))
	require.NoError(s.t, err)
	timestamp, nonce := fmt.Sprint(at.Unix()), rand.Text()
	request.Header.Set("X-Lark-Request-Timestamp", timestamp)
	request.Header.Set("X-Lark-Request-Nonce", nonce)
	request.Header.Set("X-Lark-Signature", fmt.Sprintf("%x", sha256.Sum256([]byte(timestamp+nonce+feishuKey+string(body)))))
	return request
}

func (s *feishu) forge(request *http.Request) { request.Header.Set("X-Lark-Request-Nonce", "another") }
