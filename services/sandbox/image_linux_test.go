package sandbox_test

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/sandbox"
	service "warren/services/sandbox"
	"warren/services/sandbox/driver"
)

// defaultOnly is an engine that can pull no other image.
type defaultOnly struct {
	driver.Driver
	started atomic.Int32
}

func (d *defaultOnly) Start(ctx context.Context, spec driver.Spec) (io.ReadWriteCloser, error) {
	if spec.Image != "" {
		return nil, errors.New("no such image")
	}
	d.started.Add(1)
	return d.Driver.Start(ctx, spec)
}

func TestABrokenImageHoldsUpNoOther(t *testing.T) {
	engine := new(defaultOnly)
	s := serve(t, func(config *service.Config) {
		engine.Driver, config.Driver, config.Images = config.Driver, engine, []string{"default", "misspelt"}
	})
	shell := s.Shell(t, "chooser")
	command := shell.Command(`true`)
	command.Image = "misspelt"

	_, err := shell.Try(command)
	s.Shell(t, "other").Output(`true`)

	require.EqualValues(t, 2, engine.started.Load(), "the other agent waited for a second trial, during which the service is not ready")
	require.ErrorIs(t, err, sandbox.ErrNotStarted)
	require.ErrorContains(t, err, "the sandbox image that this agent asks for")
}
