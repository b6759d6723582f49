package channels

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

var upkeepScenes = map[string]func(*testing.T, stage){
	"a private reply URL is refused until an admin lists it, and the reply is kept": func(t *testing.T, s stage) {
		c := newChannel(t, nil, s.agent, signedWebhook, &warrenv1.ChannelConfig{Guests: "anyone"})
		require.Contains(t, c.test().GetTestProblem(), "private or local address")
		c.write(message{sender: "g", text: "#kept"})
		c.status(func(status *warrenv1.ChannelStatus) bool {
			return status.GetState() == "failing" && status.GetWaiting() == 1
		})
		require.Empty(t, c.posts().attempts)
		allow(t, s.admin, c.posts().origin())
		require.Equal(t, "Re #kept", c.next().text)
	},
	"a reply that has waited a day is given up, and counted": func(t *testing.T, s stage) {
		c := newChannel(t, nil, s.agent, signedWebhook, &warrenv1.ChannelConfig{Guests: "anyone"})
		c.write(message{sender: "g", text: "#lost"})
		c.status(func(status *warrenv1.ChannelStatus) bool { return status.GetState() == "failing" })
		_, err := s.server.Database().ExecContext(t.Context(),
			"UPDATE channel_letters SET created_at = 0 WHERE chat_id IN (SELECT id FROM channel_chats WHERE channel_id = $1)", c.id)
		require.NoError(t, err)
		require.EqualValues(t, 1, c.drained().GetUndelivered())
	},
	"bad input is refused with its cause": func(t *testing.T, s stage) {
		c := s.forGuests()
		for body, cause := range map[string]string{
			`not json`: "not a message", `{"sender":{"id":"a"}}`: "needs text", `{"text":"a"}`: "sender's id is required",
			`{"sender":{"id":"a"},"rom":{"id":"r"},"text":"a"}`: "rom", `{"sender":{"id":"a"},"room":{},"text":"a"}`: "room's id is required",
			`{"type":"ping"}`: "type must be", "{\"sender\":{\"id\":\"a\"},\"text\":\"\xc4\xe3\"}": "not UTF-8",
			`{"sender":{"id":"a\u0000"},"text":"a"}`:                            "control characters",
			`{"sender":{"id":"a"},"files":[{"name":"../AGENTS.md"}]}`:           "no folder",
			`{"sender":{"id":"a"},"files":[{"name":"a","content":"!"}]}`:        "base64",
			`{"sender":{"id":"a"},"text":"` + strings.Repeat("a", 1<<20) + `"}`: "at most 512 KiB",
		} {
			status, said := answer(c.vendor.(*webhook).signed(c.url, "m1", time.Now(), []byte(body)))
			assert.Contains(t, []int{http.StatusBadRequest, http.StatusRequestEntityTooLarge}, status)
			assert.Contains(t, said, cause)
		}
		huge := c.vendor.(*webhook).signed(c.url, "m1", time.Now(), make([]byte, 17<<20))
		huge.Header.Set("Expect", "100-continue")
		c.answered(http.StatusRequestEntityTooLarge, huge)
		require.Equal(t, "Re #zero", c.ask("a", "", "\x00 #zero"))

		for config, cause := range map[string]string{
			`"name":"b"`: "replyUrl must be", `"name":"Desk","settings":{"replyUrl":%q}`: "already has a channel",
			`"name":"b","settings":{"replyUrl":%q,"maxLength":"5"}`:     "maxLength must be",
			`"name":"b","settings":{"replyUrl":%q,"secret":"hunter2"}`:  "secret must be",
			`"name":"b","settings":{"replyUrl":%q,"colour":"red"}`:      "no setting named",
			`"name":"b","settings":{"replyUrl":%q},"guests":"members"`:  "can't tell members",
			`"name":"b","settings":{"replyUrl":%q},"guests":"all"`:      "guests must be",
			`"name":"b","settings":{"replyUrl":%q},"addresses":["ops"]`: "direct: or room:",
		} {
			body := `{"kind":"webhook","config":{` + strings.Replace(config, "%q", fmt.Sprintf("%q", c.posts().origin()), 1) + `}}`
			_, _, err := s.olga.Raw(t.Context(), http.MethodPost, s.agent.Path("/channels"), []byte(body))
			assert.ErrorContains(t, err, cause)
		}
	},
	"unlinking, erasing, and deleting the channel or the agent erase its principals": func(t *testing.T, s stage) {
		c, other := s.forGuests(), s.channel(&warrenv1.ChannelConfig{Name: "Other", Guests: "anyone"})
		s.agent.Share(s.ada, "run")
		left := func() []int {
			return []int{s.principals(), s.count("SELECT count(*) FROM trees WHERE agent_id = $1 AND user_id IS NOT NULL"), s.count("SELECT count(*) FROM conversations WHERE agent_id = $1")}
		}
		for _, path := range []string{"/me/channels/" + c.id + "/link", "/me/workspaces/" + s.agent.ID} {
			c.link(s.ada, "a")
			c.ask("a", "", s.model.script(remembering("hers")))
			require.Equal(t, []int{1, 1, 1}, left())
			exported := "channels/" + c.id + "/Helper-" + s.agent.ID + "/personal/MEMORY.md"
			require.Equal(t, "hers", s.ada.Unzip("/me/export")[exported])
			require.NotContains(t, s.olga.Unzip("/me/export?agentId="+s.agent.ID), exported)
			s.ada.Must(http.MethodDelete, path, nil, nil)
			require.Equal(t, []int{0, 0, 0}, left())
		}
		c.ask("g", "", s.model.script(remembering("a guest's")))
		other.ask("g", "ops", s.model.script(remembering("a room's")))
		s.olga.Must(http.MethodDelete, c.path(), nil, nil)
		require.Equal(t, []int{1, 1, 1}, left())
		c.answered(http.StatusNotFound, c.probe())

		s.olga.Must(http.MethodDelete, s.agent.Path(""), nil, nil)
		other.answered(http.StatusNotFound, other.probe())
		s.olga.Must(http.MethodDelete, "/bin/"+s.agent.ID, nil, nil)
		require.Equal(t, []int{0, 0, 0}, left())
		require.Zero(t, s.count("SELECT count(*) FROM secrets WHERE scope IN ($1, 'channel/"+c.id+"', 'channel/"+other.id+"')"))
	},
}

func TestTheSecretIsSealedRotatedAndRenewed(t *testing.T) {
	t.Parallel()
	provider := fake.Start(t)
	newModel(provider)
	server := warrentest.Start(t, warrentest.Options{Model: provider})
	admin := server.Admin()
	c := newChannel(t, admin, admin.NewAgent(""), signedWebhook, &warrenv1.ChannelConfig{Guests: "anyone"})
	secret := c.vendor.(*webhook).secret.Load().(string)
	var stored string
	require.NoError(t, server.Database().QueryRowContext(t.Context(), "SELECT settings || sealed FROM channels, secrets").Scan(&stored))
	listed, _, err := admin.Raw(t.Context(), http.MethodGet, c.agent.Path("/channels"), nil)
	require.NoError(t, err)
	require.NotContains(t, stored+string(listed)+server.Output(), secret[len("whsec_"):][:20])

	server.Stop()
	code, err := warrentest.Run(t, []string{"admin", "rotate-key", "--data", server.Data}, nil).Wait(warrentest.Context(t))
	require.NoError(t, err)
	require.Zero(t, code)
	server.Restart()
	c.quiet("g", "")

	c.agent = c.agent.For(server.Admin())
	c.drained()
	renewed := c.save(true)
	c.answered(http.StatusUnauthorized, c.probe())
	c.trust(renewed)
	c.quiet("g", "")
}
