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
	mended  chan struct{}
}

func serveAiling(t *testing.T, failing bool) (*drivertest.Service, *ailingDriver) {
	t.Helper()
	d := &ailingDriver{mended: make(chan struct{})}
	d.failing.Store(failing)
	return serve(t, func(config *service.Config) { d.Driver, config.Driver = config.Driver, d }), d
}

func (d *ailingDriver) mend() {
	d.failing.Store(false)
	close(d.mended)
}

func (d *ailingDriver) Check(ctx context.Context) error {
	if d.failing.Load() {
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

// Whoever discards a key stops watching it, so nothing may start under it afterwards.
func TestADiscardReachesWhatWaitsForTheCheck(t *testing.T) {
	s, d := serveAiling(t, true)
	shell, program := s.Shell(t, "key"), drivertest.Script("true")
	refused := make(chan error, 2)
	go func() {
		_, err := shell.Try(shell.Command(`true`))
		refused <- err
	}()
	go func() {
		_, err := s.Start(drivertest.Context(t), program)
		refused <- err
	}()

	require.Eventually(t, func() bool {
		err := errors.Join(s.Discard(drivertest.Context(t), "key"), s.Discard(drivertest.Context(t), program.Key))
		return err == nil && len(refused) == cap(refused)
	}, time.Minute, 10*time.Millisecond)
	require.ErrorContains(t, <-refused, "the sandbox is not available")
	require.ErrorContains(t, <-refused, "the sandbox is not available")

	d.mend()
	s.Shell(t, "other").Output(`true`)
	status, err := s.Status(drivertest.Context(t))
	require.NoError(t, err)
	require.Equal(t, 1, status.Sandboxes)
}

func TestALiveSandboxDoesNotWaitForAnotherCheck(t *testing.T) {
	s, d := serveAiling(t, false)
	live, late := s.Shell(t, "live"), s.Shell(t, "late")
	live.Output(`echo kept >/scratch/mark`)

	d.failing.Store(true)
	_, err := late.Try(late.Command(`true`))
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
	ctx, cancel := context.WithTimeout(drivertest.Context(t), time.Minute)
	defer cancel()
	result, err := s.Execute(ctx, live.Command(`cat /scratch/mark`), live.Workspace)
	require.NoError(t, err)
	require.Equal(t, "kept\n", result.Output)

	d.mend()
	late.Output(`true`)
}
