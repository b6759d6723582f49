package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/test/warrentest"
)

func TestMain(m *testing.M) {
	if os.Getenv(floorVariable) != "" {
		exit(serveFloor())
	}
	m.Run()
}

// This shows that the benchmark works, with every answer and file right. It asserts no time.
func TestShortForm(t *testing.T) {
	var report strings.Builder
	o := options{
		parts: parts, subjects: subjects, short: true, turns: 8, users: 2, runners: 1,
		warren: warrentest.Binary(t), postgres: os.Getenv("WARREN_TEST_POSTGRES"), postgresPID: os.Getpid(),
	}

	require.NoError(t, run(t.Context(), o, &report))

	for _, subject := range subjects {
		require.Contains(t, report.String(), subject.name)
	}
	require.Equal(t, 2, strings.Count(report.String(), "CPU per turn among 20 files"))
	require.Contains(t, report.String(), "warm execute among 5 files")
}
