package channels

import (
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

// atOnce is how many scenarios run together. They mostly wait, so it does not go by the number of cores.
const atOnce = 8

type scenario struct {
	name  string
	needs []feature
	// only is "socket" or "http" for a scenario about one transport.
	only string
	run  func(*testing.T, trial)
}

func TestConformance(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	for _, kind := range c.kinds {
		transports := 1
		for _, field := range kind.GetFields() {
			if field.GetName() == "transport" {
				transports = len(field.GetChoices())
			}
		}
		found := slices.DeleteFunc(slices.Clone(fakes), func(f fakeVendor) bool { return f.kind != kind.GetName() })
		require.Len(t, found, transports, "%s needs a fake for each transport", kind.GetName())
	}

	var vendors sync.WaitGroup
	places := make(chan struct{}, atOnce)
	for _, of := range fakes {
		vendors.Go(func() { t.Run(of.name(), func(t *testing.T) { c.conform(t, of, places) }) })
	}
	vendors.Wait()
	t.Run("crashes", c.crashes)
}

func (c *cluster) conform(t *testing.T, of fakeVendor, places chan struct{}) {
	all := slices.Concat(inboundScenarios, senderScenarios, feedbackScenarios, outboundScenarios, socketScenarios)
	for name, run := range of.own {
		all = append(all, scenario{name: name, run: run})
	}
	for lacking, reason := range of.lacks {
		t.Logf("It has no %s: %s", lacking, reason)
	}
	var running sync.WaitGroup
	for _, one := range all {
		if one.only != "" && of.socket != (one.only == "socket") {
			continue
		}
		if i := slices.IndexFunc(one.needs, func(needed feature) bool { return !of.has(needed) }); i >= 0 {
			t.Logf("Left out for want of %s: %s", one.needs[i], one.name)
			continue
		}
		running.Go(func() {
			places <- struct{}{}
			defer func() { <-places }()
			t.Run(one.name, func(t *testing.T) { one.run(t, c.trial(t, of)) })
		})
	}
	running.Wait()
}

// crashes takes all vendors through each step together, so that a lease is waited out once.
func (c *cluster) crashes(t *testing.T) {
	type victim struct {
		trial
		asked   message
		release func()
		first   post
	}
	var victims []*victim
	for _, of := range fakes {
		reply, hold := held("Kept by " + of.name())
		v := &victim{trial: c.trial(t, of), release: hold.Release}
		v.asked = v.alone(c.model.script(reply))
		v.asked.id = "m1"
		v.write(v.asked)
		warrentest.Await(t, "the run", hold.Reached())
		victims = append(victims, v)
	}

	// Between the answer and its delivery. These leases are ended by hand, and the next ones by time.
	c.connectors[0].Kill()
	c.connectors[1].Kill()
	for _, v := range victims {
		v.release()
		v.status(func(status *warrenv1.ChannelStatus) bool { return status.GetWaiting() == 1 })
		v.posts().awaitSockets(0, 0)
		v.posts().expect(unanswered)
	}
	_, err := c.database.ExecContext(t.Context(), "UPDATE channel_sockets SET due_at = 0; UPDATE channel_chats SET due_at = 0 WHERE held")
	require.NoError(t, err)
	c.startConnector(1)
	for _, v := range victims {
		v.first = v.nextIn(v.asked)
		require.Equal(t, []any{"Kept by " + v.name(), false}, []any{v.first.text, v.first.mayRepeat})
		v.connected()
	}

	// Between the delivery and its acknowledgement, while another connector stands by.
	c.startConnector(0)
	c.connectors[1].Kill()
	for _, v := range victims {
		v.repeats(v.first, v.nextIn(v.asked))
		if v.socket {
			v.posts().awaitSockets(1, 3)
		}
		v.write(v.asked)
		v.quietIn(v.asked)
		require.Len(t, c.model.asked(v.asked.text), 1, v.name())
		v.drained()
	}

	// A connector that drains gives up its leases before it exits.
	probe, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+c.addresses[0]+"/readyz", nil)
	require.NoError(t, err)
	status, _ := answer(probe)
	require.Equal(t, http.StatusOK, status)
	var holder string
	require.NoError(t, c.database.QueryRowContext(t.Context(), "SELECT max(holder) FROM channel_sockets").Scan(&holder))
	c.startConnector(1)
	c.drainConnector(0)
	require.Zero(t, c.count(t, "SELECT count(*) FROM channel_sockets WHERE holder = $1", holder))
	for _, v := range victims {
		if v.url = v.other; v.socket {
			v.posts().awaitSockets(1, 4)
		}
		v.quietIn(v.asked)
	}
}

func (c *cluster) count(t require.TestingT, query string, argument any) (count int) {
	require.NoError(t, c.database.QueryRowContext(c.t.Context(), query, argument).Scan(&count))
	return count
}

func (c *cluster) awaitRows(t *testing.T, query string, argument any) {
	t.Helper()
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		assert.Positive(collect, c.count(collect, query, argument))
	}, warrentest.Patience, 20*time.Millisecond)
}
