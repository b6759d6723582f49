package channels

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func failing(status *warrenv1.ChannelStatus) bool { return status.GetState() == "failing" }

// untilTheEnd returns the parts of a reply that ends with "The end."
func (c trial) untilTheEnd(reply string) (parts []post) {
	m := c.alone(c.model.script(fake.Say(reply + "\nThe end.")))
	for c.write(m); len(parts) == 0 || !strings.Contains(parts[len(parts)-1].text, "The end."); {
		parts = append(parts, c.nextIn(m))
	}
	return parts
}

// bare leaves out what a vendor's format may add to lines of code.
var bare = strings.NewReplacer("`", "", ">", "", " ", "", "\n", "").Replace

var outboundScenarios = []scenario{
	{name: "the connection test passes, and shows in no chat", run: func(t *testing.T, c trial) {
		require.Equal(t, "passed", c.test().GetTest())
		c.quietIn(c.alone(""))
		_, dialled := c.posts().sockets()
		require.LessOrEqual(t, dialled, 1)
	}},
	{name: "a 429 is waited out, a 5xx is retried as a possible repeat, and later replies stay behind", run: func(t *testing.T, c trial) {
		c.posts().expect(throttled, broken)
		c.write(c.alone("#first"))
		c.write(c.alone("#second"))
		first, second, third := c.next(), c.next(), c.next()
		require.Equal(t, []any{"Re #first", first.id, false, false}, []any{second.text, second.id, first.mayRepeat, second.mayRepeat})
		if c.has(statedWaits) {
			require.GreaterOrEqual(t, second.at.Sub(first.at), retryAfter)
		}
		c.repeats(first, third)
		require.Equal(t, "Re #second", c.next().text)
		require.Equal(t, "working", c.drained().GetState())
	}},
	{name: "a call that gets no answer is retried, and its problem quotes no secret", run: func(_ *testing.T, c trial) {
		c.posts().expect(dropped)
		c.write(c.alone("#lost"))
		c.repeats(c.next(), c.next())
		c.discreet(c.drained().GetProblem())
	}},
	{name: "an error inside a 200 is a failure", needs: []feature{errorsIn200}, run: func(t *testing.T, c trial) {
		c.posts().expect(declined)
		require.Equal(t, "Re #again", c.reply(c.alone("#again")))
		again := c.next()
		require.Equal(t, []any{"Re #again", false}, []any{again.text, again.mayRepeat})
		c.discreet(c.drained().GetProblem())
	}},
	{name: "a token is kept, and one that has expired is replaced", needs: []feature{tokens}, run: func(t *testing.T, c trial) {
		for range 3 {
			c.quietIn(c.alone(""))
		}
		c.drained()
		require.LessOrEqual(t, c.posts().issued.Load(), int32(len(c.connectors)))
		c.posts().expire()
		c.write(c.alone("#later"))
		if !c.has(renewal) {
			c.discreet(c.status(failing).GetProblem())
			require.Equal(t, "failed", c.test().GetTest())
			c.config.Settings = c.settings()
			c.save(false)
		}
		posted := c.next()
		require.Equal(t, []any{"Re #later", false}, []any{posted.text, posted.mayRepeat})
		if c.has(renewal) {
			require.Nil(t, c.drained().GetFailedAt())
		}
	}},
	{name: "a long reply arrives whole and in order, with its fences closed", run: func(t *testing.T, c trial) {
		long := strings.Repeat("周五下午在杭州开预算会议😀", c.limit/10) + "\n```\n" + strings.Repeat("fmt.Println(\"你好\")\n", c.limit/12) + "```"
		var whole strings.Builder
		parts := c.untilTheEnd(long)
		for _, part := range parts {
			require.Zero(t, strings.Count(part.text, "```")%2)
			whole.WriteString(part.text)
		}
		require.Greater(t, len(parts), 2)
		require.Equal(t, bare(long+"The end."), bare(whole.String()))
	}},
	{name: "a part that is full still fits as a repeat", run: func(t *testing.T, c trial) {
		c.posts().expect(broken)
		parts := c.untilTheEnd(strings.Repeat("x", c.limit))
		c.repeats(parts[0], parts[1])
		require.Zero(t, c.drained().GetUndelivered())
	}},
	{name: "pings stay inert, and escaping them still fits", needs: []feature{pings}, run: func(t *testing.T, c trial) {
		require.NotEmpty(t, c.pings)
		var reply strings.Builder
		for _, ping := range c.pings {
			require.True(t, c.live(ping), "the fake does not take %q for a ping", ping)
			// The last is cut in the middle, wherever that falls.
			fmt.Fprintf(&reply, "%s\nsaid\n\n```\n%[1]s\n```\n\n`%[1]s\n\n%s\n\n", ping, strings.Repeat(ping+" ", c.limit/len(ping)))
		}
		said := 0
		for _, part := range c.untilTheEnd(reply.String()) {
			require.False(t, c.live(part.wire), "%.500s", part.wire)
			said += strings.Count(part.text, "said")
		}
		require.Len(t, c.pings, said)
		require.Zero(t, c.drained().GetUndelivered())
	}},
	{name: "a part that is rejected is reported, and the rest follow", run: func(t *testing.T, c trial) {
		line := strings.Repeat("x", c.limit*2/3)
		c.posts().expect(taken, rejected)
		c.write(c.alone(c.model.script(fake.Say("1" + line + "\n2" + line + "\n3" + line))))
		for _, want := range []string{"1" + line, "2" + line, "Part 2 of 3 of this reply could not be delivered.", "3" + line} {
			require.Equal(t, want, strings.TrimSpace(c.next().text))
		}
		status := c.drained()
		require.EqualValues(t, 1, status.GetUndelivered())
		c.discreet(status.GetProblem())
	}},
	{name: "a personal file is sent or said not to be, and the definition's never", run: func(t *testing.T, c trial) {
		c.agent.Put("knowledge/prices.md", "Not for guests")
		c.agent.Publish()
		tagged := c.model.script(
			calling("write_file", map[string]any{"path": "out/总 计.csv", "content": "total,3\n"}),
			fake.Say("See [it](<out/总 计.csv>), [again](out/%E6%80%BB%20%E8%AE%A1.csv), [a](knowledge/prices.md), [b](AGENTS.md), [c](missing.txt), "+
				"[d](/workspace/out/../Knowledge/prices.md), [e](%2Ewarren/settings.json) and [f](uploads)."))
		for _, m := range []message{c.alone(tagged), c.inCompany("grace", tagged)} {
			require.Contains(t, c.reply(m), "See ")
			if file := c.nextIn(m); c.has(filesOut) {
				require.Equal(t, []string{"总 计.csv", "total,3\n"}, []string{file.file, file.content})
			} else {
				require.Contains(t, file.text, "总 计.csv was not sent")
			}
			c.quietIn(m)
		}
		require.Contains(t, c.model.asked(tagged)[0].UserText(), "To send them a file, link to its path")
	}},
	{name: "progress shows until the answer, or until it is stopped", needs: []feature{progress}, run: func(t *testing.T, c trial) {
		for _, id := range []string{"answered", "stopped"} {
			reply, hold := held("Done.")
			m := c.inCompany("ada", c.model.script(reply))
			m.id = id
			c.write(m)
			require.Equal(t, "+"+id, warrentest.Await(t, "the sign", c.posts().signs))
			warrentest.Await(t, "the run", hold.Reached())
			require.Empty(t, c.posts().signs)
			if id == "answered" {
				hold.Release()
			} else {
				c.write(c.inCompany("ada", "!stop"))
			}
			c.next()
			require.Equal(t, "-"+id, warrentest.Await(t, "its removal", c.posts().signs))
		}
	}},
}
