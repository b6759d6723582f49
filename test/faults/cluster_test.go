//go:build faults

package faults

import (
	"flag"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"warren/test/process"
	"warren/test/servers"
	"warren/test/warrentest"
)

var seed = flag.Uint64("seed", 1, "seeds the load and the random faults")

var buildWithTools = sync.OnceValues(func() (string, error) { return warrentest.Build("warren-faults", "-tags", "faults") })

type options struct {
	binary    string
	runners   int
	pgbouncer bool
	// lease is zero for Warren's default.
	lease time.Duration
	env   []string
}

// cluster is two gateways and some runners, with their stores, their model and an outside world.
type cluster struct {
	t *testing.T
	options
	postgres, nats, redis, s3 *servers.Server
	gateways, runners         []*service
	world                     *world
	ledger                    *ledger
	// db goes straight to PostgreSQL, to see what the API does not show.
	db    *pgxpool.Pool
	admin *warrentest.User
}

// service is a gateway or a runner, across its restarts.
type service struct {
	*process.Process
	c         *cluster
	address   string
	args, env []string
	// id is the runner's, for this boot, and boots holds every process that it has had.
	id    string
	boots []*process.Process
}

// startCluster starts the services before their stores, which they have to wait for.
func startCluster(t *testing.T, o options) *cluster {
	t.Helper()
	c := newCluster(t, o)
	all := slices.Concat(c.gateways, c.runners)
	for _, s := range all {
		s.launch()
		s.await("waiting to start")
	}
	for _, store := range []*servers.Server{c.postgres, c.s3, c.nats, c.redis} {
		store.Start()
	}
	for _, s := range all {
		s.ready()
		s.await("the bus is up")
	}
	c.admin = warrentest.Anonymous(t, c.gateways[0].url()).As("admin")
	return c
}

func newCluster(t *testing.T, o options) *cluster {
	t.Helper()
	var err error
	if o.binary == "" {
		o.binary, err = buildWithTools()
		require.NoError(t, err)
	}
	c := &cluster{
		t: t, options: o, world: newWorld(t), ledger: &ledger{runs: map[string]job{}, seen: map[string]int32{}},
		postgres: servers.Postgres(t), nats: servers.NATS(t), redis: servers.Redis(t), s3: servers.S3(t),
	}
	c.db, err = pgxpool.New(t.Context(), c.postgres.URL)
	require.NoError(t, err)
	t.Cleanup(c.db.Close)
	databaseURL := c.postgres.URL
	if o.pgbouncer {
		databaseURL = servers.PgBouncer(t, c.postgres).Start().URL
	}
	env := append(warrentest.ModelEnv(c.world.model),
		"WARREN_DATABASE_URL="+databaseURL, "WARREN_BLOB_URL="+c.s3.URL, "WARREN_NATS_URL="+c.nats.URL, "WARREN_REDIS_URL="+c.redis.URL,
		"WARREN_SECRET_KEY="+strings.Repeat("k", 32), "WARREN_ADMIN_PASSWORD="+warrentest.Password, "COUNTING_SERVER="+c.world.counting.URL)
	env = append(env, "WARREN_LEARN_AFTER=0") // Its model answers only the jobs that it is sent.
	env = append(env, o.env...)
	if o.lease > 0 {
		env = append(env, "WARREN_LEASE="+o.lease.String())
	}
	newService := func(args ...string) *service {
		address := warrentest.FreeAddress(t)
		return &service{c: c, address: address, args: append(args, "--listen", address), env: env}
	}
	var addresses []string
	for range o.runners {
		c.runners = append(c.runners, newService("runner"))
		addresses = append(addresses, c.runners[len(addresses)].address)
	}
	for range 2 {
		c.gateways = append(c.gateways, newService("gateway", "--runners", strings.Join(addresses, ",")))
	}
	return c
}

func (s *service) url() string { return "http://" + s.address }

func (s *service) launch() {
	s.Process = warrentest.RunBinary(s.c.t, s.c.binary, s.args, s.env)
	s.boots = append(s.boots, s.Process)
}

func (s *service) await(pattern string) []string {
	s.c.t.Helper()
	match, err := s.Await(warrentest.Context(s.c.t), pattern)
	require.NoError(s.c.t, err)
	return match
}

func (s *service) freeze() {
	s.c.t.Helper()
	require.NoError(s.c.t, s.Freeze(warrentest.Context(s.c.t)))
}

func (s *service) ready() {
	s.c.t.Helper()
	s.id = s.await(`(\S+) is ready at`)[1]
}

func (s *service) start() {
	s.c.t.Helper()
	s.launch()
	s.ready()
}

// stop asks nicely, and requires a clean exit.
func (s *service) stop() {
	s.c.t.Helper()
	s.Signal(syscall.SIGTERM)
	s.exited()
}

func (s *service) exited() {
	s.c.t.Helper()
	code, err := s.Wait(warrentest.Context(s.c.t))
	require.NoError(s.c.t, err)
	require.Zero(s.c.t, code, s.Output())
}

// takeovers counts the times that any runner has taken runs from another.
func (c *cluster) takeovers() (count int) {
	for _, runner := range c.runners {
		for _, boot := range runner.boots {
			count += strings.Count(boot.Output(), "took over")
		}
	}
	return count
}

// value reads one value from the database.
func value[T any](t *testing.T, c *cluster, query string, args ...any) (found T) {
	t.Helper()
	require.NoError(t, c.db.QueryRow(warrentest.Context(t), query, args...).Scan(&found))
	return found
}

// eventually waits for a query, which may fail meanwhile, to be true.
func (c *cluster) eventually(t *testing.T, query string, args ...any) {
	t.Helper()
	require.Eventually(t, func() (holds bool) {
		return c.db.QueryRow(t.Context(), query, args...).Scan(&holds) == nil && holds
	}, warrentest.Patience, 20*time.Millisecond, query)
}

// holder returns the runner that drives a run.
func (c *cluster) holder(t *testing.T, runID string) *service {
	t.Helper()
	id := value[string](t, c, "SELECT runner_id FROM runs WHERE id = $1", runID)
	return c.runners[slices.IndexFunc(c.runners, func(s *service) bool { return s.id == id })]
}

// block holds the locks that a statement takes, so that whoever needs them next
// stops at a known place. blocked waits until someone has.
func (c *cluster) block(t *testing.T, statement string, args ...any) (blocked, unblock func()) {
	t.Helper()
	tx, err := c.db.Begin(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { _ = tx.Rollback(t.Context()) })
	var pid int
	require.NoError(t, tx.QueryRow(t.Context(), "SELECT pg_backend_pid()").Scan(&pid))
	_, err = tx.Exec(t.Context(), statement, args...)
	require.NoError(t, err)
	return func() {
		c.eventually(t, "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid)))", pid)
	}, func() { require.NoError(t, tx.Rollback(t.Context())) }
}
