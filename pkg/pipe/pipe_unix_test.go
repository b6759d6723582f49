//go:build unix

package pipe

import (
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASlowReaderLosesNothing(t *testing.T) {
	slow, w := io.Pipe()
	p, err := To(w)
	require.NoError(t, err)
	_, err = p.Input.WriteString("first ")
	require.NoError(t, err)
	// Part of a write is taken, so the copy stands still while the rest is printed and patience runs out.
	_, err = slow.Read(make([]byte, 1))
	require.NoError(t, err)
	_, err = p.Input.WriteString("last")
	require.NoError(t, err)
	p.interrupt()

	go func() {
		p.Finish(0)
		w.Close()
	}()

	rest, err := io.ReadAll(slow)
	require.NoError(t, err)
	require.Equal(t, "irst last", string(rest))
}

func TestAStragglerIsNotWaitedFor(t *testing.T) {
	var printed strings.Builder
	p, err := To(&printed)
	require.NoError(t, err)
	straggler, err := syscall.Dup(int(p.Input.Fd()))
	require.NoError(t, err)
	defer syscall.Close(straggler)
	_, err = p.Input.WriteString("done")
	require.NoError(t, err)

	p.Finish(0)

	require.Equal(t, "done", printed.String())
}
