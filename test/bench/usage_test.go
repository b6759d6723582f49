package main

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The shell is the witness: it says what its child, which has exited, spent. No speed is asserted.
func TestCPUTimeKeepsWhatAnExitedChildSpent(t *testing.T) {
	var shell group
	seconds, err := shell.start(t.Context(), `\n0m(\S+)s`, "bash", []string{"-c", "(for ((i = 0; i < 50000; i++)); do :; done); times; kill -STOP $$"}, nil)
	require.NoError(t, err)
	defer shell[0].Kill()
	reported, err := strconv.ParseFloat(seconds, 64)
	require.NoError(t, err)

	counted, err := cpuTime(shell.pids()...)

	require.NoError(t, err)
	require.GreaterOrEqual(t, counted+tick, time.Duration(reported*float64(time.Second)))
}
