package blackbox

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func TestAKeyStartsOneConversationForEachUserAndAgent(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, _ *fake.Server) {
		start := func(agent *warrentest.Agent, key string) string {
			var started warrenv1.Conversation
			agent.Must(http.MethodPost, agent.Path("/conversations"), nil, &started, "Idempotency-Key", key)
			return started.GetId()
		}
		agent := server.Admin().NewAgent("")
		first := start(agent, "a")
		require.Equal(t, first, start(agent, "a"))
		keyless := start(agent, "")
		require.NotEqual(t, keyless, start(agent, ""))
		require.NotContains(t, []string{start(agent, "b"), start(agent.NewAgent(""), "a"), start(agent.Share(server.Member("ada"), "run"), "a")}, first)
		agent.Refused(http.StatusConflict, http.MethodPost, agent.Path("/conversations"), `{"temporary":true}`, "Idempotency-Key", "a")
		agent.Refused(http.StatusBadRequest, http.MethodPost, agent.Path("/conversations"), `{}`, "Idempotency-Key", strings.Repeat("a", 256))
	})
}
