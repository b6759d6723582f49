package channels

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

const (
	forgeLimit = 32_000
	// forgeHunk is of the first file that every request changes, and its threads are on line 2 of that.
	forgeHunk = "@@ -1,2 +1,3 @@\n-total := 0\n+total := 1\n+tax := 2"
)

// occasion is what a forge's next events are, where that is not what their message says.
type occasion int

const (
	usual occasion = iota
	// opening has the message as the description of what is opened.
	opening
	editing
	// These are for a push: to a draft, to someone else's request, and none but the end of a draft.
	drafting
	helping
	readying
	// confiding is an internal note.
	confiding
)

// fakeForge has the one repository acme/shop. The room "desk" is an issue, and the others are requests to merge. Every id is a name's number.
type fakeForge struct {
	*wall
	occasion occasion
	secret   string
	// moved has what is opened be a stranger's, which the sender has brought from elsewhere.
	moved bool
	// gated has a proxy answer a question about a member.
	gated atomic.Bool
	// changed is how many files each request changes.
	changed atomic.Int32
	// outsiders and robots have users' names.
	outsiders, robots sync.Map
}

func (f *fakeForge) repository() *fakeForge { return f }

func forgeOf(c trial) *fakeForge { return c.vendor.(interface{ repository() *fakeForge }).repository() }

func (f *fakeForge) trust(secrets map[string]string) { f.secret = secrets["secret"] }

// author returns a message's, and its text as they write it.
func (f *fakeForge) author(m message) (name, text string) {
	if name, text = m.sender, m.text; !m.unaddressed && !m.review {
		text = "@Warren " + text
	}
	if m.own {
		name = "warren"
	}
	if m.outsider {
		f.outsiders.Store(name, true)
	}
	if m.bot {
		f.robots.Store(name, true)
	}
	return name, text
}

// topic returns the title and the description of a message's room.
func (f *fakeForge) topic(m message, text string) (title, description string) {
	switch {
	case m.review:
		return text, "It was wrong."
	case f.occasion == opening:
		return "Totals in " + m.room, text
	}
	return "Totals in " + m.room, "They are wrong.\r\nSee @warren"
}

func (f *fakeForge) name(r *http.Request, part string) string {
	number, _ := strconv.Atoi(r.PathValue(part))
	return f.named(number)
}

// page lists changed files. The second is over half a megabyte.
func (f *fakeForge) page(r *http.Request, item func(path, patch string) map[string]any) []byte {
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	page, _ := strconv.Atoi(r.FormValue("page"))
	assert.LessOrEqual(f.t, size, 100)
	listed := []any{}
	for i := (page - 1) * size; i < min(page*size, max(int(f.changed.Load()), 1)); i++ {
		patch := forgeHunk + "\n later := 3"
		if i == 1 {
			patch += strings.Repeat("\n+bulk", 100_000)
		}
		listed = append(listed, item(fmt.Sprintf("cart%d.go", i), patch))
	}
	return encoded(listed)
}

func (f *fakeForge) field(r *http.Request, name string) string {
	var fields map[string]string
	assert.Contains(f.t, r.Header.Get("Content-Type"), "application/json")
	if assert.NoError(f.t, json.NewDecoder(r.Body).Decode(&fields)) {
		assert.NotEmpty(f.t, strings.TrimSpace(fields[name]))
	}
	return fields[name]
}

func (f *fakeForge) hook(url string, body []byte, headers map[string]string) *http.Request {
	request, err := http.NewRequestWithContext(f.t.Context(), http.MethodPost, url, bytes.NewReader(body))
	require.NoError(f.t, err)
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	return request
}

func forgeSays(answer http.ResponseWriter, status int, body map[string]any) {
	answer.WriteHeader(status)
	_, _ = answer.Write(encoded(body))
}

// forgeSignIn is a proxy's answer.
func forgeSignIn(answer http.ResponseWriter) {
	fmt.Fprint(answer, "<!doctype html><title>Sign in</title>")
}

var forgeCode, forgeMention = regexp.MustCompile("(?ms)^```$.*?^```$"), regexp.MustCompile(`\B@\w`)

func forgeMentions(wire string) bool {
	return forgeMention.MatchString(html.UnescapeString(forgeCode.ReplaceAllString(wire, "")))
}

func forgePost(wire string) post {
	return post{wire: wire, text: strings.ReplaceAll(wire, "\u200b", "")}
}

// withForgeScenarios adds those that hold for every forge.
func withForgeScenarios(own map[string]func(*testing.T, trial)) map[string]func(*testing.T, trial) {
	maps.Copy(own, forgeScenarios)
	return own
}

// linkInPublic links ada to the channel's keeper, and admits nobody else.
func (c trial) linkInPublic(room string) {
	c.config.Guests = "nobody"
	c.resave()
	command := c.codeFor(c.agent.User, &warrenv1.CreateLinkCodeRequest{SenderName: "ada"}).GetMessage()
	require.Contains(c.channel.t, c.reply(message{sender: "ada", room: room, text: command}), "now linked")
}

var forgeScenarios = map[string]func(*testing.T, trial){
	"the agent is told what a thread is about": func(t *testing.T, c trial) {
		for _, m := range []message{c.alone(c.model.script()), c.inCompany("ada", c.model.script())} {
			require.Equal(t, "Re "+m.text, c.reply(m))
			heard := c.model.asked(m.text)[0].UserText()
			require.Contains(t, heard, "> Totals in "+m.room+"\n> \n> They are wrong.\n> See")
			require.Contains(t, heard, "\nada: "+m.text)
			require.Equal(t, m.thread != "", strings.Contains(heard, `line 2 of the file "cart0.go"`))
			require.Equal(t, m.thread != "", strings.Contains(heard, "> +total := 1\n> +tax := 2\n\n"))
		}
		asked := message{sender: "ada", room: "pull", text: c.model.script(calling("grep_files", map[string]any{"pattern": "tax", "path": "uploads"}))}
		require.Contains(t, c.reply(asked), "+tax := 2", "a mention in a request comes with its diff")
		require.Equal(t, "Re", strings.TrimSpace(c.reply(c.alone(""))), "a bare mention asks about the issue")
	},
	"a description that mentions the agent is answered, and an edit is not": func(t *testing.T, c trial) {
		c.config.Settings["reviews"] = "off"
		c.resave()
		for _, room := range []string{"desk", "pull"} {
			m := message{id: room, sender: "ada", room: room, text: "#opened"}
			forgeOf(c).occasion = opening
			require.Equal(t, "Re #opened", c.reply(m))
			require.Equal(t, "+"+room, warrentest.Await(t, "the sign", c.posts().signs))
			m.id, forgeOf(c).occasion = "", editing
			c.write(m)
			forgeOf(c).occasion = usual
			c.quietIn(m)
			for range 3 {
				warrentest.Await(t, "the other signs", c.posts().signs)
			}
		}
	},
	"whoever moves an issue is not taken for its author": func(t *testing.T, c trial) {
		forge, m := forgeOf(c), c.alone(c.model.script())
		forge.occasion, forge.moved = opening, true
		c.write(m)
		forge.occasion, forge.moved = usual, false
		c.quietIn(m)
		require.Empty(t, c.model.asked(m.text))
	},
	"a reply to a deleted thread goes below its request": func(t *testing.T, c trial) {
		c.write(message{sender: "ada", room: "pull", thread: "deleted", text: "#late"})
		posted := c.nextIn(message{room: "pull"})
		require.Equal(t, []any{"Re #late", false}, []any{posted.text, posted.mayRepeat})
	},
	"a proxy's page makes nobody a member": func(t *testing.T, c trial) {
		c.config.Guests = "members"
		c.resave()
		forgeOf(c).gated.Store(true)
		c.write(message{sender: "eve", outsider: true, room: "desk", text: "#hello"})
		c.status(func(status *warrenv1.ChannelStatus) bool { return strings.Contains(status.GetProblem(), "membership") })
		forgeOf(c).gated.Store(false)
		require.Contains(t, c.next().text, "linked their Warren account")
	},
	"a review gets a diff, which is bounded and says so": func(t *testing.T, c trial) {
		forgeOf(c).changed.Store(400)
		searches := [][2]string{{"b/cart299.go", "+++"}, {"b/cart300.go", "No line"}, {"+bulk", "No line"}, {"too much for", "No lines are shown"}, {"More files", "first 300"}}
		var script []fake.Reply
		for _, search := range searches {
			script = append(script, calling("grep_files", map[string]any{"pattern": search[0], "path": "uploads"}))
		}
		push := message{sender: "ada", room: "pull", review: true, text: c.model.script(script...)}
		c.reply(push)
		for i, search := range searches {
			require.Contains(t, c.model.asked(push.text)[i+1].Last().Results[0].Text, search[1])
		}
		require.Regexp(t, `(?s)Review the changes.*Attached: uploads/\S+/changes.diff`, c.model.asked(push.text)[0].UserText())
	},
	"a review is only of an admitted author's own finished work, once, and if reviews are on": func(t *testing.T, c trial) {
		c.config.Guests = "members"
		c.resave()
		push, forge := message{sender: "ada", room: "pull", review: true, text: c.model.script()}, forgeOf(c)
		c.write(message{sender: "eve", outsider: true, room: "pull", review: true, text: push.text})
		for _, forge.occasion = range []occasion{drafting, helping, editing} {
			c.write(push)
		}
		forge.occasion = usual
		c.quietIn(push)
		require.Empty(t, c.model.asked(push.text))

		push.id, forge.occasion = "head", readying
		require.Equal(t, "Re "+push.text, c.reply(push))
		forge.occasion = usual
		c.write(push)
		delete(c.config.Settings, "reviews")
		c.resave()
		push.id = ""
		c.write(push)
		c.quietIn(push)
		require.Len(t, c.model.asked(push.text), 1)
	},
	"a review has the agent's credentials, and its author approves in any of its threads": func(t *testing.T, c trial) {
		keys, name := make(chan string, 10), "KEY_"+strings.ToUpper(c.kind)
		api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { keys <- r.Header.Get("Authorization") }))
		defer api.Close()
		allow(t, c.admin, api.URL)
		c.agent.Put("tools.json", `{"httpTools": {"shop": {"url": "`+api.URL+`", "headers": {"Authorization": "${`+name+`}"}, "operations": {"me": {"path": "/me"}}}}}`)
		c.agent.Publish()
		for vault, value := range map[string]string{"me": "the-authors-key", c.agent.ID: "the-agents-key"} {
			c.agent.Must(http.MethodPost, "/vaults/"+vault+"/secrets", &warrenv1.SaveSecretRequest{Name: name, Host: api.URL, Value: value}, nil)
		}
		c.linkInPublic("pull")
		push := message{sender: "ada", room: "pull", review: true, text: c.model.script(calling("api__shop__me", map[string]any{}), fake.Say("Checked."))}
		command := "!approve " + codeIn(t, c.reply(push))
		require.Contains(t, c.reply(message{sender: "eve", room: "pull", text: command}), "linked their Warren account")
		require.Contains(t, c.reply(message{sender: "ada", room: "other", text: command}), "no request of yours")
		c.write(message{sender: "ada", room: "pull", thread: "aside", text: command})
		require.Equal(t, "Checked.", c.nextIn(push).text)
		require.Len(t, keys, 1)
		require.Equal(t, "the-agents-key", <-keys)
	},
	"strangers get only a few refusals in an issue, and shut nobody out of it": func(t *testing.T, c trial) {
		c.config.Guests = "nobody"
		c.resave()
		for i := range 10 {
			c.write(message{sender: fmt.Sprint("eve", i), room: "desk", text: []string{"#hello", "/link wrong"}[i%2]})
		}
		c.write(c.alone(c.codeFor(c.agent.User, &warrenv1.CreateLinkCodeRequest{SenderName: "ada"}).GetMessage()))
		refusals := 0
		for !strings.Contains(c.next().text, "now linked") {
			refusals++
		}
		require.GreaterOrEqual(t, refusals, 3)
		require.LessOrEqual(t, refusals, 3*len(c.connectors), "without Redis, each counts for itself")
		require.Contains(t, c.reply(c.alone("!approve none")), "no request of yours")
		require.Contains(t, c.reply(c.inCompany("eve", "#hello")), "linked their Warren account")
	},
	"the agent posts to an issue that it is bound to": func(t *testing.T, c trial) {
		issue := fmt.Sprint("acme/shop#", c.posts().number("desk"))
		c.config.Addresses = []string{"room:" + issue}
		c.linkInPublic("ops")
		posting := calling("outbound_send", map[string]any{"channel_id": "Desk", "peer_kind": "GROUP", "peer_id": issue, "text": "Deployed, @all"})
		code := codeIn(t, c.reply(c.inCompany("ada", c.model.script(posting, fake.Say("Sent.")))))
		c.write(c.inCompany("ada", "!approve "+code))
		first, second := c.next(), c.next()
		require.ElementsMatch(t, []string{"desk: Deployed, @all", "ops: Sent."}, []string{first.room + ": " + first.text, second.room + ": " + second.text})
		require.False(t, c.live(first.wire) || c.live(second.wire))
	},
}
