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

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/sandbox"
	"warren/pkg/secret"
	"warren/pkg/store/storetest"
	sandboxservice "warren/services/sandbox"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/bubblewrap"
	fake "warren/test/fakeprovider"
	"warren/test/process"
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
func withSandboxService(
	t *testing.T, model *fake.Server, config sandboxservice.Config, options ...grpc.ServerOption,
) (admin *warrentest.User, runner *process.Process) {
	sandboxKey, address := secret.Generate(), warrentest.FreeAddress(t)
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
	runner = warrentest.Run(t, []string{"runner", "--listen", address, "--sandboxes", listener.Addr().String(), "--sandbox-key", sandboxKey}, env)
	_, err = runner.Await(warrentest.Context(t), "is ready")
	require.NoError(t, err)
	ready, err := warrentest.Run(t, []string{"gateway", "--listen=127.0.0.1:0", "--runners", address, "--admin-password", warrentest.Password}, env).Await(warrentest.Context(t), `is ready at (\S+)\n`)
	require.NoError(t, err)
	admin = warrentest.Anonymous(t, ready[1]).As("admin")
	awaitThat(t, "the sandbox service has answered", func() bool { return sandboxOf(admin).GetDriver() != "" })
	return admin, runner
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

// pullingUntil starts a cluster that has no sandbox before the service has had a call of a method.
func pullingUntil(t *testing.T, model *fake.Server, method string) (admin *warrentest.User, runner *process.Process) {
	engine := pulling{realSandboxes(t), make(chan struct{})}
	arrived := sync.OnceFunc(func() { close(engine.pulled) })
	admin, runner = withSandboxService(t, model, sandboxservice.Config{Driver: engine},
		grpc.ChainStreamInterceptor(func(service any, stream grpc.ServerStream, call *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
			if call.FullMethod == method {
				arrived()
			}
			return handle(service, stream)
		}))
	require.True(t, sandboxOf(admin).GetStarting())
	return admin, runner
}

func TestAProgramWaitsForTheFirstSandbox(t *testing.T) {
	t.Parallel()
	admin, _ := pullingUntil(t, fake.Start(t), sandboxv1.SandboxService_RunProgram_FullMethodName)
	require.Empty(t, newProgram("python3", "-c", obedient).addTo(admin.NewAgentIn("bypass")).GetProblem())
}

func TestCommandsAndChecksWaitForTheFirstSandbox(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	model.Respond(func(request fake.Request) fake.Reply {
		return warrentest.InSteps(request, execute("printf ran"), fake.Say("Done."))
	})
	admin, runner := pullingUntil(t, model, sandboxv1.SandboxService_Execute_FullMethodName)

	impatient := newProgram("python3", "-c", obedient)
	impatient.InitializationTimeout = 1
	require.Contains(t, impatient.addTo(admin.NewAgentIn("bypass")).GetProblem(), "its sandbox did not start in time")

	agent := admin.NewAgentIn("bypass")
	agent.Put("checks/a.yaml", "message: Go\nexpect:\n  - never_says: Sorry\n")
	trial := agent.StartTrial(nil)
	_, err := runner.Await(warrentest.Context(t), "the run waits.*the sandbox service")
	require.NoError(t, err)

	conversation := agent.NewConversation()
	require.Equal(t, "Exit code: 0\nran", conversation.Completed(conversation.Send("Go")).Results[0].GetText())
	require.EqualValues(t, 1, admin.TrialEnded(trial.GetId()).GetCounts().GetPassed())
	awaitThat(t, "the sandbox is ready", func() bool { return sandboxOf(admin).GetReady() })
}
