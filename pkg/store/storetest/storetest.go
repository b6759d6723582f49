// Package storetest gives tests real, empty databases.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"warren/pkg/store"
)

// Each runs a test on both engines, in parallel with other tests.
func Each(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Helper()
	t.Parallel()
	for engine, open := range map[string]func(testing.TB) *store.Store{"sqlite": SQLite, "postgres": Postgres} {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

// SQLite returns a store that lasts as long as the test.
func SQLite(t testing.TB) *store.Store {
	t.Helper()
	st, err := store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "warren.db"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, st.Close()) })
	return st
}

// Postgres returns a store that lasts as long as the test.
func Postgres(t testing.TB) *store.Store {
	t.Helper()
	st, err := Open(t.Context(), PostgresURL(t))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, st.Close()) })
	return st
}

// Open opens a PostgreSQL database with settings that suit a test.
func Open(ctx context.Context, url string) (*store.Store, error) {
	return store.Postgres{URL: url, Connections: 8, IdleLimit: time.Minute}.Open(ctx)
}

// PostgresURL creates a database with no schema, on the server that
// WARREN_TEST_POSTGRES names, and drops it after the test.
func PostgresURL(t testing.TB) string {
	t.Helper()
	server := os.Getenv("WARREN_TEST_POSTGRES")
	require.NotEmpty(t, server, "tests need PostgreSQL: use `make test`, or `scripts/with-postgres go test ...`")
	database, drop, err := CreateDatabase(t.Context(), server)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, drop()) })
	return database
}

// CreateDatabase adds an empty database to the server at a superuser's URL.
func CreateDatabase(ctx context.Context, server string) (database string, drop func() error, err error) {
	location, err := url.Parse(server)
	if err != nil {
		return "", nil, err
	}
	name := "warren_" + strings.ToLower(rand.Text())
	location.Path = "/" + name
	drop = func() error { return Exec(context.WithoutCancel(ctx), server, "DROP DATABASE "+name+" WITH (FORCE)") }
	// Most real databases sort text by language, which a query must not rely on.
	return location.String(), drop, Exec(ctx, server, "CREATE DATABASE "+name+" TEMPLATE template0 ENCODING 'UTF8' LOCALE_PROVIDER icu ICU_LOCALE 'en'")
}

// Exec runs a statement on the PostgreSQL database at url.
func Exec(ctx context.Context, url, statement string) error {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
