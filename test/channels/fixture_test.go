package channels

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// model answers a message that has a #tag with "Re #tag", unless that tag has a script.
type model struct {
	*fake.Server
	scripts sync.Map
}

var tag = regexp.MustCompile(`#[A-Za-z]\w*`)

func newModel(server *fake.Server) *model {
	m := &model{Server: server}
	server.Respond(func(request fake.Request) fake.Reply {
		var tagged string
		if tags := tag.FindAllString(request.UserText(), -1); len(tags) > 0 {
			tagged = tags[len(tags)-1]
		}
		step := 0
		for _, earlier := range slices.Backward(request.Messages) {
			if earlier.Role == fake.User {
				break
			}
			if earlier.Role == fake.Assistant {
				step++
			}
		}
		if script, ok := m.scripts.Load(tagged); ok && step < len(script.([]fake.Reply)) {
			return script.([]fake.Reply)[step]
		}
		if step > 0 {
			return fake.Say("Result: " + request.Last().Results[0].Text)
		}
		return fake.Say("Re " + tagged)
	})
	return m
}

// script returns a new tag. After its replies, the model says its last call's result.
func (m *model) script(replies ...fake.Reply) string {
	tagged := "#T" + rand.Text()
	m.scripts.Store(tagged, replies)
	return tagged
}

// asked returns the requests that answered a message with this tag.
func (m *model) asked(tagged string) []fake.Request {
	return slices.DeleteFunc(m.Requests(), func(request fake.Request) bool { return !strings.Contains(request.UserText(), tagged) })
}

func calling(tool string, arguments map[string]any) fake.Reply {
	return fake.CallTool(tool, string(encoded(arguments)))
}

func encoded(value any) []byte {
	body, _ := json.Marshal(value)
	return body
}

func held(text string) (fake.Reply, *fake.Hold) {
	hold := fake.NewHold()
	return fake.Reply{Text: []string{text}, Hold: hold}, hold
}

// channel is one with its far side.
type channel struct {
	t *testing.T
	fakeVendor
	vendor
	agent  *warrentest.Agent
	id     string
	config *warrenv1.ChannelConfig
	// url is at the connector that events go to.
	url string
}

// newChannel has an admin let Warren reach the vendor, and an agent's owner add the channel.
func newChannel(t *testing.T, admin *warrentest.User, agent *warrentest.Agent, of fakeVendor, config *warrenv1.ChannelConfig) *channel {
	c := &channel{t: t, fakeVendor: of, vendor: of.start(t), agent: agent, config: config}
	if admin != nil {
		allow(t, admin, c.posts().origin())
	}
	config.Name, config.Settings = cmp.Or(config.GetName(), "Desk"), c.settings()
	var saved warrenv1.SavedChannel
	agent.Must(http.MethodPost, agent.Path("/channels"), &warrenv1.CreateChannelRequest{Kind: of.kind, Config: config}, &saved)
	c.id, c.url = saved.GetId(), saved.GetUrl()
	c.trust(saved.GetSecrets())
	t.Cleanup(func() { remove(t, c.agent.User, c.path()) })
	return c
}

func allow(t *testing.T, admin *warrentest.User, origin string) {
	var host warrenv1.Host
	admin.Via(t, admin.URL).Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: origin, Private: true}, &host)
	t.Cleanup(func() { remove(t, admin, "/egress-hosts/"+host.GetId()) })
}

// remove deletes what names a fake's port, which another fake may get next. The test may have deleted it already.
func remove(t *testing.T, as *warrentest.User, path string) {
	_ = as.Call(context.WithoutCancel(t.Context()), http.MethodDelete, path, nil, nil)
}

func (c *channel) path() string { return c.agent.Path("/channels/" + c.id) }

// save stores its config, and returns any new secrets.
func (c *channel) save(renew bool) map[string]string {
	var saved warrenv1.SavedChannel
	c.agent.Must(http.MethodPut, c.path(), &warrenv1.UpdateChannelRequest{Config: c.config, RenewSecrets: renew}, &saved)
	return saved.GetSecrets()
}

// resave stores its config, and waits until that is in use.
func (c *channel) resave() {
	c.t.Helper()
	require.Empty(c.t, c.save(false), "its secrets are kept")
	c.connected()
}

// connected waits for its socket, if it has one.
func (c *channel) connected() {
	c.t.Helper()
	if c.socket {
		c.status(func(status *warrenv1.ChannelStatus) bool { return status.GetConnectedAt() != nil })
	}
}

var oneShot = &http.Client{Transport: &http.Transport{DisableKeepAlives: true, ExpectContinueTimeout: warrentest.Patience}}

// answer returns the status and the body that a request gets.
func answer(request *http.Request) (int, string) {
	response, err := oneShot.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func (c *channel) answered(status int, request *http.Request) string {
	c.t.Helper()
	got, body := answer(request)
	require.Equal(c.t, status, got, body)
	return body
}

func (c *channel) write(m message) {
	c.t.Helper()
	warrentest.Await(c.t, "the acknowledgement", c.deliver(c.url, m))
}

// deliver sends a message to a URL, or down the socket. What it returns is closed by the acknowledgement.
func (c *channel) deliver(url string, m message) <-chan struct{} {
	c.t.Helper()
	if m.id = cmp.Or(m.id, rand.Text()); c.socket {
		ack, frames := c.vendor.(socketVendor).frames(m)
		return c.posts().push(ack, frames...)
	}
	acked, request := make(chan struct{}), c.vendor.(hookVendor).request(url, m, time.Now())
	c.t.Cleanup(func() { <-acked })
	go func() {
		defer close(acked)
		status, body := answer(request)
		assert.Equal(c.t, http.StatusOK, status, body)
	}()
	return acked
}

func (c *channel) next() post {
	c.t.Helper()
	return c.posts().next()
}

// ask writes, and returns the text of the next post.
func (c *channel) ask(sender, room, text string) string {
	c.t.Helper()
	c.write(message{sender: sender, room: room, text: text})
	return c.next().text
}

// quiet shows that a chat had nothing more to post, since its posts keep their order.
func (c *channel) quiet(sender, room string) {
	c.t.Helper()
	require.Equal(c.t, "Re #quiet", c.ask(sender, room, "#quiet"))
}

func (c *channel) code(user *warrentest.User) string {
	return c.codeFor(user, &warrenv1.CreateLinkCodeRequest{}).GetCode()
}

func (c *channel) codeFor(user *warrentest.User, wish *warrenv1.CreateLinkCodeRequest) *warrenv1.LinkCode {
	var code warrenv1.LinkCode
	user.Must(http.MethodPost, "/me/channels/"+c.id+"/code", wish, &code)
	return &code
}

func (c *channel) link(user *warrentest.User, sender string) {
	c.t.Helper()
	require.Contains(c.t, c.ask(sender, "", "/link "+c.code(user)), "now linked")
}

// status waits for one that is as wanted, as the console does.
func (c *channel) status(wanted func(*warrenv1.ChannelStatus) bool) (status *warrenv1.ChannelStatus) {
	c.t.Helper()
	require.EventuallyWithT(c.t, func(collect *assert.CollectT) {
		var listed warrenv1.ListChannelsResponse
		require.NoError(collect, c.agent.Call(c.t.Context(), http.MethodGet, c.agent.Path("/channels"), nil, &listed))
		status = listed.GetChannels()[0].GetStatus()
		assert.True(collect, wanted(status), "%v", status)
	}, warrentest.Patience, 50*time.Millisecond)
	return status
}

func (c *channel) test() *warrenv1.ChannelStatus {
	c.t.Helper()
	c.agent.Must(http.MethodPost, c.path()+"/test", nil, nil)
	return c.status(func(status *warrenv1.ChannelStatus) bool { return status.GetTest() != "pending" })
}

// drained waits until Warren knows that all has been delivered.
func (c *channel) drained() *warrenv1.ChannelStatus {
	c.t.Helper()
	return c.status(func(status *warrenv1.ChannelStatus) bool { return status.GetWaiting() == 0 })
}

// probe is a good request, for where it is to be refused.
func (c *channel) probe() *http.Request {
	return c.vendor.(hookVendor).request(c.url, message{id: rand.Text(), sender: "probe", text: "#probe"}, time.Now())
}
