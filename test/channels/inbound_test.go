package channels

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

var inboundScenarios = []scenario{
	{name: "a wrong or old signature stores nothing", only: "http", run: func(t *testing.T, c trial) {
		m, hooks := c.alone(c.model.script()), c.vendor.(hookVendor)
		m.id = "m1"
		forged := hooks.request(c.url, m, time.Now())
		hooks.forge(forged)
		c.answered(http.StatusUnauthorized, forged)
		if c.has(datedRequests) {
			c.answered(http.StatusUnauthorized, hooks.request(c.url, m, time.Now().Add(-time.Hour)))
		}
		require.Nil(t, c.drained().GetReceivedAt())
		c.quietIn(m)
		require.Empty(t, c.model.asked(m.text))
	}},
	{name: "a message is acknowledged only once it is stored", run: func(t *testing.T, c trial) {
		tx, err := c.database.BeginTx(t.Context(), nil)
		require.NoError(t, err)
		defer tx.Rollback()
		var locker int
		require.NoError(t, tx.QueryRowContext(t.Context(), "SELECT pg_backend_pid() FROM channels WHERE id = $1 FOR NO KEY UPDATE", c.id).Scan(&locker))
		acked := c.deliver(c.url, c.alone("#held"))
		c.awaitRows(t, "SELECT count(*) FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid))", locker)
		select {
		case <-acked:
			require.Fail(t, "it was acknowledged first")
		default:
		}
		require.NoError(t, tx.Commit())
		warrentest.Await(t, "the acknowledgement", acked)
		require.Equal(t, "Re #held", c.next().text)
	}},
	{name: "redelivery to two replicas is acknowledged before the answer, and starts one run", run: func(t *testing.T, c trial) {
		reply, hold := held("Once.")
		m := c.alone(c.model.script(reply))
		m.id = "m1"
		for _, acked := range []<-chan struct{}{c.deliver(c.url, m), c.deliver(c.other, m), c.deliver(c.url, m), c.deliver(c.other, m)} {
			warrentest.Await(t, "an acknowledgement", acked)
		}
		hold.Release()
		require.Equal(t, "Once.", c.nextIn(m).text)
		c.write(m)
		c.quietIn(m)
		require.Len(t, c.model.asked(m.text), 1)
	}},
	{name: "messages keep their order across replicas", run: func(t *testing.T, c trial) {
		for i := range 6 {
			m := c.inCompany("ada", fmt.Sprint("#n", i))
			m.id = fmt.Sprint("m", 9-i)
			warrentest.Await(t, "an acknowledgement", c.deliver([]string{c.url, c.other}[i%2], m))
		}
		for i := range 6 {
			require.Equal(t, fmt.Sprint("Re #n", i), c.nextIn(c.inCompany("ada", "")).text)
		}
	}},
	{name: "a room's talk is not answered", needs: []feature{rooms, chatter}, run: func(_ *testing.T, c trial) {
		m := c.inCompany("ada", "#aside, and ask @grace")
		m.unaddressed = true
		c.write(m)
		c.quietIn(m)
	}},
	{name: "a command follows the mention", run: func(t *testing.T, c trial) {
		require.Contains(t, c.reply(c.inCompany("ada", "/new")), "new conversation")
		require.Contains(t, c.reply(c.alone("!stop")), "Nothing of yours")
	}},
	{name: "its own posts are ignored, even where bots are heard", needs: []feature{echoes}, run: func(_ *testing.T, c trial) {
		c.config.Bots = true
		c.resave()
		for _, m := range []message{c.alone("#echo"), c.inCompany("ada", "#echo")} {
			m.own = true
			c.write(m)
			c.quietIn(m)
		}
	}},
	{name: "bots are ignored unless allowed, and then after a few turns", needs: []feature{bots}, run: func(t *testing.T, c trial) {
		person, bot := c.inCompany("ada", ""), c.inCompany("robot", "#unheard")
		bot.bot = true
		c.write(bot)
		c.quietIn(person)
		c.config.Bots = true
		c.resave()
		for _, turns := range []int{7, 1} {
			for i := range turns {
				bot.text = fmt.Sprint("#b", i)
				c.write(bot)
			}
			for i := range min(turns, 5) {
				require.Equal(t, fmt.Sprint("Re #b", i), c.next().text)
			}
			c.quietIn(person)
		}
	}},
	{name: "a message of an odd type is acknowledged, and its sender told", needs: []feature{oddMessages}, run: func(t *testing.T, c trial) {
		m := c.alone("")
		m.odd = true
		require.Contains(t, c.reply(m), "That was not done")
		c.quietIn(m)
	}},
	{name: "an oversized message is acknowledged, and its sender told", needs: []feature{oversized}, run: func(t *testing.T, c trial) {
		require.Contains(t, c.reply(c.alone(strings.Repeat("x", 600<<10))), "at most 512 KiB")
	}},
	{name: "a file that is sent can be read", needs: []feature{filesIn}, run: func(t *testing.T, c trial) {
		m := c.alone("")
		m.files = map[string]string{"订单.csv": "tea,3\n"}
		require.Equal(t, "Re", strings.TrimSpace(c.reply(m)))
		tagged := c.model.script(calling("grep_files", map[string]any{"pattern": "tea,", "path": "uploads"}), fake.Say("Read."))
		require.Equal(t, "Read.", c.reply(c.alone(tagged)))
		found := c.model.asked(tagged)[1].Last().Results[0].Text
		require.Contains(t, found, "tea,3")
		if c.has(fileNames) {
			require.Contains(t, found, "订单.csv")
		}
	}},
	{name: "a file is fetched only for a sender who is admitted, and only so much of it", needs: []feature{filesIn, downloads}, run: func(t *testing.T, c trial) {
		m := c.alone("")
		m.files = map[string]string{"large.bin": strings.Repeat("x", 20<<20+1)}
		require.Contains(t, c.reply(m), "at most 20 MiB")
		c.config.Guests = "nobody"
		c.resave()
		require.Contains(t, c.reply(m), "linked their Warren account")
		require.EqualValues(t, 1, c.posts().fetches.Load())
	}},
	{name: "a room's threads share its workspace, and not their conversations", needs: []feature{threads}, run: func(t *testing.T, c trial) {
		first := message{sender: "ada", room: "ops", thread: "one", text: c.model.script(remembering("room-locker"), fake.Say("Noted."))}
		require.Equal(t, "Noted.", c.reply(first))
		for room, shared := range map[string]bool{"ops": true, "board": false} {
			m := message{sender: "ada", room: room, thread: "two in " + room, text: c.model.script()}
			require.Equal(t, "Re "+m.text, c.reply(m))
			heard := c.model.asked(m.text)[0].Body
			require.NotContains(t, heard, first.text)
			require.Equal(t, shared, strings.Contains(heard, "room-locker"))
		}
	}},
	{name: "a burst of pushes leaves one review, and a stranger's push none", needs: []feature{reviews}, run: func(t *testing.T, c trial) {
		push := message{sender: "ada", room: "pull", review: true}
		var outdated []*fake.Hold
		for range 2 {
			reply, hold := held("Out of date.")
			push.text, outdated = c.model.script(reply), append(outdated, hold)
			c.write(push)
			warrentest.Await(t, "the review", hold.Reached())
		}
		push.text = c.model.script(fake.Say("Looks right."))
		require.Equal(t, "Looks right.", c.reply(push))
		for _, hold := range outdated {
			warrentest.Await(t, "its end", hold.Abandoned())
		}
		c.drained()
		c.config.Guests = "nobody"
		c.resave()
		c.write(push)
		require.Contains(t, c.reply(message{sender: "ada", room: "pull", text: "/link wrong"}), "that code is wrong")
		require.Len(t, c.model.asked(push.text), 1)
	}},
}
