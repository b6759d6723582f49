// Package warrentest gives a test a real Warren process, and users who call it
// over HTTP. Its methods fail the test rather than return errors.
package warrentest

import (
	"context"
	"database/sql"
	"net/http"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	"warren/pkg/store"
	"warren/pkg/store/storetest"
	"warren/test/fakeprovider"
	"warren/test/process"
)

// Password is that of every user that this package creates.
const Password = "correct horse battery"

// Patience is how long anything may take before the test fails. It is a
// deadline for a hung test, never a measure of speed.
var Patience = 2 * time.Minute

// Options say how to start a server.
type Options struct {
	// Args follow those of `warren serve`, and Env is its whole environment.
	Args, Env []string
	// Model, if set, becomes the default model, named "fake".
	Model *fakeprovider.Server
	// NoAdmin leaves out --admin-password.
	NoAdmin bool
}

// Server is `warren serve`, with state that outlives a restart.
type Server struct {
	// URL stays the same across restarts.
	URL     string
	Data    string
	Options Options
	*process.Process

	t testing.TB
}

// Each runs a test on both databases, in parallel with other tests. Each
// server has a fake provider of its own.
func Each(t *testing.T, test func(*testing.T, *Server, *fakeprovider.Server)) {
	t.Helper()
	t.Parallel()
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			options := Options{Model: fakeprovider.Start(t), Args: []string{"--lease=2s"}}
			if engine == "postgres" {
				options.Args = append(options.Args, "--database-url", storetest.PostgresURL(t))
			}
			test(t, Start(t, options), options.Model)
		})
	}
}

// Start runs a server until the test ends.
func Start(t testing.TB, options Options) *Server {
	t.Helper()
	s := &Server{URL: "http://" + FreeAddress(t), Data: t.TempDir(), Options: options, t: t}
	s.Restart()
	return s
}

// Restart starts the server again, after it has been stopped or killed.
func (s *Server) Restart() {
	s.t.Helper()
	s.Process = s.Launch()
	_, err := s.Await(Context(s.t), "Warren is ready.*\n")
	require.NoError(s.t, err)
}

// Replica starts another process on the same state, which must be in PostgreSQL, and returns its URL. They share no bus.
func (s *Server) Replica() string {
	s.t.Helper()
	address := FreeAddress(s.t)
	_, err := s.Launch("--listen", address).Await(Context(s.t), "Warren is ready.*\n")
	require.NoError(s.t, err)
	return "http://" + address
}

// Database opens the server's database, for what no call shows or brings about.
func (s *Server) Database() *sql.DB {
	s.t.Helper()
	driver, name := "sqlite", "file:"+filepath.Join(s.Data, "warren.db")+"?_busy_timeout=10000"
	if i := slices.Index(s.Options.Args, "--database-url"); i >= 0 {
		driver, name = "pgx", s.Options.Args[i+1]
	}
	database, err := sql.Open(driver, name)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { database.Close() })
	return database
}

// Store is [Server.Database] for one of Warren's own queries.
func (s *Server) Store() *store.Store {
	s.t.Helper()
	attach := func() (*store.Store, error) { return store.AttachSQLite(filepath.Join(s.Data, "warren.db")) }
	if i := slices.Index(s.Options.Args, "--database-url"); i >= 0 {
		attach = func() (*store.Store, error) {
			return store.Postgres{URL: s.Options.Args[i+1], Connections: 1}.Attach(s.t.Context())
		}
	}
	attached, err := attach()
	require.NoError(s.t, err)
	s.t.Cleanup(func() { attached.Close() })
	return attached
}

// Launch starts a process on the server's state, without waiting for it to be ready.
func (s *Server) Launch(extra ...string) *process.Process {
	s.t.Helper()
	args, env := []string{"serve", "--listen", s.URL[len("http://"):], "--data", s.Data}, s.Options.Env
	if !s.Options.NoAdmin {
		args = append(args, "--admin-password", Password)
	}
	if s.Options.Model != nil {
		env = slices.Concat(env, ModelEnv(s.Options.Model))
	}
	return Run(s.t, slices.Concat(args, s.Options.Args, extra), env)
}

// ModelEnv makes a fake provider the default model.
func ModelEnv(fake *fakeprovider.Server) []string {
	return []string{"WARREN_MODEL=openai:fake", "OPENAI_BASE_URL=" + fake.URL, "OPENAI_API_KEY=key-from-the-environment"}
}

// Run starts warren with any arguments, and kills it when the test ends.
func Run(t testing.TB, args, env []string) *process.Process {
	t.Helper()
	return RunBinary(t, Binary(t), args, env)
}

// RunBinary is Run for a build of one's own.
func RunBinary(t testing.TB, binary string, args, env []string) *process.Process {
	t.Helper()
	running, err := process.Start(binary, args, env)
	require.NoError(t, err)
	t.Cleanup(func() {
		running.Kill()
		require.NotContains(t, running.Output(), "DATA RACE")
		require.NotContains(t, running.Output(), "panic")
		if t.Failed() {
			output := running.Output()
			t.Logf("warren %s ended with:\n%s", args[0], output[max(0, len(output)-3000):])
		}
	})
	return running
}

// Stop asks the server to stop, and waits for a clean exit.
func (s *Server) Stop() {
	s.t.Helper()
	s.Signal(syscall.SIGTERM)
	code, err := s.Wait(Context(s.t))
	require.NoError(s.t, err)
	require.Zero(s.t, code)
}

// Anonymous returns a caller with no token.
func (s *Server) Anonymous() *User {
	return Anonymous(s.t, s.URL)
}

// Anonymous returns a caller of any gateway, with no token.
func Anonymous(t testing.TB, url string) *User {
	// A pooled connection would outlive a server that the test kills.
	return &User{Client: client.Client{URL: url, HTTP: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}}, t: t}
}

// Admin signs in as the first admin.
func (s *Server) Admin() *User {
	s.t.Helper()
	return s.Anonymous().As("admin")
}

// Member adds a user and signs in as them.
func (s *Server) Member(name string) *User {
	s.t.Helper()
	s.Admin().Must(http.MethodPost, "/users", &warrenv1.CreateUserRequest{Username: name, Password: Password}, nil)
	return s.Anonymous().As(name)
}

// Context ends with the test, or when patience runs out.
func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	t.Cleanup(cancel)
	return ctx
}

// Await waits for a channel to give a value or be closed.
func Await[T any](t testing.TB, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-Context(t).Done():
		require.FailNow(t, "gave up waiting for "+what)
	}
	return value
}
