package blackbox

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/sandbox"
	"warren/pkg/secret"
	"warren/pkg/store/storetest"
	sandboxservice "warren/services/sandbox"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/bubblewrap"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

func sandboxOf(user *warrentest.User) *warrenv1.SandboxStatus {
	var listed warrenv1.ListToolsResponse
	user.Must(http.MethodGet, "/tools", nil, &listed)
	return listed.GetSandbox()
}

func realSandboxes(t *testing.T) driver.Driver {
	return bubblewrap.New(bubblewrap.Config{Keeper: warrentest.Binary(t)})
}

// withSandboxService starts a cluster whose sandbox service is in this process, so that a test can wrap its driver.
func withSandboxService(t *testing.T, model *fake.Server, config sandboxservice.Config, options ...grpc.ServerOption) (admin *warrentest.User) {
	sandboxKey, runner := secret.Generate(), warrentest.FreeAddress(t)
	key, err := secret.Parse(sandboxKey)
	require.NoError(t, err)
	config.MaxSandboxes, config.Key, config.Log = 8, key, slog.New(slog.DiscardHandler)
	config.Limits = sandbox.Limits{CPUs: 2, CPUTime: warrentest.Patience, Memory: 1 << 30, Processes: 256, Disk: 64 << 20, Idle: 10 * warrentest.Patience}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	served := make(chan error, 1)
	go func() { served <- sandboxservice.Serve(t.Context(), config, listener, options...) }()
	t.Cleanup(func() { assert.NoError(t, <-served) })

	env := append(warrentest.ModelEnv(model), "WARREN_SECRET_KEY="+strings.Repeat("k", 32), "WARREN_DATABASE_URL="+storetest.PostgresURL(t),
		"WARREN_BLOB_URL=file://"+t.TempDir(), "WARREN_NATS_URL="+servers.NATS(t).Start().URL)
	_, err = warrentest.Run(t, []string{"runner", "--listen", runner, "--sandboxes", listener.Addr().String(), "--sandbox-key", sandboxKey}, env).Await(warrentest.Context(t), "is ready")
	require.NoError(t, err)
	ready, err := warrentest.Run(t, []string{"gateway", "--listen=127.0.0.1:0", "--runners", runner, "--admin-password", warrentest.Password}, env).Await(warrentest.Context(t), `is ready at (\S+)\n`)
	require.NoError(t, err)
	return warrentest.Anonymous(t, ready[1]).As("admin")
}

// pulling is an engine that has its image once pulled is closed.
type pulling struct {
	driver.Driver
	pulled chan struct{}
}

func (d pulling) Check(ctx context.Context) error {
	select {
	case <-d.pulled:
		return d.Driver.Check(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func TestCommandsAndProgramsWaitForTheFirstSandbox(t *testing.T) {
	t.Parallel()
	for name, use := range map[string]func(*testing.T, *warrentest.Agent, *fake.Server){
		"command": func(t *testing.T, agent *warrentest.Agent, model *fake.Server) {
			require.Equal(t, []string{"Exit code: 0\nran"}, results(agent.NewConversation(), model, execute("printf ran")))
		},
		"program": func(t *testing.T, agent *warrentest.Agent, _ *fake.Server) {
			require.Empty(t, newProgram("python3", "-c", obedient).addTo(agent).GetProblem())
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model, engine := fake.Start(t), pulling{realSandboxes(t), make(chan struct{})}
			// Commands and programs are the only streams, so the pull lasts until one has arrived.
			arrived := sync.OnceFunc(func() { close(engine.pulled) })
			admin := withSandboxService(t, model, sandboxservice.Config{Driver: engine},
				grpc.ChainStreamInterceptor(func(service any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
					arrived()
					return handle(service, stream)
				}))
			require.True(t, sandboxOf(admin).GetStarting())

			use(t, admin.NewAgentIn("bypass"), model)

			awaitThat(t, "the sandbox is ready", func() bool { return sandboxOf(admin).GetReady() })
		})
	}
}
