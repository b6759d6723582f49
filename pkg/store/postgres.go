package store

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

//go:embed postgres.sql
var postgresPrelude string

const (
	poolSize = 16
	// migrationLock is "warren" in ASCII.
	migrationLock = 0x77617272656e
)

// OpenPostgres opens the database at a postgres:// URL. Any number of
// processes may do so at once.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	// Named prepared statements are session state, which a pooler in
	// transaction mode does not keep.
	if !strings.Contains(url, "default_query_exec_mode") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	pool := postgresPool(config, poolSize)
	store := &Store{reader: pool, writer: pool, reserved: postgresPool(config, 1)}
	if err := migratePostgres(ctx, pool); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

func postgresPool(config *pgx.ConnConfig, size int) *sql.DB {
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	return pool
}

// migratePostgres lets one process migrate at a time. The lock belongs to a
// transaction, so it passes through a pooler and dies with its holder.
func migratePostgres(ctx context.Context, pool *sql.DB) error {
	lock, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer lock.Rollback()
	if _, err := lock.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
		return fmt.Errorf("wait for other migrations: %w", err)
	}
	if _, err := pool.ExecContext(ctx, postgresPrelude); err != nil {
		return fmt.Errorf("prepare the database: %w", err)
	}
	return migrate(ctx, pool, goose.DialectPostgres)
}
