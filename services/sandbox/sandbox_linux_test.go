package sandbox_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warren/pkg/fault"
	"warren/pkg/sandbox"
	"warren/pkg/secret"
	service "warren/services/sandbox"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/bubblewrap"
	"warren/services/sandbox/driver/drivertest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func serve(t *testing.T, adjust func(*service.Config)) *drivertest.Service {
	t.Helper()
	t.Parallel()
	return drivertest.Serve(t, bubblewrap.New(bubblewrap.Config{Keeper: drivertest.Keeper(t)}), adjust)
}

func TestIdleSandboxesAreReaped(t *testing.T) {
	s := serve(t, func(config *service.Config) { config.Limits.Idle = 50 * time.Millisecond })
	drivertest.Await(t, s.Destroyed) // The trial.
	shell := s.Shell(t, "key")
	shell.Output(`touch /scratch/a; sleep 0.3; echo kept >file`)
	drivertest.Await(t, s.Destroyed)
	require.Equal(t, "kept", shell.Output(`! test -e /scratch/a && cat file`))
}

func TestTheIdlestSandboxMakesRoom(t *testing.T) {
	s := serve(t, func(config *service.Config) { config.MaxSandboxes = 2 })
	a, b, c := s.Shell(t, "a"), s.Shell(t, "b"), s.Shell(t, "c")
	b.Output(`touch /scratch/mark`)
	a.Output(`touch /scratch/mark`)
	c.Output(`true`)
	a.Output(`test -e /scratch/mark`)
	b.Output(`! test -e /scratch/mark`)

	for _, busy := range []*drivertest.Shell{a, b} {
		ctx, detach := context.WithCancel(drivertest.Context(t))
		command := busy.Command(`echo up; sleep 999`)
		command.Output = func(string) { detach() }
		_, err := s.Execute(ctx, command, busy.Workspace)
		require.ErrorIs(t, err, context.Canceled)
	}
	_, err := c.Try(c.Command(`true`))
	require.True(t, fault.Is(err, fault.Busy), err)
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
}

func TestASandboxWithAJobMakesRoomLast(t *testing.T) {
	s := serve(t, func(config *service.Config) { config.MaxSandboxes = 2 })
	working := s.Shell(t, "working")
	job := working.Background(`echo up; sleep 999`)
	s.Shell(t, "idle").Output(`true`)
	s.Shell(t, "new").Output(`true`)
	require.True(t, working.Job(job, false).Running)

	s.Shell(t, "new").Background(`echo up; sleep 999`)
	s.Shell(t, "newer").Output(`true`)
}

func TestAJobCanBeKilledAfterItsOutcomeIsForgotten(t *testing.T) {
	shell := serve(t, func(*service.Config) {}).Shell(t, "key")
	command := shell.Command(`echo up; sleep 999`)
	command.Background = true
	job := shell.Execute(command).Job
	command.Resume = true
	for {
		shell.Output(`true`)
		if _, err := shell.Try(command); err != nil {
			require.ErrorIs(t, err, sandbox.ErrLost)
			break
		}
	}
	shell.Kill(command)
	require.Equal(t, sandbox.EndedKilled, shell.Job(job, false).Ended)
}

func TestCommandsInOneSandboxAreLimited(t *testing.T) {
	shell := serve(t, func(*service.Config) {}).Shell(t, "key")
	var err error
	for range sandbox.MaxCommands + 1 {
		require.NoError(t, err)
		command := shell.Command(`echo up; sleep 999`)
		command.Background = true
		_, err = shell.Try(command)
	}
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
	require.ErrorContains(t, err, "stop a background one")
}

func TestEndlessOutputEndsTheCommand(t *testing.T) {
	shell := serve(t, func(config *service.Config) { config.Limits.CPUTime = time.Hour }).Shell(t, "key")
	require.Equal(t, sandbox.EndedOutput, shell.Run(`yes`).Ended)
}

func TestADriverThatCannotWork(t *testing.T) {
	s := serve(t, func(config *service.Config) {
		config.Driver = driver.Absent("broken", driver.Problem{Reason: "it is broken", Fix: "mend it"})
	})
	shell := s.Shell(t, "key")
	_, err := shell.Try(shell.Command(`true`))
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
	require.ErrorContains(t, err, "an admin can see why")
	require.NotContains(t, err.Error(), "it is broken")
	status, err := s.Status(drivertest.Context(t))
	require.NoError(t, err)
	require.Equal(t, sandbox.Status{Driver: "broken", Reason: "it is broken", Fix: "mend it", Limits: drivertest.Limits, MaxSandboxes: 8}, status)
	require.NoError(t, s.Discard(drivertest.Context(t), "key"))
}

func TestAnotherKeyIsRefused(t *testing.T) {
	s := serve(t, func(config *service.Config) {
		var err error
		config.Key, err = secret.Parse(secret.Generate())
		require.NoError(t, err)
	})
	shell := s.Shell(t, "key")
	_, err := shell.Try(shell.Command(`true`))
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
	require.ErrorContains(t, err, "--sandbox-key")
}
