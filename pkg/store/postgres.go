package store

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"

	"warren/pkg/fault"
)

//go:embed postgres.sql
var postgresPrelude string

const (
	connectTimeout = 5 * time.Second
	// migrationLock is "warren" in ASCII.
	migrationLock = 0x77617272656e
)

// Postgres says how to use a PostgreSQL database.
type Postgres struct {
	URL string
	// Roots verify the server, if the URL asks for that and names none of its own. nil means the system's.
	Roots *x509.CertPool
	// Connections bounds the pool. One more is kept for heartbeats.
	Connections int
	// IdleLimit is how long the server lets a transaction stand still, which is
	// the longest that a frozen process can hold a lock.
	IdleLimit time.Duration
}

// Open connects and migrates. Any number of processes may do so at once. A
// server that is out of reach is an Unavailable fault, here and in every query.
func (p Postgres) Open(ctx context.Context) (*Store, error) {
	store, err := p.Attach(ctx)
	if err != nil {
		return nil, err
	}
	if err := store.Migrate(ctx); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// Attach connects, and leaves the schema as it is.
func (p Postgres) Attach(ctx context.Context) (*Store, error) {
	config, err := pgx.ParseConfig(p.URL)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	p.trust(config.TLSConfig)
	for _, fallback := range config.Fallbacks {
		p.trust(fallback.TLSConfig)
	}
	pooled, err := behindPooler(ctx, config)
	if err != nil {
		return nil, classify(ctx, err)
	}
	// Named statements spare the server planning each query again, but they are
	// session state, which a pooler in transaction mode may not keep.
	if pooled && !strings.Contains(p.URL, "default_query_exec_mode") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	pool := p.pool(config, p.Connections)
	return &Store{reader: pool, writer: pool, reserved: p.pool(config, 1), postgres: true, engine: semconv.DBSystemNamePostgreSQL}, nil
}

func (p Postgres) trust(config *tls.Config) {
	if config != nil && config.RootCAs == nil {
		config.RootCAs = p.Roots
	}
}

// behindPooler relies on a pooler inventing the process id that it greets a client with.
func behindPooler(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)
	var pid uint32
	err = conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeSimpleProtocol).Scan(&pid)
	return pid != conn.PgConn().PID(), err
}

func (p Postgres) pool(config *pgx.ConnConfig, size int) *sql.DB {
	pool := sql.OpenDB(connector{
		Connector: stdlib.GetConnector(*config),
		begin:     fmt.Sprintf("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = %d", p.IdleLimit.Milliseconds()),
	})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	return pool
}

// migratePostgres lets one process migrate at a time. The lock belongs to a
// transaction, so it passes through a pooler and dies with its holder.
func migratePostgres(ctx context.Context, store *Store) error {
	// Waiting inside the server instead could take all of a pooler's connections.
	retry := time.NewTicker(200 * time.Millisecond)
	defer retry.Stop()
	for began := time.Now(); time.Since(began) < patience; {
		if done, err := tryMigrating(ctx, store); done || err != nil {
			return err
		}
		select {
		case <-retry.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fault.Outage("the database", errors.New("another process is migrating it"))
}

func tryMigrating(ctx context.Context, store *Store) (locked bool, err error) {
	lock, err := store.reserved.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer lock.Rollback()
	if err := lock.QueryRowContext(ctx, "SELECT pg_try_advisory_xact_lock($1)", migrationLock).Scan(&locked); err != nil || !locked {
		return false, err
	}
	// Another connection migrates. This one has to show that the process is not frozen.
	migrating, cancel := context.WithCancelCause(ctx)
	var keeper sync.WaitGroup
	defer keeper.Wait()
	defer cancel(nil)
	keeper.Go(func() {
		for ticks := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-migrating.Done():
				return
			case <-ticks:
			}
			if _, err := (bounded{lock, store.engine}).ExecContext(ctx, "SELECT 1"); err != nil {
				cancel(err)
			}
		}
	})
	if _, err = store.writer.ExecContext(migrating, postgresPrelude); err == nil {
		err = migrate(migrating, store.writer, goose.DialectPostgres)
	}
	if err != nil {
		return true, explain(migrating, err)
	}
	return true, nil
}
