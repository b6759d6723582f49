package blackbox

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/process"
	"warren/test/warrentest"
)

func requireRefusal(t *testing.T, started *process.Process, want string) {
	t.Helper()
	code, err := started.Wait(warrentest.Context(t))
	require.NoError(t, err)
	require.NotZero(t, code)
	require.Contains(t, started.Output(), want)
	require.Equal(t, 1, strings.Count(started.Output(), "\n"), started.Output())
}

func TestBadConfigurationNamesItsFlag(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{
		"--listen=nowhere", "--public-url=warren.example", "--admin-password=short", "--database-url=mysql://x", "--blob-url=ftp://x",
		"--secret-key=short", "--model=nobody:x", "--model=anthropic:claude", "--max-runs=0", "--lease=1ms", "--data=" + os.DevNull,
		"--public-url=https://warren.example/path", "--public-url=https://me@warren.example", "--sandbox-images=node:22",
		"--sandbox=docker", "--sandbox=kubernetes",
	} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			name, _, _ := strings.Cut(flag, "=")
			requireRefusal(t, warrentest.Run(t, []string{"serve", "--listen=127.0.0.1:0", "--data", t.TempDir(), flag}, nil), name+":")
		})
	}
}

func TestNothingGivenMeansTheDefault(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	shell := operator{t, []string{"HOME=" + home, "WARREN_DATA=", "WARREN_LOG_LEVEL=", "WARREN_DATABASE_CONNECTIONS="}}
	shell.refused(filepath.Join(home, ".warren")+" has no Warren database", "backup", "-")
	require.Contains(t, shell.must(), "Usage: warren <command>")
}

func TestSandboxesNeverGetTheSecretKey(t *testing.T) {
	t.Parallel()
	key := strings.Repeat("k", 32)
	requireRefusal(t, warrentest.Run(t, []string{
		"runner", "--database-url=postgres://127.0.0.1:1/", "--blob-url=file://" + t.TempDir(), "--nats-url=nats://127.0.0.1:1",
		"--sandboxes=127.0.0.1:1", "--secret-key", key, "--sandbox-key", key,
	}, nil), "--sandbox-key: must differ")
}

func TestSecretKeyIsKeptAndNeverReplaced(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, _ *fake.Server) {
		admin := server.Admin()
		admin.NewAgent("")
		require.NoError(t, filepath.WalkDir(server.Data, func(path string, entry fs.DirEntry, err error) error {
			require.NoError(t, err)
			info, err := entry.Info()
			require.True(t, path == server.Data || info.Mode().Perm()&0o077 == 0, "others can read %s", path)
			return err
		}))
		server.Stop()
		file := filepath.Join(server.Data, "secret.key")
		key, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NoError(t, os.Remove(file))

		requireRefusal(t, server.Launch(), "secret.key is missing")
		requireRefusal(t, server.Launch("--secret-key", strings.Repeat("x", 32)), "not the key that the database was written with")
		require.NoFileExists(t, file)

		server.Options.Env = []string{"WARREN_SECRET_KEY=" + string(key)}
		server.Restart()
		admin.Must(http.MethodGet, "/me", nil, nil)
	})
}

func TestProbesAndConsoleNeedNoToken(t *testing.T) {
	t.Parallel()
	server := warrentest.Start(t, warrentest.Options{})
	for path, want := range map[string]int{"/healthz": 200, "/readyz": 200, "/": 200, "/agents/any": 200, "/assets/missing.js": 404} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+path, nil)
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, want, response.StatusCode, path)
	}
}
