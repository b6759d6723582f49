package channels

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
)

var _ = enrol(slackOver("socket"), slackOver("http"))

const slackSecret, slackAppToken, slackLimit = "8f742231b10e8888abcd99yyyzzz85a5", "xapp-1-A1-fake", 4000

func slackOver(transport string) fakeVendor {
	f := fakeVendor{
		kind: "slack", socket: transport == "socket", limit: slackLimit,
		start: func(t *testing.T) vendor { return newSlack(t, transport) },
		lacks: map[feature]string{renewal: "a bot token is replaced by hand", reviews: "it is no forge", oversized: "a message has at most 40,000 characters"},
		pings: []string{"<!channel>", "<!here|here>", "<@Uada>", "<!subteam^S1>"}, live: regexp.MustCompile(`<[!@]`).MatchString,
		own: maps.Clone(slackScenarios),
	}
	if f.socket {
		f.own["a socket at a private address is refused"] = func(t *testing.T, c trial) {
			elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { assert.Fail(t, "it was dialled") }))
			t.Cleanup(elsewhere.Close)
			c.vendor.(*slack).socketsAt.Store(elsewhere.URL)
			c.posts().hangUp()
			c.status(func(status *warrenv1.ChannelStatus) bool {
				return strings.Contains(status.GetConnectionProblem(), "private or local address")
			})
			remove(t, c.agent.User, c.path())
		}
	} else {
		f.own["the challenge is answered, if it is signed"] = func(t *testing.T, c trial) {
			s, body := c.vendor.(*slack), []byte(`{"type":"url_verification","token":"old","challenge":"3eZbrw1aB"}`)
			require.Equal(t, "3eZbrw1aB", c.answered(http.StatusOK, s.signed(c.url, time.Now(), body)))
			forged := s.signed(c.url, time.Now(), body)
			s.forge(forged)
			c.answered(http.StatusUnauthorized, forged)
		}
	}
	return f
}

var slackScenarios = map[string]func(*testing.T, trial){
	"a mention starts a thread, and is heard once although it comes as a message too": func(t *testing.T, c trial) {
		m, s := message{id: "root", sender: "ada", room: "ops", text: c.model.script() + " a < b"}, c.vendor.(*slack)
		s.amend = func(event map[string]any) { event["type"], event["channel_type"] = "message", "channel" }
		c.write(m)
		s.amend, m.thread = nil, "root"
		c.write(message{id: m.id, sender: m.sender, room: m.room, text: m.text})
		c.nextIn(m)
		c.quietIn(m)
		require.Len(t, c.model.asked(m.text), 1)
		require.Len(t, c.model.asked("ADA: "+m.text), 1)
	},
	"a message waits while Slack can't be asked who the bot is": func(t *testing.T, c trial) {
		c.posts().expire()
		c.write(c.alone("#waited"))
		require.Contains(t, c.status(failing).GetProblem(), "a message could not be read: Slack answered with the error token_expired")
		c.config.Settings = c.settings()
		c.save(false)
		require.Equal(t, "Re #waited", c.next().text)
	},
	"a bot gets no more turns by starting threads": func(t *testing.T, c trial) {
		c.config.Bots = true
		c.resave()
		for range 5 {
			require.Equal(t, "Re #again", c.reply(message{sender: "robot", bot: true, room: "ops", thread: rand.Text(), text: "#again"}))
		}
		c.write(message{sender: "robot", bot: true, room: "ops", thread: "last", text: "#unheard"})
		c.quietIn(message{sender: "ada", room: "ops", thread: "last"})
	},
	"a reply outlives its thread": func(t *testing.T, c trial) {
		c.vendor.(*slack).deleted.Store("gone", true)
		c.write(message{sender: "ada", room: "ops", thread: "gone", text: "#late"})
		require.Equal(t, "Re #late", c.nextIn(message{room: "ops"}).text)
	},
	"an edit is not a message": func(_ *testing.T, c trial) {
		s := c.vendor.(*slack)
		s.amend = func(event map[string]any) { event["subtype"] = "message_changed" }
		c.write(c.alone("#edited"))
		s.amend = nil
		c.quietIn(c.alone(""))
	},
	"the token goes to no host that an event names": func(t *testing.T, c trial) {
		elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { assert.Fail(t, "it was fetched") }))
		defer elsewhere.Close()
		allow(t, c.admin, elsewhere.URL)
		c.vendor.(*slack).amend = func(event map[string]any) {
			event["files"] = []any{map[string]any{"name": "a.txt", "mode": "hosted", "url_private": elsewhere.URL + "/files-pri/T1-F1/a.txt"}}
		}
		require.Contains(t, c.reply(c.alone("#file")), "not kept by Slack")
	},
}

// slack has the ids "U", "D" or "C" and a name. A message's ts is its number.
type slack struct {
	*wall
	transport string
	// amend, unless nil, changes each event.
	amend func(event map[string]any)
	// socketsAt is the origin that it names for them.
	socketsAt atomic.Value
	// files has contents, uploads names, tickets those that are unused, and outsiders users of another team.
	files, uploads, tickets, outsiders sync.Map
	// deleted has the ids of deactivated users, and the names of threads that are gone.
	deleted sync.Map
}

func newSlack(t *testing.T, transport string) *slack {
	s, routes := &slack{transport: transport}, http.NewServeMux()
	routes.HandleFunc("POST /api/{method}", s.serveMethod)
	routes.HandleFunc("GET /link", s.serveLink)
	routes.HandleFunc("GET /files-pri/{id}/{name}", s.serveFile)
	routes.HandleFunc("POST /upload/{id}", func(answer http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("Authorization"))
		content, _ := io.ReadAll(r.Body)
		s.files.Store(r.PathValue("id"), string(content))
		fmt.Fprint(answer, "OK - ", len(content))
	})
	s.wall = newWall(t, routes)
	s.socketsAt.Store(s.socketOrigin())
	return s
}

func (s *slack) settings() map[string]string {
	settings := map[string]string{"baseUrl": s.origin(), "botToken": "xoxb-" + s.goodToken(), "appToken": slackAppToken}
	if s.transport == "http" {
		settings["transport"], settings["signingSecret"] = "http", slackSecret
	}
	return settings
}

func slackSignature(timestamp string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(slackSecret))
	mac.Write([]byte("v0:" + timestamp + ":" + string(body)))
	return fmt.Sprintf("v0=%x", mac.Sum(nil))
}

func TestTheFakeSlackSignsAsSlackDoes(t *testing.T) {
	body := "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA" +
		"&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554" +
		"%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c"
	require.Equal(t, "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503", slackSignature("1531420618", []byte(body)))
}

func (s *slack) ts(name string) string { return fmt.Sprintf("1700000000.%06d", s.number(name)) }

func (s *slack) nameOf(ts string) string {
	number, _ := strconv.Atoi(strings.TrimPrefix(ts, "1700000000."))
	return s.named(number)
}

func (s *slack) callback(m message) map[string]any {
	text := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(m.text)
	event := map[string]any{"type": "message", "channel_type": "im", "channel": "D" + m.sender, "user": "U" + m.sender, "ts": s.ts(m.id), "text": text}
	switch {
	case m.unaddressed:
		event["channel"], event["channel_type"] = "C"+m.room, "channel"
	case m.room != "":
		event["type"], event["channel"], event["text"] = "app_mention", "C"+m.room, "<@Uwarren> "+text
		delete(event, "channel_type")
	}
	if m.thread != "" {
		event["thread_ts"] = s.ts(m.thread)
	}
	switch {
	case m.own:
		event["user"], event["bot_id"] = "Uwarren", "Bwarren"
	case m.bot:
		event["bot_id"] = "B" + m.sender
	case m.outsider:
		s.outsiders.Store("U"+m.sender, true)
	case m.odd:
		event["subtype"], event["files"] = "file_share", []any{map[string]any{"id": "F0", "mode": "file_access", "file_access": "check_file_info"}}
	}
	for name, content := range m.files {
		id := rand.Text()
		s.files.Store(id, content)
		event["subtype"], event["files"] = "file_share", []any{map[string]any{"name": name, "mode": "hosted", "url_private": s.origin() + "/files-pri/" + id + "/file"}}
	}
	if s.amend != nil {
		s.amend(event)
	}
	return map[string]any{"type": "event_callback", "team_id": "Tours", "event_id": "Ev" + rand.Text(), "event": event}
}

func (s *slack) request(url string, m message, at time.Time) *http.Request {
	return s.signed(url, at, encoded(s.callback(m)))
}

func (s *slack) signed(url string, at time.Time, body []byte) *http.Request {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, url, bytes.NewReader(body))
	require.NoError(s.t, err)
	timestamp := strconv.FormatInt(at.Unix(), 10)
	request.Header.Set("X-Slack-Request-Timestamp", timestamp)
	request.Header.Set("X-Slack-Signature", slackSignature(timestamp, body))
	return request
}

func (s *slack) forge(request *http.Request) {
	request.Header.Set("X-Slack-Signature", slackSignature(request.Header.Get("X-Slack-Request-Timestamp"), []byte("another")))
}

func (s *slack) frames(m message) (string, [][]byte) {
	envelope := rand.Text()
	return envelope, [][]byte{encoded(map[string]any{"type": "events_api", "envelope_id": envelope, "payload": s.callback(m)})}
}

func (s *slack) goodbye() []byte { return []byte(`{"type":"disconnect","reason":"refresh_requested"}`) }

func (s *slack) serveLink(answer http.ResponseWriter, r *http.Request) {
	_, unused := s.tickets.LoadAndDelete(r.FormValue("ticket"))
	assert.True(s.t, unused, "a socket's URL works once")
	s.serveSocket(answer, r, websocket.MessageText, []byte(`{"type":"hello"}`), func(frame []byte) (string, []byte) {
		var ack map[string]string
		s.wellFormed(json.Unmarshal(frame, &ack))
		return ack["envelope_id"], nil
	})
}

func (s *slack) serveFile(answer http.ResponseWriter, r *http.Request) {
	s.fetches.Add(1)
	assert.Equal(s.t, "Bearer xoxb-"+s.goodToken(), r.Header.Get("Authorization"))
	content, _ := s.files.Load(r.PathValue("id"))
	fmt.Fprint(answer, content)
}

func (s *slack) serveMethod(answer http.ResponseWriter, r *http.Request) {
	method, token := r.PathValue("method"), "xoxb-"+s.goodToken()
	if method == "apps.connections.open" {
		token = slackAppToken
	}
	result := map[string]any{"error": "token_expired"}
	if r.Header.Get("Authorization") == "Bearer "+token {
		result = s.perform(answer, r, method)
	}
	if result != nil {
		result["ok"] = result["error"] == nil
		_, _ = answer.Write(encoded(result))
	}
}

// perform returns nil if it has answered with a status.
func (s *slack) perform(answer http.ResponseWriter, r *http.Request, method string) map[string]any {
	switch id := rand.Text(); method {
	case "auth.test":
		return map[string]any{"user_id": "Uwarren", "bot_id": "Bwarren", "team_id": "Tours"}
	case "apps.connections.open":
		s.tickets.Store(id, true)
		return map[string]any{"url": s.socketsAt.Load().(string) + "/link?ticket=" + id}
	case "users.info":
		user := map[string]any{"real_name": strings.ToUpper(r.FormValue("user")[1:]), "team_id": "Tours"}
		if _, outside := s.outsiders.Load(r.FormValue("user")); outside {
			user["team_id"] = "Ttheirs"
		}
		_, user["deleted"] = s.deleted.Load(r.FormValue("user"))
		return map[string]any{"user": user}
	case "conversations.open":
		return map[string]any{"channel": map[string]any{"id": "D" + r.FormValue("users")[1:]}}
	case "reactions.add":
		s.showed(s.nameOf(r.FormValue("timestamp")))
	case "reactions.remove":
		s.hid(s.nameOf(r.FormValue("timestamp")))
	case "files.getUploadURLExternal":
		s.uploads.Store(id, r.FormValue("filename"))
		return map[string]any{"file_id": id, "upload_url": s.origin() + "/upload/" + id}
	case "files.completeUploadExternal":
		var files [1]struct{ ID string }
		s.wellFormed(json.Unmarshal([]byte(r.FormValue("files")), &files))
		assert.Regexp(s.t, "^[CD]", r.FormValue("channel_id"), "a user's id will not do here")
		name, _ := s.uploads.LoadAndDelete(files[0].ID)
		content, _ := s.files.Load(files[0].ID)
		return s.take(answer, r, r.FormValue("channel_id"), post{wire: r.FormValue("initial_comment"), file: fmt.Sprint(name), content: fmt.Sprint(content)})
	case "chat.postMessage":
		assert.Equal(s.t, []string{"", "false"}, []string{r.FormValue("link_names"), r.FormValue("unfurl_links")})
		assert.NotEmpty(s.t, r.FormValue("text"))
		return s.take(answer, r, r.FormValue("channel"), post{wire: r.FormValue("text")})
	default:
		assert.Fail(s.t, "unknown method", method)
	}
	return map[string]any{}
}

func (s *slack) take(answer http.ResponseWriter, r *http.Request, channelID string, p post) map[string]any {
	assert.LessOrEqual(s.t, len(utf16.Encode([]rune(p.wire))), slackLimit)
	p.text, p.thread = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">").Replace(p.wire), s.nameOf(r.FormValue("thread_ts"))
	if _, gone := s.deleted.Load(p.thread); gone {
		return map[string]any{"error": "cannot_reply_to_message"}
	}
	if room, ok := strings.CutPrefix(channelID, "C"); ok {
		p.room = room
	} else {
		p.recipient = channelID[1:]
	}
	switch s.record(r, p) {
	case throttled:
		answer.Header().Set("Retry-After", fmt.Sprint(retryAfter.Seconds()))
		answer.WriteHeader(http.StatusTooManyRequests)
	case broken:
		answer.WriteHeader(http.StatusBadGateway)
	case declined:
		return map[string]any{"error": "service_unavailable"}
	case rejected:
		return map[string]any{"error": "is_archived"}
	default:
		return map[string]any{}
	}
	return nil
}
