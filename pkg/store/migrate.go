package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"warren/pkg/store/db"
)

// Generation is raised by a release that stops using part of the schema. The
// later migration that removes that part sets oldest_generation to it, which
// shuts out older binaries. All other migrations only add, so they don't.
const Generation = 1

//go:embed migrations/*.sql
var migrations embed.FS

func migrate(ctx context.Context, pool *sql.DB, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, pool, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return fmt.Errorf("load migrations: %w", err)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the schema: %w", err)
	}
	installation, err := db.New(pool).Installation(ctx)
	if err != nil {
		return fmt.Errorf("read the installation: %w", err)
	}
	if installation.OldestGeneration > Generation {
		return fmt.Errorf("this Warren is too old for the database: it knows schema generation %d and the database needs %d, so upgrade it",
			Generation, installation.OldestGeneration)
	}
	return nil
}
