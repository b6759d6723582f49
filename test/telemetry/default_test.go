package telemetry

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	ps "github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/process"
	"warren/test/warrentest"
)

// sockets returns the addresses that a process listens on, and those that it has called.
func sockets(t *testing.T, of *process.Process) (listening, called []string) {
	t.Helper()
	open, err := (&ps.Process{Pid: int32(of.PID())}).ConnectionsWithContext(t.Context())
	require.NoError(t, err)
	accepts := map[uint32]bool{}
	for _, socket := range open {
		if socket.Status == "LISTEN" {
			accepts[socket.Laddr.Port] = true
			listening = append(listening, net.JoinHostPort(socket.Laddr.IP, strconv.Itoa(int(socket.Laddr.Port))))
		}
	}
	for _, socket := range open {
		if socket.Raddr.Port != 0 && !accepts[socket.Laddr.Port] {
			called = append(called, net.JoinHostPort(socket.Raddr.IP, strconv.Itoa(int(socket.Raddr.Port))))
		}
	}
	return listening, called
}

func TestByDefaultNothingIsServedOrSent(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a request left for %s", r.Host) }))
	t.Cleanup(proxy.Close)
	model := fake.Start(t)
	// Of OpenTelemetry's variables, only an address turns anything on.
	server := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--log-level=debug"}, Env: []string{
		"HTTP_PROXY=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL, "OTEL_TRACES_EXPORTER=otlp", "OTEL_SERVICE_NAME=warren", "OTEL_BSP_SCHEDULE_DELAY=1",
	}})
	model.Queue(fake.Say(canary))
	server.Admin().NewAgent(canary).NewConversation().Ask(canary)
	logged, err := server.Await(warrentest.Context(t), "event stream ended.*\n")
	require.NoError(t, err)
	assert.NotContains(t, logged[0], "trace_id")

	listening, called := sockets(t, server.Process)
	assert.Equal(t, []string{strings.TrimPrefix(server.URL, "http://")}, listening)
	for _, address := range called {
		assert.Contains(t, model.URL, address)
	}
	server.Stop()
}

func (c *cluster) onePort(t *testing.T) {
	address := warrentest.FreeAddress(t)
	runner := warrentest.Run(t, []string{"runner", "--listen", address, "--learn-after=0", "--sandboxes", c.sandbox.address}, c.env)
	_, err := runner.Await(warrentest.Context(t), "is ready at")
	require.NoError(t, err)
	listening, _ := sockets(t, runner)
	assert.Equal(t, []string{address}, listening)
}
