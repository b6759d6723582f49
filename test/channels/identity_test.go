package channels

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

var identityScenes = map[string]func(*testing.T, stage){
	"a sender is refused until they link, with a code that works once and on one channel": func(t *testing.T, s stage) {
		c, other := s.channel(&warrenv1.ChannelConfig{}), s.channel(&warrenv1.ChannelConfig{Name: "Other"})
		require.Contains(t, c.ask("a", "", "#hello"), s.server.URL+"/account/chats")
		require.Contains(t, c.ask("a", "ops", "#hello"), "linked their Warren account")
		require.Zero(t, s.principals())

		s.agent.Share(s.ada, "run")
		code := c.code(s.ada)
		require.Contains(t, other.ask("a", "", "/link "+code), "for another channel")
		require.Contains(t, c.ask("a", "", " /LINK  "+strings.ToLower(code)), "now linked")
		require.Contains(t, c.ask("b", "", "/link "+code), "wrong, used")
		require.Contains(t, c.ask("a", "", "/link "+c.code(s.olga)), "already")
		c.quiet("a", "")
		require.Contains(t, c.ask("b", "", "#hello"), "linked their Warren account")
	},
	"by default only the keeper's link reaches an account's memory, and a room reaches nobody's": func(t *testing.T, s stage) {
		c := s.forGuests()
		s.agent.Put("MEMORY.md", "olga-locker")
		s.agent.Share(s.ada, "edit").Put("MEMORY.md", "ada-console-locker")
		c.link(s.olga, "o")
		c.link(s.ada, "a")
		for fact, from := range map[string][2]string{"ada-chat-locker": {"a", ""}, "guest-locker": {"g", ""}, "room-locker": {"a", "ops"}} {
			require.Contains(t, c.ask(from[0], from[1], s.model.script(remembering(fact))), "MEMORY.md")
		}
		for from, known := range map[[2]string]string{
			{"o", ""}: "olga-locker", {"a", ""}: "ada-chat-locker", {"g", ""}: "guest-locker", {"h", ""}: "",
			{"o", "ops"}: "room-locker", {"g", "ops"}: "room-locker", {"a", "g"}: "",
		} {
			heard := s.recalled(c, from[0], from[1])
			require.Contains(t, heard, known)
			require.NotContains(t, strings.ReplaceAll(heard, known, ""), "-locker", "%v", from)
		}
		require.Equal(t, "ada-console-locker", s.agent.For(s.ada).File("MEMORY.md"))
	},
	"someone who chooses to acts as themselves, but not in a room, and only until the host or their password changes": func(t *testing.T, s stage) {
		c, grace := s.forGuests(), s.server.Member("grace").Via(t, s.server.URL)
		s.agent.Share(grace, "edit").Put("MEMORY.md", "grace-locker")
		s.agent.Put("AGENTS.md", "An unpublished draft.")
		for _, end := range []func(){
			func() {
				c.vendor = newWebhook(t)
				allow(t, s.admin, c.posts().origin())
				c.config.Settings = c.settings()
				c.trust(c.save(false))
			},
			func() { s.admin.Must(http.MethodPost, "/users/"+grace.ID+"/reset", nil, nil) },
		} {
			require.Contains(t, c.ask("g", "", c.codeFor(grace, &warrenv1.CreateLinkCodeRequest{OwnWorkspace: true}).GetMessage()), "now linked")
			heard := s.recalled(c, "g", "")
			require.Contains(t, heard, "grace-locker")
			require.Contains(t, heard, "An unpublished draft.")
			require.NotRegexp(t, "grace-locker|unpublished", s.recalled(c, "g", "ops"))
			c.drained()
			end()
			require.NotRegexp(t, "grace-locker|unpublished", s.recalled(c, "g", ""))
		}
	},
	"by default only the keeper's link uses an account's credentials": func(t *testing.T, s stage) {
		keys := make(chan string, 10)
		api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { keys <- r.Header.Get("Authorization") }))
		defer api.Close()
		allow(t, s.admin, api.URL)
		defer s.admin.Must(http.MethodDelete, s.admin.AddRule("organisation", "allow api__shop__me"), nil, nil)
		s.agent.Put("tools.json", `{"httpTools": {"shop": {"url": "`+api.URL+`", "headers": {"Authorization": "Bearer ${KEY}"}, "operations": {"me": {"path": "/me"}}}}}`)
		s.agent.Share(s.ada, "run")
		for value, vault := range map[string]struct {
			*warrentest.User
			scope string
		}{"olgas-own-key": {s.olga, "me"}, "adas-own-key": {s.ada, "me"}, "the-agents-key": {s.olga, s.agent.ID}} {
			vault.Must(http.MethodPost, "/vaults/"+vault.scope+"/secrets", &warrenv1.SaveSecretRequest{Name: "KEY", Host: api.URL, Value: value}, nil)
		}
		c := s.forGuests()
		c.link(s.olga, "o")
		c.link(s.ada, "a")
		for from, key := range map[[2]string]string{{"o", ""}: "olgas-own-key", {"a", ""}: "the-agents-key", {"o", "ops"}: "the-agents-key"} {
			said := c.ask(from[0], from[1], s.model.script(calling("api__shop__me", map[string]any{})))
			require.Len(t, keys, 1, said)
			require.Equal(t, "Bearer "+key, <-keys)
		}
	},
	"a guest can't approve the use of a secret, even in a room or through a subagent": func(t *testing.T, s stage) {
		keys := make(chan string, 10)
		api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { keys <- r.Header.Get("Authorization") }))
		defer api.Close()
		allow(t, s.admin, api.URL)
		s.agent.Put("tools.json", `{"httpTools": {"shop": {"url": "`+api.URL+`", "headers": {"Authorization": "Bearer ${KEY}"}, "operations": {"me": {"path": "/me"}}}}}`)
		s.agent.Put("subagents/digger.md", "---\ndescription: Digs.\n---\nDig.")
		s.olga.Must(http.MethodPost, "/vaults/"+s.agent.ID+"/secrets", &warrenv1.SaveSecretRequest{Name: "KEY", Host: api.URL, Value: "the-agents-key"}, nil)
		s.agent.Share(s.ada, "run")
		c, shopping := s.forGuests(), s.model.script(calling("api__shop__me", map[string]any{}))
		c.link(s.ada, "a")
		require.Contains(t, c.ask("g", "", shopping), "the user is a guest")
		require.Contains(t, c.ask("g", "ops", shopping), "the user is a guest")
		spawn := calling("agent_spawn", map[string]any{"agent_id": "digger", "task": shopping, "timeout_seconds": 600})
		require.Contains(t, c.ask("g", "", s.model.script(spawn)), "the user is a guest")
		require.Empty(t, keys)

		c.ask("a", "ops", "/approve "+codeIn(t, c.ask("a", "ops", shopping)))
		require.Len(t, keys, 1)
	},
	"resetting a keeper's password shuts chats out of their account": func(t *testing.T, s stage) {
		keeper := s.server.Member("forgetful").Via(t, s.server.URL)
		s.agent.Share(keeper, "run")
		olgas := s.forGuests()
		s.agent = keeper.NewAgent("")
		linked, pending := s.channel(&warrenv1.ChannelConfig{}), s.channel(&warrenv1.ChannelConfig{Name: "Other"})
		linked.link(keeper, "k")
		olgas.link(keeper, "k")
		olgas.ask("k", "", s.model.script(remembering("chat-locker")))
		code := pending.code(keeper)

		s.admin.Must(http.MethodPost, "/users/"+keeper.ID+"/reset", nil, nil)
		require.Contains(t, linked.ask("k", "", "#hello"), "linked their Warren account")
		require.Contains(t, pending.ask("k", "", "/link "+code), "wrong, used")
		require.Contains(t, s.recalled(olgas, "k", ""), "chat-locker")
		s.admin.Must(http.MethodDelete, "/users/"+keeper.ID+"?removeAgents=true", nil, nil)
	},
	"losing a grant, a link or the welcome for guests stops the run": func(t *testing.T, s stage) {
		c := s.forGuests()
		s.agent.Share(s.ada, "run")
		c.link(s.olga, "o")
		c.link(s.ada, "a")
		for _, loss := range []struct {
			sender, refusal string
			cause           func()
		}{
			{"a", "not shared", func() { s.agent.Unshare(s.ada) }},
			{"g", "linked their", func() { c.config.Guests = "nobody"; c.save(false) }},
			{"o", "linked their", func() { s.olga.Must(http.MethodDelete, "/me/channels/"+c.id+"/link", nil, nil) }},
		} {
			reply, hold := held("Too late.")
			c.write(message{sender: loss.sender, text: s.model.script(reply)})
			warrentest.Await(t, "the run", hold.Reached())
			loss.cause()
			warrentest.Await(t, "its end", hold.Abandoned())
			require.Contains(t, c.ask(loss.sender, "", "#hello"), loss.refusal)
		}
	},
	"a guest is no account, and has only the one agent": func(t *testing.T, s stage) {
		c, open := s.forGuests(), s.olga.NewAgent("")
		open.Grant(&warrenv1.CreateGrantRequest{Everyone: true, Level: "edit"})
		s.agent.Grant(&warrenv1.CreateGrantRequest{Everyone: true, Level: "edit"})
		c.quiet("visitor", "")
		require.Equal(t, 2, s.count("SELECT sum(level) FROM agent_levels JOIN users ON users.id = user_id WHERE only_agent_id = $1"), "run, and nothing else")

		var guestID string
		require.NoError(t, s.server.Database().QueryRowContext(t.Context(), "SELECT id FROM users WHERE only_agent_id = $1", s.agent.ID).Scan(&guestID))
		for path, as := range map[string]*warrentest.User{"/users": s.admin, "/directory?query=visitor": s.ada, s.agent.Path("/access"): s.olga} {
			listed, _, err := as.Raw(t.Context(), http.MethodGet, path, nil)
			require.NoError(t, err, path)
			require.NotContains(t, string(listed), guestID)
		}
		s.admin.Refused(http.StatusNotFound, http.MethodPost, "/users/"+guestID+"/tokens", `{"name":"a","scope":"read"}`)
		s.admin.Refused(http.StatusNotFound, http.MethodPatch, "/users/"+guestID, `{"username":"visitor"}`)
		s.admin.Refused(http.StatusNotFound, http.MethodPut, "/groups/"+s.admin.NewGroup("Visitors")+"/members/"+guestID, "")
		s.olga.Refused(http.StatusNotFound, http.MethodPost, open.Path("/grants"), `{"userId":"`+guestID+`","level":"run"}`)
		s.olga.Refused(http.StatusNotFound, http.MethodPost, open.Path("/transfer"), `{"userId":"`+guestID+`"}`)
	},
	"the keeper pays, and their limits hold": func(t *testing.T, s stage) {
		keeper := s.server.Member("keeper").Via(t, s.server.URL)
		s.agent = keeper.NewAgent("")
		c := s.forGuests()
		c.quiet("g", "")
		c.quiet("g", "ops")
		require.Equal(t, 2, s.count("SELECT count(*) FROM model_usage WHERE agent_id = $1 AND user_id = '"+keeper.ID+"'"))

		stored := s.count("SELECT bytes FROM trees WHERE id = $1")
		s.admin.Must(http.MethodPut, "/limits", &warrenv1.SetLimitRequest{UserId: keeper.ID, Most: &warrenv1.Amounts{StorageBytes: int64(stored + 1000)}}, nil)
		c.write(message{sender: "g", text: "#first", files: map[string]string{"a.txt": strings.Repeat("a", 600)}})
		require.Equal(t, "Re #first", c.next().text)
		c.write(message{sender: "h", text: "#second", files: map[string]string{"a.txt": strings.Repeat("a", 600)}})
		require.Contains(t, c.next().text, "storage quota for keeper")

		s.admin.Must(http.MethodPut, "/limits", &warrenv1.SetLimitRequest{UserId: keeper.ID, Most: &warrenv1.Amounts{Tokens: 1}}, nil)
		require.Contains(t, c.ask("newcomer", "", "#hello"), "monthly budget for keeper")
	},
	"a transfer stops the channel, and taking it over ends its secret and its links": func(t *testing.T, s stage) {
		c := s.forGuests()
		s.agent.Put("MEMORY.md", "olga-locker")
		c.link(s.olga, "o")
		c.ask("g", "", s.model.script(remembering("guest-locker")))
		c.drained()
		s.olga.Must(http.MethodPost, s.agent.Path("/transfer"), &warrenv1.TransferAgentRequest{UserId: s.ada.ID}, nil)
		c.agent = s.agent.For(s.ada)
		require.Equal(t, "stopped", c.drained().GetState())
		c.answered(http.StatusNotFound, c.probe())

		secrets := c.save(false)
		c.answered(http.StatusUnauthorized, c.probe())
		c.trust(secrets)
		require.NotContains(t, s.recalled(c, "o", ""), "-locker")
		require.Contains(t, s.recalled(c, "g", ""), "guest-locker")
	},
}
