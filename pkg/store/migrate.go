package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/pressly/goose/v3"

	"warren/pkg/store/db"
)

// Generation is raised by a release that stops using part of the schema. The
// later migration that removes that part sets oldest_generation to it, which
// shuts out older binaries. All other migrations only add, so they don't.
const Generation = 1

//go:embed migrations/*.sql
var migrations embed.FS

// Migrate makes the schema current.
func (s *Store) Migrate(ctx context.Context) error {
	return s.migrate(ctx)
}

func newMigrator(pool *sql.DB, dialect goose.Dialect, source fs.FS) (*goose.Provider, error) {
	files, err := fs.Sub(source, "migrations")
	if err != nil {
		return nil, err
	}
	provider, err := goose.NewProvider(dialect, pool, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return nil, fmt.Errorf("load migrations: %w", err)
	}
	return provider, nil
}

func (s *Store) applyMigrations(ctx context.Context, pool *sql.DB, dialect goose.Dialect) error {
	provider, err := newMigrator(pool, dialect, migrations)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the schema: %w", err)
	}
	return CheckGeneration(ctx, s.Write())
}

// CheckGeneration refuses a schema that has lost something which this binary needs.
func CheckGeneration(ctx context.Context, q *db.Queries) error {
	installation, err := q.Identity(ctx)
	if err != nil {
		return fmt.Errorf("read the installation: %w", err)
	}
	if installation.OldestGeneration > Generation {
		return fmt.Errorf("this Warren is too old for the database: it knows schema generation %d and the database needs %d, so upgrade it",
			Generation, installation.OldestGeneration)
	}
	return nil
}

// LatestVersion is the number of this binary's last migration.
var LatestVersion = sync.OnceValue(func() (latest int64) {
	files, _ := migrations.ReadDir("migrations") // It is embedded.
	for _, file := range files {
		number, _ := goose.NumericComponent(file.Name())
		latest = max(latest, number)
	}
	return latest
})

// Version is the number of the last migration that has been applied, or zero.
func (s *Store) Version(ctx context.Context) (int64, error) {
	return s.version(ctx, bounded{s.reader, s.engine})
}

// version does not ask goose, which would create its table.
func (s *Store) version(ctx context.Context, on session) (version int64, _ error) {
	query, migrated := "SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'goose_db_version'", false
	if s.postgres {
		query = "SELECT to_regclass('goose_db_version') IS NOT NULL"
	}
	err := queryRow(ctx, on, query).Scan(&migrated)
	if err == nil && migrated {
		err = queryRow(ctx, on, "SELECT COALESCE(max(version_id), 0) FROM goose_db_version").Scan(&version)
	}
	if err != nil {
		return 0, fmt.Errorf("read the schema's version: %w", err)
	}
	return version, nil
}
