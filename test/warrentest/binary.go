package warrentest

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Binary returns the path of warren, built from this checkout. If the tests
// have the race detector, so does it.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	require.NoError(t, err)
	return path
}

var build = sync.OnceValues(func() (string, error) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return Build("warren-race", "-race")
	}
	return Build("warren")
})

// Root is the folder of the checkout.
func Root() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..")
}

// Build builds warren with flags for the go command, and returns its path.
func Build(name string, flags ...string) (string, error) {
	// The path is stable, so that an unchanged binary is not linked again.
	path := filepath.Join(Root(), ".tools", "test", name)
	command := exec.CommandContext(context.Background(), "go", slices.Concat([]string{"build", "-o", path}, flags, []string{"./services/cmd/warren"})...)
	command.Dir = Root()
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", name, err, output)
	}
	return path, nil
}
