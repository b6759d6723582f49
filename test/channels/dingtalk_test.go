package channels

import (
	"archive/zip"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

const dingtalkClient, dingtalkSecret, dingtalkTopic = "dingclient", "ding-secret-8Kq", "/v1.0/im/bot/messages/get"

var _ = enrol(fakeVendor{
	kind: "dingtalk", socket: true, limit: 4800,
	start: func(t *testing.T) vendor { return newDingtalk(t) },
	lacks: map[feature]string{
		threads: "a message names none", bots: "bots don't hear each other", reviews: "it is no forge",
		oversized: "its apps send nothing so long", statedWaits: "a refusal names no time",
	},
	pings: []string{"@所有人", "@all"}, live: regexp.MustCompile(`@(所有人|all)`).MatchString,
	own: map[string]func(*testing.T, trial){
		"pictures go both ways": picturesGoBothWays,
		"a reply hours later goes through the send API, where an error in a 200 is a failure too": func(t *testing.T, c trial) {
			d := c.vendor.(*dingtalk)
			c.quietIn(c.alone(""))
			require.EqualValues(t, 1, d.webhookCalls.Load())
			d.age = 5 * time.Hour
			c.posts().expect(declined)
			require.Equal(t, "Re #late", c.reply(c.alone("#late")))
			require.Equal(t, "Re #late", c.next().text)
			require.Contains(t, c.drained().GetProblem(), "flowControlledStaffIdList")
			c.quietIn(c.inCompany("ada", ""))
			require.EqualValues(t, 1, d.webhookCalls.Load())
		},
		"a reminder that fires once its session has ended goes through the send API": func(t *testing.T, c trial) {
			d := c.vendor.(*dingtalk)
			wanted := map[string]any{"action": "create", "name": "Tea", "prompt": c.model.script(fake.Say("Time for tea.")), "cron": leapDays}
			card := c.reply(c.alone(c.model.script(calling("schedule_manage", wanted))))
			require.Contains(t, c.reply(c.alone(regexp.MustCompile(`/approve \w+`).FindString(card))), "It answers in the chat")
			c.drained()
			d.sessions.Clear()

			_, err := c.database.ExecContext(t.Context(), "UPDATE schedules SET due_at = now_us() WHERE agent_id = $1", c.agent.ID)
			require.NoError(t, err)

			require.Equal(t, "Time for tea.", c.next().text)
			require.Nil(t, c.drained().GetFailedAt())
		},
		"a session that ends while the agent works says so in a 200, and the reply goes through the send API": func(t *testing.T, c trial) {
			d := c.vendor.(*dingtalk)
			reply, hold := held("Your reminder.")
			m := c.inCompany("ada", c.model.script(reply))
			c.write(m)
			warrentest.Await(t, "the run", hold.Reached())
			d.sessions.Clear()
			hold.Release()
			posted := c.nextIn(m)
			require.Equal(t, []any{"Your reminder.", false}, []any{posted.text, posted.mayRepeat})
			require.EqualValues(t, 1, d.webhookCalls.Load())
			require.Nil(t, c.drained().GetFailedAt())
		},
		"an outsider's reply never goes to the member who has the same staff id": func(t *testing.T, c trial) {
			m := message{sender: "ada", outsider: true, text: "#soon"}
			require.Equal(t, "Re #soon", c.reply(m))
			c.drained()
			c.vendor.(*dingtalk).age = 5 * time.Hour
			c.write(m)
			require.Contains(t, c.status(failing).GetProblem(), "without a staff id")
			require.EqualValues(t, 1, c.drained().GetUndelivered())
			require.Empty(t, c.posts().attempts)
		},
		"someone without a staff id is answered in their session, and is no member": func(t *testing.T, c trial) {
			c.config.Guests = "members"
			c.resave()
			c.vendor.(*dingtalk).amend = map[string]any{"senderStaffId": nil}
			require.Contains(t, c.reply(c.alone("#hello")), "linked their Warren account")
		},
		"a ping is echoed, and another topic is not found": func(t *testing.T, c trial) {
			ping, other := dingtalkFrame("SYSTEM", "ping", "p", `{"opaque":"abc"}`), dingtalkFrame("CALLBACK", "/v1.0/card/instances/callback", "c", "{}")
			warrentest.Await(t, "the echo", c.posts().push(`p 200 {"opaque":"abc"}`, ping))
			warrentest.Await(t, "the refusal", c.posts().push("c 404 {}", other))
		},
		"rich text loses its mention, and speech is read": func(t *testing.T, c trial) {
			d := c.vendor.(*dingtalk)
			d.amend = map[string]any{"msgtype": "richText", "content": map[string]any{"richText": []map[string]string{{"text": "@Helper"}, {"text": " /new"}}}}
			require.Contains(t, c.reply(c.inCompany("ada", "")), "new conversation")
			d.amend = map[string]any{"msgtype": "audio", "content": map[string]any{"recognition": "#spoken", "downloadCode": "x", "duration": 900}}
			require.Equal(t, "Re #spoken", c.reply(c.alone("")))
		},
		"lines stay apart, no picture is fetched, and quotes still fit": func(t *testing.T, c trial) {
			c.write(c.alone(c.model.script(fake.Say("one\n![a](https://a.example/b)"))))
			require.Equal(t, "one  \n!\u200b[a](https://a.example/b)", c.next().wire)
			require.Greater(t, len(c.untilTheEnd(strings.Repeat(`"<&\`, 1000))), 1)
		},
	},
})

// dingtalk has names for staff ids, and "cid" and a name for a group.
type dingtalk struct {
	*wall
	// age is how long ago each message was written, and amend replaces some of its fields.
	age   time.Duration
	amend map[string]any
	// sessions has a post for where each webhook leads, uploads one for what each would show, and files has contents.
	sessions, uploads, files, tickets sync.Map
	webhookCalls                      atomic.Int32
	// refusal is what a webhook has just made of a post. The send API then makes the same of it, as part of the same attempt.
	refusal atomic.Int32
}

func newDingtalk(t *testing.T) *dingtalk {
	d, routes := &dingtalk{}, http.NewServeMux()
	routes.HandleFunc("POST /v1.0/oauth2/accessToken", d.serveLogin)
	routes.HandleFunc("POST /v1.0/gateway/connections/open", d.serveLogin)
	routes.HandleFunc("GET /connect", d.serveStream)
	routes.HandleFunc("POST /v1.0/robot/{method...}", d.serveRobot)
	routes.HandleFunc("POST /robot/sendBySession", d.serveWebhook)
	routes.HandleFunc("POST /media/upload", d.serveUpload)
	routes.HandleFunc("GET /storage/{code}", func(answer http.ResponseWriter, r *http.Request) {
		d.fetches.Add(1)
		assert.Empty(t, r.Header.Get("x-acs-dingtalk-access-token"))
		content, _ := d.files.Load(r.PathValue("code"))
		fmt.Fprint(answer, content)
	})
	d.wall = newWall(t, routes)
	return d
}

func (d *dingtalk) settings() map[string]string {
	return map[string]string{"baseUrl": d.origin(), "clientId": dingtalkClient, "clientSecret": dingtalkSecret}
}

func dingtalkFrame(kind, topic, id, data string) []byte {
	headers := map[string]string{"topic": topic, "messageId": id, "contentType": "application/json", "time": fmt.Sprint(time.Now().UnixMilli())}
	return encoded(map[string]any{"specVersion": "1.0", "type": kind, "headers": headers, "data": data})
}

func (d *dingtalk) goodbye() []byte {
	return []byte(`{"type":"SYSTEM","headers":{"topic":"disconnect"},"data":"{\"reason\":\"connection is expired\"}"}`)
}

func (d *dingtalk) frames(m message) (string, [][]byte) {
	session, to, ends := rand.Text(), post{recipient: m.sender}, time.Now().Add(90*time.Minute-d.age)
	data := map[string]any{
		"msgId": m.id, "robotCode": dingtalkClient, "chatbotUserId": "$:LWCP_v1:$bot", "chatbotCorpId": "dingours",
		"conversationType": "1", "conversationId": "cid-with-" + m.sender, "msgtype": "text", "text": map[string]string{"content": m.text},
		"senderId": "$:LWCP_v1:$" + m.sender, "senderNick": strings.ToUpper(m.sender), "senderStaffId": m.sender, "senderCorpId": "dingours",
		"sessionWebhook": d.origin() + "/robot/sendBySession?session=" + session, "sessionWebhookExpiredTime": ends.UnixMilli(),
	}
	if m.room != "" {
		to = post{room: m.room}
		data["conversationType"], data["conversationId"], data["isInAtList"] = "2", "cid"+m.room, !m.unaddressed
		data["text"] = map[string]string{"content": " " + m.text}
	}
	if time.Now().Before(ends) {
		d.sessions.Store(session, to)
	}
	switch {
	case m.own:
		data["senderId"] = data["chatbotUserId"]
	case m.outsider:
		data["senderCorpId"], data["senderId"] = "dingtheirs", "$:LWCP_v1:$their-"+m.sender
	case m.odd:
		data["msgtype"], data["content"] = "unknownMsgType", map[string]string{"unknownMsgType": "不支持"}
	}
	for name, content := range m.files {
		code := rand.Text()
		d.files.Store(code, content)
		data["msgtype"], data["content"] = "file", map[string]string{"downloadCode": code, "fileName": name}
		if path.Ext(name) == ".png" {
			data["msgtype"], data["content"] = "picture", map[string]string{"downloadCode": code}
		}
	}
	maps.Copy(data, d.amend)
	id := rand.Text()
	return id + ` 200 {"response":null}`, [][]byte{dingtalkFrame("CALLBACK", dingtalkTopic, id, string(encoded(data)))}
}

func (d *dingtalk) serveStream(answer http.ResponseWriter, r *http.Request) {
	_, unused := d.tickets.LoadAndDelete(r.FormValue("ticket"))
	assert.True(d.t, unused, "a ticket works once")
	d.serveSocket(answer, r, websocket.MessageText, nil, func(frame []byte) (string, []byte) {
		var ack struct {
			Code    int
			Headers map[string]string
			Data    string
		}
		d.wellFormed(json.Unmarshal(frame, &ack))
		assert.Equal(d.t, "application/json", ack.Headers["contentType"])
		return fmt.Sprint(ack.Headers["messageId"], " ", ack.Code, " ", ack.Data), nil
	})
}

func dingtalkError(answer http.ResponseWriter, status int, code string) {
	answer.WriteHeader(status)
	fmt.Fprintf(answer, `{"code":%q,"requestid":"1","message":"错误"}`, code)
}

func (d *dingtalk) serveLogin(answer http.ResponseWriter, r *http.Request) {
	var asked map[string]any
	d.wellFormed(json.NewDecoder(r.Body).Decode(&asked))
	switch forToken := strings.HasSuffix(r.URL.Path, "accessToken"); {
	case forToken && asked["appKey"] == dingtalkClient && asked["appSecret"] == dingtalkSecret:
		fmt.Fprintf(answer, `{"accessToken":%q,"expireIn":7200}`, d.issue())
	case forToken:
		dingtalkError(answer, http.StatusBadRequest, "invalidClientIdOrSecret")
	case asked["clientId"] == dingtalkClient && asked["clientSecret"] == dingtalkSecret:
		assert.Equal(d.t, []any{map[string]any{"type": "CALLBACK", "topic": dingtalkTopic}}, asked["subscriptions"])
		ticket := rand.Text()
		d.tickets.Store(ticket, true)
		fmt.Fprintf(answer, `{"endpoint":"%s/connect","ticket":%q}`, d.socketOrigin(), ticket)
	default:
		dingtalkError(answer, http.StatusUnauthorized, "authFailed")
	}
}

// written fills in a post of text, or of Markdown.
func (d *dingtalk) written(p post, markdown bool, content map[string]string) post {
	if p.wire = content["content"]; markdown {
		p.wire = content["text"]
		assert.NotEmpty(d.t, content["title"])
		assert.NotContains(d.t, p.wire, "\n```", "its Markdown has no blocks of code")
	}
	assert.NotEmpty(d.t, p.wire)
	assert.LessOrEqual(d.t, utf8.RuneCountInString(p.wire), 5000)
	assert.LessOrEqual(d.t, len(encoded(content)), 15000)
	p.text = strings.ReplaceAll(visible(p.wire), "  \n", "\n")
	return p
}

func (d *dingtalk) serveWebhook(answer http.ResponseWriter, r *http.Request) {
	d.webhookCalls.Add(1)
	var sent struct {
		Msgtype        string
		Text, Markdown map[string]string
		At             any
	}
	body, _ := io.ReadAll(r.Body)
	d.wellFormed(json.Unmarshal(body, &sent))
	assert.Nil(d.t, sent.At)
	assert.Empty(d.t, r.Header.Get("x-acs-dingtalk-access-token"))
	to, open := d.sessions.Load(r.URL.Query().Get("session"))
	if !open {
		fmt.Fprint(answer, `{"errcode":300001,"errmsg":"session 不存在"}`)
		return
	}
	content := map[string]map[string]string{"text": sent.Text, "markdown": sent.Markdown}[sent.Msgtype]
	switch fate := d.record(r, d.written(to.(post), sent.Msgtype == "markdown", content)); fate {
	case taken:
		fmt.Fprint(answer, `{"errcode":0,"errmsg":"ok"}`)
	case broken:
		answer.WriteHeader(http.StatusBadGateway)
	default:
		d.refusal.Store(int32(fate))
		fmt.Fprintf(answer, `{"errcode":%d,"errmsg":"no"}`, map[mishap]int{throttled: 410100, declined: -1, rejected: 430102}[fate])
	}
}

func (d *dingtalk) serveRobot(answer http.ResponseWriter, r *http.Request) {
	var asked struct {
		RobotCode, MsgKey, MsgParam, OpenConversationID, OpenMsgID, DownloadCode string
		UserIDs                                                                  []string
	}
	body, _ := io.ReadAll(r.Body)
	d.wellFormed(json.Unmarshal(body, &asked))
	if r.Header.Get("x-acs-dingtalk-access-token") != d.goodToken() {
		dingtalkError(answer, http.StatusBadRequest, "InvalidAuthentication")
		return
	}
	assert.Equal(d.t, dingtalkClient, asked.RobotCode)
	switch method := r.PathValue("method"); method {
	case "messageFiles/download":
		fmt.Fprintf(answer, `{"downloadUrl":"%s/storage/%s"}`, d.origin(), asked.DownloadCode)
	case "emotion/reply", "emotion/recall":
		assert.Regexp(d.t, "^cid", asked.OpenConversationID)
		map[string]func(string){"emotion/reply": d.showed, "emotion/recall": d.hid}[method](asked.OpenMsgID)
		fmt.Fprint(answer, `{"success":true}`)
	case "groupMessages/send":
		d.send(answer, r, d.filled(post{room: strings.TrimPrefix(asked.OpenConversationID, "cid")}, asked.MsgKey, asked.MsgParam))
	case "oToMessages/batchSend":
		d.send(answer, r, d.filled(post{recipient: strings.Join(asked.UserIDs, ",")}, asked.MsgKey, asked.MsgParam))
	default:
		assert.Fail(d.t, "unknown method", method)
	}
}

// filled fills in a post from one of the send API's templates. A reader opens a zip that is named after its file.
func (d *dingtalk) filled(p post, key, parameters string) post {
	var content map[string]string
	d.wellFormed(json.Unmarshal([]byte(parameters), &content))
	assert.LessOrEqual(d.t, len(parameters), 15000)
	if key == "sampleText" || key == "sampleMarkdown" {
		return d.written(p, key == "sampleMarkdown", content)
	}
	found, _ := d.uploads.Load(content[map[string]string{"sampleImageMsg": "photoURL", "sampleFile": "mediaId"}[key]])
	upload, known := found.(post)
	assert.True(d.t, known, parameters)
	if p.file, p.content = shownPicture, upload.content; key == "sampleFile" {
		p.file = content["fileName"]
		assert.Contains(d.t, []string{"xlsx", "pdf", "zip", "rar", "doc", "docx"}, content["fileType"])
		assert.Equal(d.t, "."+content["fileType"], path.Ext(p.file))
	}
	if archive, err := zip.NewReader(strings.NewReader(p.content), int64(len(p.content))); err == nil {
		p.file = strings.TrimSuffix(p.file, ".zip")
		unpacked, err := fs.ReadFile(archive, p.file)
		d.wellFormed(err)
		p.content = string(unpacked)
	}
	return p
}

func (d *dingtalk) send(answer http.ResponseWriter, r *http.Request, p post) {
	fate := mishap(d.refusal.Swap(int32(taken)))
	if fate == taken {
		fate = d.record(r, p)
	}
	switch fate {
	case throttled:
		dingtalkError(answer, http.StatusBadRequest, "send.too.fast")
	case broken:
		dingtalkError(answer, http.StatusInternalServerError, "system.error")
	case declined:
		fmt.Fprintf(answer, `{"processQueryKey":"k","flowControlledStaffIdList":[%q]}`, p.recipient)
	case rejected:
		if p.room == "" {
			fmt.Fprintf(answer, `{"processQueryKey":"k","invalidStaffIdList":[%q]}`, p.recipient)
			return
		}
		dingtalkError(answer, http.StatusBadRequest, "contain.notAllowed.text")
	default:
		fmt.Fprint(answer, `{"processQueryKey":"k","invalidStaffIdList":[],"flowControlledStaffIdList":[]}`)
	}
}

func (d *dingtalk) serveUpload(answer http.ResponseWriter, r *http.Request) {
	upload, id := d.formFile(r, "media"), "@"+rand.Text()
	if r.URL.Query().Get("access_token") != d.goodToken() {
		fmt.Fprint(answer, `{"errcode":40014,"errmsg":"不合法的access_token"}`)
		return
	}
	types := map[string]string{"image": `\.(jpg|gif|png|bmp)$`, "file": `\.(docx?|xlsx?|pptx?|zip|pdf|rar)$`}
	assert.Contains(d.t, types, r.FormValue("type"))
	assert.Regexp(d.t, types[r.FormValue("type")], upload.file)
	d.uploads.Store(id, upload)
	fmt.Fprintf(answer, `{"errcode":0,"errmsg":"ok","media_id":%q}`, id)
}
