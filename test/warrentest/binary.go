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
	_, thisFile, _, _ := runtime.Caller(0)
	root := filepath.Join(filepath.Dir(thisFile), "..", "..")
	// The path is stable, so that an unchanged binary is not linked again.
	path, args := filepath.Join(root, ".tools", "test", "warren"), []string{"build"}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		path, args = path+"-race", append(args, "-race")
	}
	command := exec.CommandContext(context.Background(), "go", append(args, "-o", path, "./services/cmd/warren")...)
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build warren: %w\n%s", err, output)
	}
	return path, nil
})
