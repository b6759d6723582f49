package channels

import (
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// stage is `warren serve` with an agent of olga's, for what does not depend on a channel's kind.
type stage struct {
	t                *testing.T
	server           *warrentest.Server
	model            *model
	admin, olga, ada *warrentest.User
	agent            *warrentest.Agent
}

// The scenes run one after another, and share a server and its users.
func TestChannels(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, provider *fake.Server) {
		model, admin, olga, ada := newModel(provider), server.Admin(), server.Member("olga"), server.Member("ada")
		for _, scenes := range []map[string]func(*testing.T, stage){identityScenes, commandScenes, feedbackScenes, lessonScenes, upkeepScenes, scheduleScenes} {
			for name, scene := range scenes {
				t.Run(name, func(t *testing.T) {
					s := stage{t: t, server: server, model: model, admin: admin.Via(t, server.URL), olga: olga.Via(t, server.URL), ada: ada.Via(t, server.URL)}
					s.agent = s.olga.NewAgent("")
					scene(t, s)
				})
			}
		}
	})
}

func (s stage) channel(config *warrenv1.ChannelConfig) *channel {
	return newChannel(s.t, s.admin, s.agent, signedWebhook, config)
}

func (s stage) forGuests() *channel {
	return s.channel(&warrenv1.ChannelConfig{Guests: "anyone"})
}

// count runs a query that has the agent's id as $1.
func (s stage) count(query string) (count int) {
	database := s.server.Database()
	defer database.Close()
	require.NoError(s.t, database.QueryRowContext(s.t.Context(), query, s.agent.ID).Scan(&count))
	return count
}

func (s stage) principals() int {
	return s.count("SELECT count(*) FROM users WHERE only_agent_id = $1")
}

func remembering(fact string) fake.Reply {
	return calling("write_file", map[string]any{"path": "MEMORY.md", "content": fact})
}

// recalled has a sender start a new conversation, and returns what the model is then sent.
func (s stage) recalled(c *channel, sender, room string) string {
	s.t.Helper()
	require.Contains(s.t, c.ask(sender, room, "/new"), "new conversation")
	tagged := s.model.script()
	require.Equal(s.t, "Re "+tagged, c.ask(sender, room, tagged))
	return s.model.asked(tagged)[0].Body
}
