package blackbox

import (
	"database/sql"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/store"
	"warren/pkg/store/storetest"
	"warren/test/process"
	"warren/test/servers"
	"warren/test/warrentest"
)

func TestReplicaIsKilledDuringAMigration(t *testing.T) {
	t.Parallel()
	database := storetest.PostgresURL(t)
	postgres, err := sql.Open("pgx", database)
	require.NoError(t, err)
	defer postgres.Close()
	// Whoever migrates gets as far as this table, and waits to see whether its name is free.
	obstacle, err := postgres.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	defer obstacle.Rollback()
	_, err = obstacle.ExecContext(t.Context(), "CREATE TABLE audit_entries ()")
	require.NoError(t, err)

	env := []string{
		"WARREN_BLOB_URL=file://" + t.TempDir(), "WARREN_NATS_URL=" + servers.NATS(t).Start().URL, "WARREN_RUNNERS=" + warrentest.FreeAddress(t),
		"WARREN_SECRET_KEY=" + strings.Repeat("k", 32), "WARREN_ADMIN_PASSWORD=" + warrentest.Password,
	}
	launch := func(address string, extra ...string) *process.Process {
		return warrentest.Run(t, append([]string{"gateway", "--listen", address, "--database-url", database + "&application_name=" + address}, extra...), env)
	}
	replicas := map[string]*process.Process{}
	for range 3 {
		address := warrentest.FreeAddress(t)
		replicas[address] = launch(address)
	}
	migratorBut := func(other string) (address string) {
		require.Eventually(t, func() bool {
			return postgres.QueryRowContext(t.Context(), `SELECT application_name FROM pg_stat_activity
				WHERE datname = current_database() AND wait_event_type = 'Lock' AND application_name <> $1`, other).Scan(&address) == nil
		}, warrentest.Patience, 20*time.Millisecond)
		return address
	}
	killed := migratorBut("")
	replicas[killed].Kill()
	successor := migratorBut(killed)

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+successor+"/readyz", nil)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
	for _, replica := range replicas {
		assert.NotContains(t, replica.Output(), "is ready")
	}
	var halfDone bool
	require.NoError(t, postgres.QueryRowContext(t.Context(), "SELECT to_regclass('users') IS NOT NULL").Scan(&halfDone))
	assert.False(t, halfDone)

	require.NoError(t, obstacle.Rollback())
	replicas[killed] = launch(killed)
	for address, replica := range replicas {
		_, err := replica.Await(warrentest.Context(t), "is ready")
		require.NoError(t, err)
		warrentest.Anonymous(t, "http://"+address).As("admin")
	}
	var repeats, latest int64
	require.NoError(t, postgres.QueryRowContext(t.Context(), "SELECT count(*) - count(DISTINCT version_id), max(version_id) FROM goose_db_version").Scan(&repeats, &latest))
	assert.Zero(t, repeats)
	assert.Equal(t, store.LatestVersion(), latest)

	// A replica that is made again without its key, or with another, says so.
	requireRefusal(t, launch(warrentest.FreeAddress(t), "--secret-key="), "--secret-key: is required")
	requireRefusal(t, launch(warrentest.FreeAddress(t), "--secret-key="+strings.Repeat("x", 32)), "not the key that the database was written with")
}
