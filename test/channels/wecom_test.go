package channels

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The token, the key and the company are those of WeCom's published example.
const (
	wecomToken, wecomKey, wecomCorp = "QDG6eK", "jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C", "wx5823bf96d3bd56c7"
	wecomSecret, wecomAgent         = "wecom-secret-5Tx", 1000002

	wecomEcho, wecomEchoed = "P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ==", "1616140317555161061"
	wecomEchoSignature     = "5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3"
)

const wecomDirectOnly = "an app hears only what members write to it"

var _ = enrol(fakeVendor{
	kind: "wecom", limit: 2048,
	start: func(t *testing.T) vendor { return newWecom(t) },
	lacks: map[feature]string{
		rooms: wecomDirectOnly, threads: wecomDirectOnly, chatter: wecomDirectOnly, echoes: wecomDirectOnly, bots: wecomDirectOnly,
		reviews: "it is no forge", progress: "an app can't mark a message", oversized: "its apps send nothing so long", statedWaits: "a refusal names no time",
	},
	pings: []string{"<@all>", `<a href="https://a.example">`}, live: regexp.MustCompile(`<@|<a href`).MatchString,
	own: map[string]func(*testing.T, trial){
		"pictures go both ways": picturesGoBothWays,
		"the published challenge is answered, but not a message in its place": func(t *testing.T, c trial) {
			challenge := func(query url.Values, echo string) *http.Request {
				query.Set("echostr", echo)
				request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.url+"?"+query.Encode(), nil)
				require.NoError(t, err)
				return request
			}
			query := url.Values{"msg_signature": {wecomEchoSignature}, "timestamp": {"1409659589"}, "nonce": {"263014780"}}
			require.Equal(t, wecomEchoed, c.answered(http.StatusOK, challenge(query, wecomEcho)))
			query.Set("nonce", "1")
			c.answered(http.StatusUnauthorized, challenge(query, wecomEcho))
			overheard := wecomSeal(rand.Text()[:16], c.vendor.(*wecom).written(c.alone("#private")), wecomCorp)
			c.answered(http.StatusUnauthorized, challenge(wecomQuery(time.Now(), overheard), overheard))
		},
		"every length of padding is read": func(t *testing.T, c trial) {
			w := c.vendor.(*wecom)
			for extra := range 32 {
				sealed := wecomSeal(rand.Text()[:16], wecomEchoed+strings.Repeat("0", extra), wecomCorp)
				request := w.sealed(c.url, time.Now(), sealed)
				request.Method, request.Body, request.ContentLength = http.MethodGet, nil, 0
				request.URL.RawQuery += "&echostr=" + url.QueryEscape(sealed)
				require.Equal(t, wecomEchoed+strings.Repeat("0", extra), c.answered(http.StatusOK, request))
			}
		},
		"another company's message is refused, and events and another app's are ignored": func(t *testing.T, c trial) {
			w := c.vendor.(*wecom)
			good := w.written(c.alone("#unheard"))
			c.answered(http.StatusUnauthorized, w.sealed(c.url, time.Now(), wecomSeal(rand.Text()[:16], good, "wwtheirs")))
			for old, other := range map[string]string{"[text]": "[event]", fmt.Sprint(">", wecomAgent, "<"): ">1000003<"} {
				require.Empty(t, c.answered(http.StatusOK, w.sealed(c.url, time.Now(), wecomSeal(rand.Text()[:16], strings.Replace(good, old, other, 1), wecomCorp))))
			}
			require.Nil(t, c.drained().GetReceivedAt())
		},
		"a member's id is the same in any case": func(_ *testing.T, c trial) {
			c.config.Guests = "nobody"
			c.resave()
			c.link(c.agent.User, "ADA")
			c.quietIn(message{sender: "ada"})
		},
		"someone of a linked company is not the member who has the same id": func(t *testing.T, c trial) {
			c.config.Guests = "nobody"
			c.resave()
			c.link(c.agent.User, "ada")
			require.Contains(t, c.reply(message{sender: "ada", outsider: true, text: "#hello"}), "linked their Warren account")
			_, told := c.vendor.(*wecom).counts.Load("wwTheirs/ada")
			require.True(t, told)
		},
		"it posts to a group of its own, and never to everyone": func(t *testing.T, c trial) {
			c.config.Addresses = []string{"room:ops", "direct:@all", "direct:ada|eve"}
			c.resave()
			c.agent.AddRule("me", "allow outbound_send")
			for _, to := range [][2]string{{"DIRECT", "@all"}, {"DIRECT", "ada|eve"}, {"GROUP", "ops"}} {
				sending := calling("outbound_send", map[string]any{"channel_id": "Desk", "peer_kind": to[0], "peer_id": to[1], "text": "Deployed"})
				require.Contains(t, c.agent.NewConversation().Ask(c.model.script(sending)).Text, "queued")
			}
			require.Equal(t, "Deployed", c.nextIn(message{room: "ops"}).text)
			require.EqualValues(t, 2, c.drained().GetUndelivered())
			require.Empty(t, c.posts().attempts)
		},
		"an untrusted address is named by the test": func(t *testing.T, c trial) {
			c.vendor.(*wecom).untrusted.Store(true)
			require.Contains(t, c.test().GetTestProblem(), "trusted IPs")
		},
	},
})

// wecom has names for the ids of members and groups.
type wecom struct {
	*wall
	untrusted atomic.Bool
	// files has contents, uploads a post for what each would show, and counts how many each member has been sent.
	files, uploads, counts sync.Map
}

func newWecom(t *testing.T) *wecom {
	w := &wecom{}
	w.wall = newWall(t, http.HandlerFunc(w.serve))
	return w
}

func (w *wecom) settings() map[string]string {
	return map[string]string{
		"baseUrl": w.origin(), "corpId": wecomCorp, "agentId": fmt.Sprint(wecomAgent), "appSecret": wecomSecret, "token": wecomToken, "encodingAesKey": wecomKey,
	}
}

func wecomCipher() (cipher.Block, []byte) {
	key, _ := base64.StdEncoding.DecodeString(wecomKey + "=")
	block, _ := aes.NewCipher(key)
	return block, key[:16]
}

func wecomSeal(random, text, corp string) string {
	plain := append(binary.BigEndian.AppendUint32([]byte(random), uint32(len(text))), text+corp...)
	pad := 32 - len(plain)%32
	plain = append(plain, bytes.Repeat([]byte{byte(pad)}, pad)...)
	cipher.NewCBCEncrypter(wecomCipher()).CryptBlocks(plain, plain)
	return base64.StdEncoding.EncodeToString(plain)
}

func wecomSign(timestamp, nonce, sealed string) string {
	return fmt.Sprintf("%x", sha1.Sum([]byte(strings.Join(slices.Sorted(slices.Values([]string{wecomToken, timestamp, nonce, sealed})), ""))))
}

func wecomQuery(at time.Time, sealed string) url.Values {
	timestamp, nonce := fmt.Sprint(at.Unix()), rand.Text()
	return url.Values{"timestamp": {timestamp}, "nonce": {nonce}, "msg_signature": {wecomSign(timestamp, nonce, sealed)}}
}

func TestTheFakeWeComSealsAsWeComDoes(t *testing.T) {
	require.Equal(t, wecomEchoSignature, wecomSign("1409659589", "263014780", wecomEcho))
	random, err := base64.StdEncoding.DecodeString(wecomEcho)
	require.NoError(t, err)
	cipher.NewCBCDecrypter(wecomCipher()).CryptBlocks(random, random)
	require.Equal(t, wecomEcho, wecomSeal(string(random[:16]), wecomEchoed, wecomCorp))
}

func (w *wecom) written(m message) string {
	kind, fields, sender := "text", "<Content><![CDATA["+m.text+"]]></Content>", m.sender
	if m.outsider {
		sender = "wwTheirs/" + sender
	}
	if m.odd {
		kind, fields = "location", "<Location_X>30.2</Location_X><Location_Y>120.1</Location_Y>"
	}
	for name, content := range m.files {
		id := rand.Text()
		w.files.Store(id, content)
		if kind, fields = "image", "<MediaId>"+id+"</MediaId>"; path.Ext(name) != ".png" {
			kind, fields = "file", fields+"<FileName><![CDATA["+name+"]]></FileName>"
		}
	}
	return fmt.Sprintf("<xml><ToUserName><![CDATA[%s]]></ToUserName><FromUserName><![CDATA[%s]]></FromUserName><CreateTime>%d</CreateTime>"+
		"<MsgType><![CDATA[%s]]></MsgType>%s<MsgId>%d</MsgId><AgentID>%d</AgentID></xml>", wecomCorp, sender, time.Now().Unix(), kind, fields, 7<<60+int64(w.number(m.id)), wecomAgent)
}

func (w *wecom) request(url string, m message, at time.Time) *http.Request {
	return w.sealed(url, at, wecomSeal(rand.Text()[:16], w.written(m), wecomCorp))
}

func (w *wecom) sealed(url string, at time.Time, sealed string) *http.Request {
	body := fmt.Sprintf("<xml><ToUserName><![CDATA[%s]]></ToUserName><Encrypt><![CDATA[%s]]></Encrypt><AgentID>%d</AgentID></xml>", wecomCorp, sealed, wecomAgent)
	request, err := http.NewRequestWithContext(w.t.Context(), http.MethodPost, url+"?"+wecomQuery(at, sealed).Encode(), strings.NewReader(body))
	require.NoError(w.t, err)
	return request
}

func (w *wecom) forge(request *http.Request) {
	request.URL.RawQuery = wecomQuery(time.Now(), "another").Encode()
}

func wecomError(answer http.ResponseWriter, code int) {
	fmt.Fprintf(answer, `{"errcode":%d,"errmsg":"hint"}`, code)
}

func (w *wecom) serve(answer http.ResponseWriter, r *http.Request) {
	switch query, call := r.URL.Query(), r.Method+" "+strings.TrimPrefix(r.URL.Path, "/cgi-bin/"); {
	case call == "GET gettoken" && query.Get("corpid") == wecomCorp && query.Get("corpsecret") == wecomSecret:
		fmt.Fprintf(answer, `{"errcode":0,"access_token":%q,"expires_in":7200}`, w.issue())
	case call == "GET gettoken":
		wecomError(answer, 40001)
	case query.Get("access_token") != w.goodToken():
		wecomError(answer, 42001)
	case w.untrusted.Load():
		wecomError(answer, 60020)
	case call == "GET agent/get":
		assert.Equal(w.t, fmt.Sprint(wecomAgent), query.Get("agentid"))
		wecomError(answer, 0)
	case call == "GET media/get":
		w.fetches.Add(1)
		content, _ := w.files.Load(query.Get("media_id"))
		answer.Header().Set("Content-Disposition", `attachment; filename="`+query.Get("media_id")+`"`)
		fmt.Fprint(answer, content)
	case call == "POST media/upload":
		upload, id := w.formFile(r, "media"), rand.Text()
		assert.Greater(w.t, len(upload.content), 5)
		if query.Get("type") == "image" {
			upload.file = shownPicture
		}
		w.uploads.Store(query.Get("type")+id, upload)
		fmt.Fprintf(answer, `{"errcode":0,"media_id":%q,"created_at":"1380000000"}`, id)
	case call == "POST message/send", call == "POST appchat/send":
		w.send(answer, r)
	default:
		assert.Fail(w.t, "unknown call", call)
	}
}

func (w *wecom) send(answer http.ResponseWriter, r *http.Request) {
	var sent struct {
		Touser, Chatid, Msgtype     string
		Agentid                     int
		Text, Markdown, Image, File map[string]string
	}
	body, _ := io.ReadAll(r.Body)
	w.wellFormed(json.Unmarshal(body, &sent))
	content := map[string]map[string]string{"text": sent.Text, "markdown": sent.Markdown, "image": sent.Image, "file": sent.File}[sent.Msgtype]
	p := post{wire: content["content"], text: visible(content["content"])}
	if upload, ok := w.uploads.Load(sent.Msgtype + content["media_id"]); ok {
		p = upload.(post)
	}
	assert.NotEmpty(w.t, p.wire+p.content)
	assert.LessOrEqual(w.t, len(p.wire), 2048)
	assert.NotContains(w.t, sent.Markdown["content"], "```", "its Markdown has no blocks of code")
	if p.room = sent.Chatid; r.URL.Path == "/cgi-bin/message/send" {
		p.room, p.recipient = "", strings.TrimPrefix(sent.Touser, "wwTheirs/")
		assert.Equal(w.t, wecomAgent, sent.Agentid)
		assert.NotRegexp(w.t, `^@all$|\|`, sent.Touser)
		count, _ := w.counts.LoadOrStore(sent.Touser, new(atomic.Int32))
		assert.LessOrEqual(w.t, count.(*atomic.Int32).Add(1), int32(30), "more in a minute would be dropped")
	}
	switch w.record(r, p) {
	case throttled:
		wecomError(answer, 45009)
	case broken:
		answer.WriteHeader(http.StatusBadGateway)
	case declined:
		wecomError(answer, 45033)
	case rejected:
		fmt.Fprintf(answer, `{"errcode":0,"errmsg":"ok","invaliduser":%q}`, sent.Touser)
	default:
		fmt.Fprint(answer, `{"errcode":0,"errmsg":"ok","invaliduser":""}`)
	}
}
