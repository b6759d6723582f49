package telemetry

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/store/storetest"
	fake "warren/test/fakeprovider"
	"warren/test/process"
	"warren/test/servers"
	"warren/test/warrentest"
)

// service is a process with --metrics-listen.
type service struct {
	*process.Process
	address, monitor string
}

func (s service) get(t *testing.T, path string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(warrentest.Context(t), http.MethodGet, "http://"+s.monitor+path, nil)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(read)
}

func (s service) metrics(t *testing.T) string {
	t.Helper()
	status, body := s.get(t, "/metrics")
	require.Equal(t, http.StatusOK, status, body)
	return body
}

// stop has the service send the spans that it still has.
func (s service) stop(t *testing.T) {
	t.Helper()
	s.Signal(syscall.SIGTERM)
	code, err := s.Wait(warrentest.Context(t))
	require.NoError(t, err)
	require.Zero(t, code)
}

// cluster outlasts the subtests, which take turns with it.
type cluster struct {
	*collector
	t                        *testing.T
	model                    *fake.Server
	env                      []string
	gateway, runner, sandbox service
	connector                service
	// started has those that have died too.
	started []service
}

func startCluster(t *testing.T) *cluster {
	c := &cluster{collector: startCollector(t), t: t, model: fake.Start(t)}
	c.env = append(warrentest.ModelEnv(c.model),
		"WARREN_SECRET_KEY="+strings.Repeat("k", 32), "WARREN_SANDBOX_KEY="+strings.Repeat("s", 32), "WARREN_ADMIN_PASSWORD="+warrentest.Password,
		"WARREN_DATABASE_URL="+storetest.PostgresURL(t), "WARREN_BLOB_URL=file://"+t.TempDir(), "WARREN_NATS_URL="+servers.NATS(t).Start().URL,
		"WARREN_LOG_LEVEL=debug", "WARREN_LOG_FORMAT=json", "OTEL_EXPORTER_OTLP_ENDPOINT=http://"+c.http, "OTEL_BSP_SCHEDULE_DELAY=50")
	c.sandbox = c.start([]string{"sandbox"}, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=http://"+c.grpc, "OTEL_EXPORTER_OTLP_PROTOCOL=grpc")
	c.startRunner()
	c.gateway = c.start([]string{"gateway", "--runners", c.runner.address})
	c.connector = c.start([]string{"connector", "--runners", c.runner.address, "--public-url", c.gateway.address})
	// Each answer waits a while for the first sandbox.
	for admin, deadline := c.admin(t), warrentest.Context(t); ; {
		status := sandboxService(admin)
		if status.GetReady() {
			return c
		}
		require.NoError(t, deadline.Err(), status.GetReason())
	}
}

func sandboxService(admin *warrentest.User) *warrenv1.SandboxServiceStatus {
	var listed warrenv1.ListSandboxServicesResponse
	admin.Must(http.MethodGet, "/system/sandboxes", nil, &listed)
	return listed.GetServices()[0]
}

// startRunner starts one at a new address, so after the first no offer reaches it.
func (c *cluster) startRunner(flags ...string) {
	c.runner = c.start(append([]string{"runner", "--learn-after=0", "--grace=10m", "--sandboxes", c.sandbox.address}, flags...))
}

func (c *cluster) start(args []string, env ...string) service {
	s := service{monitor: warrentest.FreeAddress(c.t)}
	s.Process = warrentest.Run(c.t, append(args, "--listen", warrentest.FreeAddress(c.t), "--metrics-listen", s.monitor), slices.Concat(c.env, env))
	ready, err := s.Await(warrentest.Context(c.t), `is ready at (\S+)\n`)
	require.NoError(c.t, err)
	s.address = ready[1]
	c.started = append(c.started, s)
	return s
}

func (c *cluster) admin(t *testing.T) *warrentest.User {
	return warrentest.Anonymous(t, c.gateway.address).As("admin")
}

func (c *cluster) scrape(t *testing.T) []string {
	return []string{c.gateway.metrics(t), c.runner.metrics(t), c.sandbox.metrics(t), c.connector.metrics(t)}
}
