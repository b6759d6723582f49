package channels

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

var lessonScenes = map[string]func(*testing.T, stage){
	"a guest's message marks its conversation, where a skill can't be learned": func(t *testing.T, s stage) {
		c, learn := s.forGuests(), calling("write_file", map[string]any{"path": "skills/a/SKILL.md", "content": "Do it."})
		c.link(s.olga, "o")
		require.NotContains(t, c.ask("o", "ops", s.model.script(learn)), "not saved")
		c.ask("g", "dev", s.model.script())
		for _, from := range [][2]string{{"g", ""}, {"o", "dev"}} {
			require.Contains(t, c.ask(from[0], from[1], s.model.script(learn)), "nobody in this chat", from)
		}
		require.Equal(t, 1, s.count("SELECT count(*) FROM lessons JOIN trees ON trees.id = tree_id WHERE agent_id = $1"))
	},
	"a room has no reviewer, so what the gate holds is rejected": func(t *testing.T, s stage) {
		s.agent.Put("checks/typo.yaml", "mesage: Hello")
		s.agent.Publish()
		c := s.channel(&warrenv1.ChannelConfig{})
		c.link(s.olga, "o")
		require.Contains(t, c.ask("o", "ops", s.model.script(calling("write_file", map[string]any{"path": "skills/a/SKILL.md", "content": "Do it."}))), "tested")
		require.Eventually(t, func() bool {
			return s.count("SELECT count(*) FROM lessons JOIN trees ON trees.id = tree_id WHERE agent_id = $1 AND state = 'rejected'") == 1
		}, warrentest.Patience, 20*time.Millisecond)
		require.Zero(t, s.count("SELECT count(*) FROM notices WHERE agent_id = $1"))
	},
}
