package channels

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

var approval = regexp.MustCompile(`[/!]approve (\w+)`)

func codeIn(t *testing.T, card string) string {
	t.Helper()
	found := approval.FindStringSubmatch(card)
	require.NotNil(t, found, card)
	return found[1]
}

var protectedWrite = calling("write_file", map[string]any{"path": ".env", "content": "```"})

var commandScenes = map[string]func(*testing.T, stage){
	"new and stop are for the person who asked": func(t *testing.T, s stage) {
		c := s.forGuests()
		c.ask("a", "ops", "#earlier")
		reply, hold := held("Never.")
		tagged := s.model.script(reply)
		c.write(message{sender: "a", room: "ops", text: tagged})
		warrentest.Await(t, "the run", hold.Reached())
		require.Contains(t, s.model.asked(tagged)[0].Body, "A: #earlier")
		require.Equal(t, "Nothing of yours is running here.", c.ask("b", "ops", "/stop"))
		require.Equal(t, "Nothing of yours is running here.", c.ask("a", "", "/stop"))
		require.Contains(t, c.ask("b", "ops", "/new"), "someone else is still waiting")

		require.Equal(t, "Stopped.", c.ask("a", "ops", "/stop"))
		warrentest.Await(t, "its end", hold.Abandoned())
		c.quiet("a", "ops")
		require.NotContains(t, s.recalled(c, "b", "ops"), "#earlier")
	},
	"only the person who asked settles an approval, and the room goes on meanwhile": func(t *testing.T, s stage) {
		c := s.forGuests()
		card := c.ask("a", "ops", s.model.script(protectedWrite))
		require.Contains(t, card, "``````\nwrite_file {")
		code := codeIn(t, card)
		require.Contains(t, c.ask("b", "ops", "/approve "+code), "only the person who asked")
		require.Contains(t, c.ask("a", "ops", "/approve"), "no request of yours")
		require.Contains(t, c.ask("a", "ops", "/always "+code), "whole room")
		c.quiet("b", "ops")
		require.Contains(t, c.ask("a", "ops", "/approve "+code), "Created .env")
		require.Contains(t, c.ask("a", "ops", "/approve "+code), "no request of yours")

		code = codeIn(t, c.ask("a", "", s.model.script(protectedWrite)))
		require.Contains(t, c.ask("a", "", "/deny "+code+" Not today"), "They said: Not today")
	},
	"notices are in the language that people last wrote in": func(t *testing.T, s stage) {
		c := s.forGuests()
		card := c.ask("a", "", "请写入配置 "+s.model.script(protectedWrite))
		require.Contains(t, card, "需要批准")
		require.Equal(t, "未能执行：这里没有带此代码且属于你的待批准请求，只有提问者本人可以答复。", c.ask("a", "", "/approve"))
		require.Contains(t, c.ask("a", "", "/approve "+codeIn(t, card)), "Created .env")
		require.Equal(t, "Nothing of yours is running here.", c.ask("b", "", "/stop"))
		c.ask("a", "", "Back to English now")
		require.Equal(t, "Nothing of yours is running here.", c.ask("a", "", "/stop"))
	},
	"writing instead of answering lets those behind go on": func(t *testing.T, s stage) {
		c, asks := s.forGuests(), protectedWrite
		asks.Hold = fake.NewHold()
		c.write(message{sender: "a", room: "ops", text: s.model.script(asks)})
		warrentest.Await(t, "the run", asks.Hold.Reached())
		c.write(message{sender: "b", room: "ops", text: "#behind"})
		require.Equal(t, "Nothing of yours is running here.", c.ask("c", "ops", "/stop"), "so b's message has been queued")
		asks.Hold.Release()
		codeIn(t, c.next().text)
		require.Equal(t, "Re #behind", c.ask("a", "ops", "#instead"))
		require.Equal(t, "Re #instead", c.next().text)
	},
	"a background task asks and reports in the chat where it began": func(t *testing.T, s stage) {
		s.agent.Put("subagents/digger.md", "---\ndescription: Digs.\n---\nDig.")
		c := s.forGuests()
		asks := protectedWrite
		asks.Hold = fake.NewHold()
		task := s.model.script(asks, fake.Say("Found #gold"))
		spawn := calling("agent_spawn", map[string]any{"agent_id": "digger", "task": task, "timeout_seconds": 0})
		require.Equal(t, "Started.", c.ask("a", "ops", s.model.script(spawn, fake.Say("Started."))))
		require.Contains(t, c.ask("a", "ops", "/new"), "new conversation")
		c.quiet("a", "")
		asks.Hold.Release()
		c.write(message{sender: "a", room: "ops", text: "/approve " + codeIn(t, c.next().text)})
		report := c.next()
		require.Equal(t, []string{"Re #gold", "ops"}, []string{report.text, report.room})
	},
	"a push leaves its author's request for approval waiting": func(t *testing.T, s stage) {
		c := s.forGuests()
		code := codeIn(t, c.ask("a", "pull", s.model.script(protectedWrite)))
		c.write(message{sender: "a", room: "pull", review: true, text: "/stop #pushed"})
		require.Equal(t, "Re #pushed", c.next().text)
		require.Contains(t, c.ask("a", "pull", "/approve "+code), "Created .env")
	},
	"what the keeper says in the console stays there": func(t *testing.T, s stage) {
		c := s.forGuests()
		c.link(s.olga, "o")
		c.quiet("o", "")
		var listed warrenv1.ListConversationsResponse
		s.olga.Must("GET", s.agent.Path("/conversations"), nil, &listed)
		fromChat := &warrentest.Conversation{Agent: s.agent, ID: listed.GetConversations()[0].GetId()}
		tagged := s.model.script()
		require.Equal(t, "Re "+tagged, fromChat.Ask(tagged).Text)
		require.NotContains(t, s.model.asked(tagged)[0].UserText(), "From a chat")
		c.quiet("o", "")
	},
	"outbound_send posts only where the agent is bound, with its user's consent": func(t *testing.T, s stage) {
		posting := func(kind, peer string) string {
			return s.model.script(calling("outbound_send", map[string]any{"channel_id": "Desk", "peer_kind": kind, "peer_id": peer, "text": "Deployed"}))
		}
		s.agent = s.olga.NewAgentIn("bypass")
		c := s.forGuests()
		require.Contains(t, s.agent.NewConversation().Ask(posting("GROUP", "ops")).Text, `no tool named "outbound_send"`)
		c.config.Addresses = []string{"room:ops"}
		c.save(false)
		for _, unbound := range []string{posting("GROUP", "board"), posting("DIRECT", "ops")} {
			require.Contains(t, s.agent.NewConversation().Ask(unbound).Text, "not bound")
		}
		require.Contains(t, s.agent.NewConversation().Ask(posting("GROUP", "ops")).Text, "ok")
		posted := c.next()
		require.Equal(t, []string{"Deployed", "ops", ""}, []string{posted.text, posted.room, posted.replyTo})

		hers := s.agent.Share(s.ada, "run").NewConversation()
		require.Equal(t, []string{c.posts().origin()}, hers.Asked(hers.Send(posting("GROUP", "ops")))[0].GetDestinations())
		c.quiet("a", "ops")

		code := codeIn(t, c.ask("g", "", posting("GROUP", "ops")))
		c.write(message{sender: "g", text: "/always " + code})
		require.ElementsMatch(t, []string{"ops", ""}, []string{c.next().room, c.next().room})
		c.write(message{sender: "g", text: posting("GROUP", "ops")})
		require.ElementsMatch(t, []string{"Deployed", "Result: ok: it is queued for delivery"}, []string{c.next().text, c.next().text})
	},
}
