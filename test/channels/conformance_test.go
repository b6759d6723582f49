package channels

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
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
	env        []string
	addresses  [2]string
	connectors [2]*process.Process
}

func newCluster(t *testing.T) *cluster {
	c, runner := &cluster{t: t, model: newModel(fake.Start(t))}, warrentest.FreeAddress(t)
	c.env = append(warrentest.ModelEnv(c.model.Server), "WARREN_SECRET_KEY="+strings.Repeat("k", 32), "WARREN_ADMIN_PASSWORD="+warrentest.Password,
		"WARREN_DATABASE_URL="+storetest.PostgresURL(t), "WARREN_DATABASE_CONNECTIONS=6", "WARREN_BLOB_URL=file://"+t.TempDir(),
		"WARREN_NATS_URL="+servers.NATS(t).Start().URL, "WARREN_RUNNERS="+runner)
	gateway := warrentest.FreeAddress(t)
	c.env = append(c.env, "WARREN_PUBLIC_URL=http://"+gateway)
	c.start("gateway", gateway)
	c.start("runner", runner)
	c.admin = warrentest.Anonymous(t, "http://"+gateway).As("admin")
	c.addresses = [2]string{warrentest.FreeAddress(t), warrentest.FreeAddress(t)}
	c.startConnectors()
	return c
}

func (c *cluster) start(service, address string) *process.Process {
	started := warrentest.Run(c.t, []string{service, "--listen", address}, c.env)
	_, err := started.Await(warrentest.Context(c.t), `is ready`)
	require.NoError(c.t, err)
	return started
}

func (c *cluster) startConnectors() {
	for i, address := range c.addresses {
		c.connectors[i] = c.start("connector", address)
	}
}

func (c *cluster) killConnectors() {
	for _, connector := range c.connectors {
		connector.Kill()
	}
}

// trial is a channel that admits guests, on a cluster.
type trial struct {
	*channel
	*cluster
	// other is the channel's URL at the second connector.
	other string
}

func (c *cluster) trial(t *testing.T, kind string) trial {
	on := newChannel(t, c.admin, c.admin.Via(t, c.admin.URL).NewAgent(""), kind, &warrenv1.ChannelConfig{Guests: true})
	on.url = "http://" + c.addresses[0] + "/hooks/" + on.id
	return trial{channel: on, cluster: c, other: "http://" + c.addresses[1] + "/hooks/" + on.id}
}

func TestConformance(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	var kinds warrenv1.ListChannelKindsResponse
	c.admin.Must(http.MethodGet, "/channel-kinds", nil, &kinds)
	require.Len(t, kinds.GetKinds(), len(vendors), "every kind needs a fake")
	for _, kind := range kinds.GetKinds() {
		t.Run(kind.GetName(), func(t *testing.T) {
			for name, scenario := range scenarios {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					scenario(t, c.trial(t, kind.GetName()))
				})
			}
		})
		t.Run(kind.GetName()+" with crashes", func(t *testing.T) { crashes(t, c.trial(t, kind.GetName())) })
	}

	probe, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+c.addresses[0]+"/readyz", nil)
	require.NoError(t, err)
	status, _ := answer(probe)
	require.Equal(t, http.StatusOK, status)
	c.connectors[0].Signal(syscall.SIGTERM)
	code, err := c.connectors[0].Wait(warrentest.Context(t))
	require.NoError(t, err)
	require.Zero(t, code)
}

var scenarios = map[string]func(*testing.T, trial){
	"the connection test passes, and shows in no chat": func(t *testing.T, c trial) {
		require.Equal(t, "passed", c.test().GetTest())
		c.quiet("ada", "")
	},
	"a wrong or old signature stores nothing": func(t *testing.T, c trial) {
		tagged := c.model.script()
		m := message{id: "m1", sender: "ada", text: tagged}
		forged := c.request(c.url, m, time.Now())
		c.forge(forged)
		c.answered(http.StatusUnauthorized, forged)
		c.answered(http.StatusUnauthorized, c.request(c.url, m, time.Now().Add(-time.Hour)))
		require.Nil(t, c.drained().GetReceivedAt())
		c.quiet("ada", "")
		require.Empty(t, c.model.asked(tagged))
	},
	"redelivery to two replicas is acknowledged before the answer, and starts one run": func(t *testing.T, c trial) {
		reply, hold := held("Once.")
		m := message{id: "m1", sender: "ada", text: c.model.script(reply)}
		var deliveries sync.WaitGroup
		for _, url := range []string{c.url, c.other, c.url, c.other} {
			request := c.request(url, m, time.Now())
			deliveries.Go(func() {
				status, body := answer(request)
				assert.Equal(t, http.StatusOK, status, body)
			})
		}
		deliveries.Wait()
		hold.Release()
		posted := c.next()
		require.Equal(t, []string{"Once.", "ada", "m1"}, []string{posted.text, posted.recipient, posted.replyTo})
		c.answered(http.StatusOK, c.request(c.other, m, time.Now().Add(time.Minute)))
		c.quiet("ada", "")
		require.Len(t, c.model.asked(m.text), 1)
	},
	"messages keep their order across replicas": func(t *testing.T, c trial) {
		for i := range 8 {
			c.answered(http.StatusOK, c.request([]string{c.url, c.other}[i%2], message{id: fmt.Sprint(9 - i), sender: "ada", room: "ops", text: fmt.Sprint("#n", i)}, time.Now()))
		}
		for i := range 8 {
			posted := c.next()
			require.Equal(t, []string{fmt.Sprint("Re #n", i), "ops"}, []string{posted.text, posted.room})
		}
	},
	"its own posts are ignored, and bots unless allowed, and then after a few turns": func(t *testing.T, c trial) {
		c.write(message{sender: "bot", bot: true, room: "ops", text: "#unheard"})
		c.write(message{sender: "ada", room: "ops", text: "#hello"})
		own := c.next()
		require.Equal(t, "Re #hello", own.text)
		c.config.Bots = true
		require.Empty(t, c.save(false), "its secrets are kept")
		c.answered(http.StatusOK, c.echo(c.url, own))
		for range 2 {
			for i := range 7 {
				c.write(message{sender: "bot", bot: true, room: "ops", text: fmt.Sprint("#b", i)})
			}
			for i := range 5 {
				require.Equal(t, fmt.Sprint("Re #b", i), c.next().text)
			}
			c.quiet("ada", "ops")
		}
	},
	"a 429 is waited out, a 5xx is retried as a possible repeat, and later replies stay behind": func(t *testing.T, c trial) {
		c.posts().expect(throttled, broken)
		c.write(message{sender: "ada", text: "#first"})
		c.write(message{sender: "ada", text: "#second"})
		first, second, third := c.next(), c.next(), c.next()
		require.Equal(t, []string{"Re #first", first.id, first.id}, []string{third.text, second.id, third.id})
		require.GreaterOrEqual(t, second.at.Sub(first.at), retryAfter)
		require.Equal(t, []bool{false, false, true}, []bool{first.mayRepeat, second.mayRepeat, third.mayRepeat})
		require.Equal(t, "Re #second", c.next().text)
		require.Equal(t, "working", c.drained().GetState())
	},
	"a long reply arrives whole and in order, with its fences closed": func(t *testing.T, c trial) {
		long := strings.Repeat("周五下午在杭州开预算会议😀", c.limit()/10) + "\n```go\n" + strings.Repeat("fmt.Println(\"你好\")\n", c.limit()/12) + "```\nThe end."
		c.write(message{sender: "ada", text: c.model.script(fake.Say(long))})
		var parts []string
		for len(parts) == 0 || !strings.HasSuffix(parts[len(parts)-1], "The end.") {
			parts = append(parts, c.next().text)
			require.Zero(t, strings.Count(parts[len(parts)-1], "```")%2)
		}
		require.Greater(t, len(parts), 2)
		require.Equal(t, long, strings.ReplaceAll(strings.Join(parts, ""), "``````go\n", ""))
	},
	"a part that is rejected is reported, and the rest follow": func(t *testing.T, c trial) {
		line := strings.Repeat("x", c.limit()*2/3) + "\n"
		c.posts().expect(taken, rejected)
		require.Equal(t, "1"+line, c.ask("ada", "", c.model.script(fake.Say("1"+line+"2"+line+"3"+line))))
		require.Equal(t, []string{"2" + line, "Part 2 of 3 of this reply could not be delivered.", "3" + line}, []string{c.next().text, c.next().text, c.next().text})
		status := c.drained()
		require.EqualValues(t, 1, status.GetUndelivered())
		require.NotEmpty(t, status.GetProblem())
	},
	"files go both ways, but not the definition's": func(t *testing.T, c trial) {
		c.agent.Put("knowledge/prices.md", "Not for guests")
		c.agent.Publish()
		tagged := c.model.script(
			calling("grep_files", map[string]any{"pattern": "tea"}),
			calling("write_file", map[string]any{"path": "out/总 计.csv", "content": "3\n"}),
			fake.Say("See [it](<out/总 计.csv>), [again](out/%E6%80%BB%20%E8%AE%A1.csv), [a](knowledge/prices.md), [b](AGENTS.md), [c](missing.txt), "+
				"[d](/workspace/out/../Knowledge/prices.md), [e](%2Ewarren/settings.json) and [f](uploads)."))
		c.write(message{sender: "ada", text: tagged, files: map[string]string{"订单.csv": "tea,3\n"}})
		require.Contains(t, c.next().text, "See [it]")
		file := c.next()
		require.Equal(t, []string{"总 计.csv", "3\n"}, []string{file.file, file.content})
		c.quiet("ada", "")
		asked := c.model.asked(tagged)
		require.Contains(t, asked[0].UserText(), "订单.csv")
		require.Contains(t, asked[0].UserText(), "To send them a file, link to its path")
		require.Contains(t, asked[1].Last().Results[0].Text, "tea,3")
	},
}

func crashes(t *testing.T, c trial) {
	// Between the answer and its delivery.
	reply, hold := held("Kept.")
	m := message{id: "m1", sender: "ada", text: c.model.script(reply)}
	c.write(m)
	warrentest.Await(t, "the run", hold.Reached())
	c.killConnectors()
	hold.Release()
	c.status(func(status *warrenv1.ChannelStatus) bool { return status.GetWaiting() == 1 })
	c.posts().expect(unanswered)
	c.startConnectors()
	first := c.next()
	require.Equal(t, "Kept.", first.text)
	require.False(t, first.mayRepeat)

	// Between the delivery and its acknowledgement.
	c.killConnectors()
	c.startConnectors()
	c.write(m)
	again := c.next()
	require.Equal(t, []any{first.id, "Kept.", true}, []any{again.id, again.text, again.mayRepeat})
	c.quiet("ada", "")
	require.Len(t, c.model.asked(m.text), 1)
}
