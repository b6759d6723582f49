package sandbox_test

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/sandbox"
	service "warren/services/sandbox"
	"warren/services/sandbox/driver"
	"warren/services/sandbox/driver/drivertest"
)

// ailingDriver is a real one that, while it is failing, starts no sandbox and holds up its checks.
type ailingDriver struct {
	driver.Driver
	failing atomic.Bool
	// held gets a value when a check is held up.
	held, mended chan struct{}
}

// serveAiling runs a service that has room for two sandboxes.
func serveAiling(t *testing.T, failing bool) (*drivertest.Service, *ailingDriver) {
	t.Helper()
	d := &ailingDriver{held: make(chan struct{}, 1), mended: make(chan struct{})}
	d.failing.Store(failing)
	return serve(t, func(config *service.Config) {
		d.Driver, config.Driver = config.Driver, d
		config.MaxSandboxes, config.Grace = 2, time.Minute
	}), d
}

func (d *ailingDriver) mend() {
	d.failing.Store(false)
	close(d.mended)
}

func (d *ailingDriver) Check(ctx context.Context) error {
	if d.failing.Load() {
		d.held <- struct{}{}
		select {
		case <-d.mended:
		case <-ctx.Done():
		}
	}
	return d.Driver.Check(ctx)
}

func (d *ailingDriver) Start(ctx context.Context, spec driver.Spec) (io.ReadWriteCloser, error) {
	if d.failing.Load() {
		return nil, errors.New("the engine is busy")
	}
	return d.Driver.Start(ctx, spec)
}

// begin runs a command in the background, and returns its error to come.
func begin(shell *drivertest.Shell) <-chan error {
	done := make(chan error, 1)
	go func() {
		_, err := shell.Try(shell.Command(`true`))
		done <- err
	}()
	return done
}

// discardWaiting discards a key until the call that waits under it is refused, since nothing shows when that has arrived.
func discardWaiting(t *testing.T, s *drivertest.Service, key string, done <-chan error) {
	t.Helper()
	require.Eventually(t, func() bool {
		return s.Discard(drivertest.Context(t), key) == nil && len(done) > 0
	}, time.Minute, 10*time.Millisecond)
	require.ErrorContains(t, <-done, "the sandbox is not available")
}

// Whoever discards a key stops watching it, so nothing may start under it afterwards.
func TestADiscardReachesWhatWaitsForTheCheck(t *testing.T) {
	s, d := serveAiling(t, true)
	discardWaiting(t, s, "key", begin(s.Shell(t, "key")))

	program, started := drivertest.Script("true"), make(chan error, 1)
	go func() {
		_, err := s.Start(drivertest.Context(t), program)
		started <- err
	}()
	discardWaiting(t, s, program.Key, started)

	d.mend()
	s.Shell(t, "other").Output(`true`)
	status, err := s.Status(drivertest.Context(t))
	require.NoError(t, err)
	require.Equal(t, 1, status.Sandboxes)
}

func TestACheckLeavesLiveSandboxesAlone(t *testing.T) {
	s, d := serveAiling(t, false)
	live, late := s.Shell(t, "live"), s.Shell(t, "late")
	live.Output(`echo kept >/scratch/mark`)
	d.failing.Store(true)
	require.ErrorIs(t, drivertest.Await(t, begin(late)), sandbox.ErrNotStarted)

	// These two would overfill the pool.
	waiting := begin(late)
	drivertest.Await(t, d.held)
	discardWaiting(t, s, "later", begin(s.Shell(t, "later")))

	ctx, cancel := context.WithTimeout(drivertest.Context(t), time.Minute)
	defer cancel()
	result, err := s.Execute(ctx, live.Command(`cat /scratch/mark`), live.Workspace)
	require.NoError(t, err)
	require.Equal(t, "kept\n", result.Output)

	d.mend()
	require.NoError(t, drivertest.Await(t, waiting))
}

// A command that started then might be cut short, where one that is refused goes to another service.
func TestAStoppingServiceRefusesWhatWaitedForTheCheck(t *testing.T) {
	s, d := serveAiling(t, false)
	busy, late := s.Shell(t, "busy"), s.Shell(t, "late")
	command := detached(t, s, busy, `mkfifo /tmp/hold; echo held; read -r _ </tmp/hold; echo finished`)
	d.failing.Store(true)
	require.ErrorIs(t, drivertest.Await(t, begin(late)), sandbox.ErrNotStarted)
	waiting := begin(late)
	drivertest.Await(t, d.held)

	s.Stop()
	err := drivertest.Await(t, waiting)
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
	require.ErrorContains(t, err, "the sandbox service is not available")

	// The refusal waited for neither the check nor the service's end.
	busy.Output(`echo >/tmp/hold`)
	require.Equal(t, "held\nfinished\n", busy.Execute(command).Output)
}
