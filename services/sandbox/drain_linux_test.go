package sandbox_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/sandbox"
	service "warren/services/sandbox"
	"warren/services/sandbox/driver/drivertest"
)

// detached starts a line, and leaves it as a runner does that hands its run over.
func detached(t *testing.T, s *drivertest.Service, shell *drivertest.Shell, line string) sandbox.Command {
	t.Helper()
	ctx, detach := context.WithCancel(drivertest.Context(t))
	command := shell.Command(line)
	command.Output = func(string) { detach() }
	_, err := s.Execute(ctx, command, shell.Workspace)
	require.ErrorIs(t, err, context.Canceled)
	command.Output, command.Resume = nil, true
	return command
}

func TestStoppingLetsCommandsFinish(t *testing.T) {
	s := serve(t, func(config *service.Config) { config.Grace = time.Hour })
	busy, idle := s.Shell(t, "busy"), s.Shell(t, "idle")
	idle.Background(`echo up; sleep 999`)
	command := detached(t, s, busy, `mkfifo /tmp/hold; echo held; read -r _ </tmp/hold; echo finished`)

	s.Stop()
	for err := error(nil); err == nil; {
		_, err = s.Status(drivertest.Context(t))
	}
	for _, refused := range []*drivertest.Shell{idle, s.Shell(t, "new")} {
		_, err := refused.Try(refused.Command(`true`))
		require.ErrorIs(t, err, sandbox.ErrNotStarted)
	}
	busy.Output(`echo >/tmp/hold`)
	require.Equal(t, "held\nfinished\n", busy.Execute(command).Output)
	drivertest.Await(t, s.Stopped)
}

func TestStoppingWaitsNoLongerThanTheGrace(t *testing.T) {
	s := serve(t, func(config *service.Config) { config.Grace = 50 * time.Millisecond })
	detached(t, s, s.Shell(t, "busy"), `echo up; sleep 999`)
	s.Stop()
	drivertest.Await(t, s.Stopped)
}
