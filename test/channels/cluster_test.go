package channels

import (
	"database/sql"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/store/storetest"
	fake "warren/test/fakeprovider"
	"warren/test/process"
	"warren/test/servers"
	"warren/test/warrentest"
)

// cluster is a gateway, a runner and two connectors.
type cluster struct {
	t          *testing.T
	model      *model
	admin      *warrentest.User
	database   *sql.DB
	env        []string
	addresses  [2]string
	connectors [2]*process.Process
	kinds      map[string]*warrenv1.ChannelKind
}

func newCluster(t *testing.T) *cluster {
	c, runner, database := &cluster{t: t, model: newModel(fake.Start(t))}, warrentest.FreeAddress(t), storetest.PostgresURL(t)
	c.env = append(warrentest.ModelEnv(c.model.Server), "WARREN_SECRET_KEY="+strings.Repeat("k", 32), "WARREN_ADMIN_PASSWORD="+warrentest.Password,
		"WARREN_DATABASE_URL="+database, "WARREN_DATABASE_CONNECTIONS=6", "WARREN_BLOB_URL=file://"+t.TempDir(),
		"WARREN_NATS_URL="+servers.NATS(t).Start().URL, "WARREN_RUNNERS="+runner)
	gateway := warrentest.FreeAddress(t)
	c.env = append(c.env, "WARREN_PUBLIC_URL=http://"+gateway)
	c.start("gateway", gateway)
	c.start("runner", runner)
	c.admin = warrentest.Anonymous(t, "http://"+gateway).As("admin")
	c.addresses = [2]string{warrentest.FreeAddress(t), warrentest.FreeAddress(t)}
	c.startConnector(0)
	c.startConnector(1)

	var err error
	c.database, err = sql.Open("pgx", database)
	require.NoError(t, err)
	t.Cleanup(func() { c.database.Close() })
	var listed warrenv1.ListChannelKindsResponse
	c.admin.Must(http.MethodGet, "/channel-kinds", nil, &listed)
	c.kinds = map[string]*warrenv1.ChannelKind{}
	for _, kind := range listed.GetKinds() {
		c.kinds[kind.GetName()] = kind
	}
	return c
}

func (c *cluster) start(service, address string) *process.Process {
	started := warrentest.Run(c.t, []string{service, "--listen", address}, c.env)
	_, err := started.Await(warrentest.Context(c.t), `is ready`)
	require.NoError(c.t, err)
	return started
}

func (c *cluster) startConnector(i int) {
	c.connectors[i] = c.start("connector", c.addresses[i])
}

func (c *cluster) drainConnector(i int) {
	c.connectors[i].Signal(syscall.SIGTERM)
	code, err := c.connectors[i].Wait(warrentest.Context(c.t))
	require.NoError(c.t, err)
	require.Zero(c.t, code)
}

// trial is a channel that admits anyone, on a cluster.
type trial struct {
	*channel
	*cluster
	// other is the channel's URL at the second connector.
	other string
}

// trial returns once the channel can be written to.
func (c *cluster) trial(t *testing.T, of fakeVendor) trial {
	on := newChannel(t, c.admin, c.admin.Via(t, c.admin.URL).NewAgent(""), of, &warrenv1.ChannelConfig{Guests: "anyone"})
	require.Equal(t, of.socket, on.url == "", "a channel has a URL unless it has a socket")
	on.url = "http://" + c.addresses[0] + "/hooks/" + on.id
	on.connected()
	return trial{channel: on, cluster: c, other: "http://" + c.addresses[1] + "/hooks/" + on.id}
}

// alone is a message of ada's in her own chat or, where there are none, in a room that is hers for the test.
func (c trial) alone(text string) message {
	if !c.has(directChats) {
		return message{sender: "ada", room: "desk", text: text}
	}
	return message{sender: "ada", text: text}
}

// inCompany is a message in a thread of a room, or as near to that as the vendor gets.
func (c trial) inCompany(sender, text string) message {
	m := message{sender: sender, text: text}
	if c.has(rooms) {
		m.room = "ops"
	}
	if c.has(threads) {
		m.thread = "topic"
	}
	return m
}

// reply writes a message, and returns the text of the next post, which must go to where the message came from.
func (c trial) reply(m message) string {
	c.channel.t.Helper()
	c.write(m)
	return c.nextIn(m).text
}

func (c trial) nextIn(m message) post {
	c.channel.t.Helper()
	posted, want := c.next(), post{room: m.room, thread: m.thread}
	if m.room == "" {
		want.recipient = m.sender
	}
	require.Equal(c.channel.t, want, post{recipient: posted.recipient, room: posted.room, thread: posted.thread}, posted.text)
	return posted
}

// quietIn shows that a message's chat had nothing more to post, since its posts keep their order.
func (c trial) quietIn(m message) {
	c.channel.t.Helper()
	require.Equal(c.channel.t, "Re #quiet", c.reply(message{sender: m.sender, room: m.room, thread: m.thread, text: "#quiet"}))
}

// repeats shows that a post which may have arrived was sent again in such a way that nobody is misled.
func (c trial) repeats(first, again post) {
	t := c.channel.t
	t.Helper()
	require.Equal(t, []any{first.id, first.text, !c.dropsRepeats}, []any{again.id, again.text, again.mayRepeat})
	require.True(t, !c.dropsRepeats || again.id != "", "the vendor needs an id to drop a repeat")
}

// discreet shows that a problem quotes no secret, and no URL.
func (c trial) discreet(problem string) {
	t := c.channel.t
	t.Helper()
	require.NotEmpty(t, problem)
	require.NotContains(t, problem, c.posts().goodToken())
	require.NotContains(t, problem, "://")
	for _, name := range c.secrets() {
		require.NotContains(t, problem, c.config.GetSettings()[name])
	}
}

// secrets are the names of those that the channel was given.
func (c trial) secrets() (names []string) {
	for _, field := range c.kinds[c.kind].GetFields() {
		if field.GetSecret() && c.config.GetSettings()[field.GetName()] != "" {
			names = append(names, field.GetName())
		}
	}
	return names
}
