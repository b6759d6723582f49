package channels

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
)

var socketScenarios = []scenario{
	{name: "a socket that breaks is opened again, and HTTP is no way in", only: "socket", run: func(t *testing.T, c trial) {
		c.posts().hangUp()
		c.posts().awaitSockets(1, 2)
		c.quietIn(c.alone(""))
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.url, nil)
		require.NoError(t, err)
		c.answered(http.StatusNotFound, request)
	}},
	{name: "a socket is opened again when the vendor asks", only: "socket", needs: []feature{goodbyes}, run: func(_ *testing.T, c trial) {
		c.posts().push("goodbye", c.vendor.(socketVendor).goodbye())
		c.posts().awaitSockets(1, 2)
		c.quietIn(c.alone(""))
	}},
	{name: "wrong credentials are shown, and saving the right ones connects", only: "socket", run: func(t *testing.T, c trial) {
		for _, name := range c.secrets() {
			c.config.Settings[name] += "x"
		}
		c.save(false)
		status := c.status(func(status *warrenv1.ChannelStatus) bool { return status.GetState() == "disconnected" })
		c.discreet(status.GetConnectionProblem())
		require.Nil(t, status.GetConnectedAt())
		c.posts().awaitSockets(0, 1)
		c.discreet(c.test().GetTestProblem())

		c.config.Settings = c.settings()
		c.resave()
		c.quietIn(c.alone(""))
	}},
	{name: "a socket is closed when its channel stops or is deleted", only: "socket", run: func(_ *testing.T, c trial) {
		c.agent.Must(http.MethodDelete, c.agent.Path(""), nil, nil)
		c.posts().awaitSockets(0, 1)
		c.agent.Must(http.MethodPost, "/bin/"+c.agent.ID+"/restore", nil, nil)
		c.posts().awaitSockets(1, 2)
		c.agent.Must(http.MethodDelete, c.path(), nil, nil)
		c.posts().awaitSockets(0, 2)
	}},
}
