// Package servers starts the real servers that Warren stores its state in, on
// loopback, and lets a test crash them and start them again.
package servers

import (
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/test/process"
	"warren/test/warrentest"
)

// Server keeps its address and its data across restarts. It does not run until Start.
type Server struct {
	// URL is what Warren is given.
	URL     string
	Address string

	t         testing.TB
	user      *syscall.Credential
	program   string
	args, env []string
	ready     string
	crash     syscall.Signal
	running   *process.Process
}

func newServer(t testing.TB, program, ready string) (s *Server, port string) {
	s = &Server{t: t, Address: warrentest.FreeAddress(t), program: program, ready: ready, crash: syscall.SIGKILL}
	return s, strings.TrimPrefix(s.Address, "127.0.0.1:")
}

// Start waits until the server is ready, and returns it.
func (s *Server) Start() *Server {
	s.t.Helper()
	first := s.running == nil
	var err error
	s.running, err = process.StartAs(s.user, s.program, s.args, s.env)
	require.NoError(s.t, err, "`make test` installs the servers, and puts .tools/bin on PATH")
	if first {
		s.t.Cleanup(s.Crash)
	}
	_, err = s.running.Await(warrentest.Context(s.t), s.ready)
	require.NoError(s.t, err)
	return s
}

// Crash ends the server with no chance to tidy up.
func (s *Server) Crash() {
	s.running.End(s.crash)
}

// Freeze stops the server, with all its processes, until thaw is called or the test ends.
func (s *Server) Freeze() (thaw func()) {
	s.t.Helper()
	thaw, err := s.running.FreezeWithChildren(warrentest.Context(s.t))
	s.t.Cleanup(thaw)
	require.NoError(s.t, err)
	return thaw
}

// NATS returns a NATS server with these settings.
func NATS(t testing.TB, settings ...string) *Server {
	s, port := newServer(t, "nats-server", "Server is ready")
	s.URL, s.args = "nats://"+s.Address, append([]string{"--addr", "127.0.0.1", "--port", port}, settings...)
	return s
}

// Durable is the settings under which Redis may store files.
var Durable = []string{"--appendonly", "yes", "--appendfsync", "always"}

// Redis returns a Redis server with these settings.
func Redis(t testing.TB, settings ...string) *Server {
	s, port := newServer(t, "redis-server", "Ready to accept connections")
	s.URL, s.args = "redis://"+s.Address, append([]string{"--bind", "127.0.0.1", "--port", port, "--dir", t.TempDir(), "--save", ""}, settings...)
	return s
}

// S3 returns a MinIO server, whose URL names a bucket that does not exist yet.
func S3(t testing.TB) *Server {
	s, _ := newServer(t, "minio", "API: http")
	s.URL, s.args = "s3://warren:not-a-secret@files?endpoint=http://"+s.Address, []string{"server", "--address", s.Address, t.TempDir()}
	s.env = []string{"MINIO_ROOT_USER=warren", "MINIO_ROOT_PASSWORD=not-a-secret", "MINIO_BROWSER=off", "MINIO_UPDATE=off", "HOME=" + t.TempDir()}
	return s
}

// Postgres returns a PostgreSQL server with an empty database.
func Postgres(t testing.TB) *Server {
	t.Helper()
	bin := os.Getenv("WARREN_TEST_POSTGRES_BIN")
	require.NotEmpty(t, bin, "run the tests through scripts/with-postgres")
	s, port := newServer(t, filepath.Join(bin, "postgres"), "ready to accept connections")
	dir := s.unprivileged()
	initdb, err := process.StartAs(s.user, filepath.Join(bin, "initdb"), []string{"-D", dir, "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"}, nil)
	require.NoError(t, err)
	code, err := initdb.Wait(warrentest.Context(t))
	require.NoError(t, err)
	require.Zero(t, code, initdb.Output())

	// The machine never crashes here, so fsync would add nothing but time.
	s.args = []string{"-D", dir, "-h", "127.0.0.1", "-p", port, "-c", "unix_socket_directories=", "-c", "fsync=off", "-c", "max_connections=200"}
	// SIGQUIT also takes the backends down at once, and the next start has to replay the log.
	s.URL, s.crash = "postgres://postgres@"+s.Address+"/postgres?sslmode=disable", syscall.SIGQUIT
	return s
}

// PgBouncer returns a pooler in transaction mode in front of a PostgreSQL server.
func PgBouncer(t testing.TB, postgres *Server) *Server {
	t.Helper()
	s, port := newServer(t, "pgbouncer", "process up")
	config := filepath.Join(s.unprivileged(), "pgbouncer.ini")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, `[databases]
postgres = host=127.0.0.1 port=%s user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 10
max_client_conn = 200
server_login_retry = 1
log_connections = 0
log_disconnections = 0
`, strings.TrimPrefix(postgres.Address, "127.0.0.1:"), port), 0o644))
	s.URL, s.args = strings.Replace(postgres.URL, postgres.Address, s.Address, 1), []string{config}
	return s
}

// unprivileged makes a server that refuses to run as root run as nobody, and returns a folder for it.
func (s *Server) unprivileged() string {
	s.t.Helper()
	if os.Geteuid() != 0 {
		return s.t.TempDir()
	}
	nobody, err := user.Lookup("nobody")
	require.NoError(s.t, err)
	uid, err := strconv.Atoi(nobody.Uid)
	require.NoError(s.t, err)
	s.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}
	dir, err := os.MkdirTemp("/tmp", "warren-server") // The test's own folder is closed to other users.
	require.NoError(s.t, err)
	s.t.Cleanup(func() { require.NoError(s.t, os.RemoveAll(dir)) })
	require.NoError(s.t, os.Chown(dir, uid, uid))
	return dir
}
