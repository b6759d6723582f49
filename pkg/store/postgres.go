package store

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
)

const connectTimeout = 5 * time.Second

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
	pools, err := pgxpool.ParseConfig(p.URL)
	if err != nil {
		return nil, err
	}
	config := pools.ConnConfig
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
	main, err := newPostgresPool(pools, p.Connections, p.IdleLimit)
	if err != nil {
		return nil, err
	}
	// Heartbeats use one at a time, but must not wait while a broken one is closed.
	reserved, err := newPostgresPool(pools, 2, p.IdleLimit)
	if err != nil {
		return nil, errors.Join(err, main.close())
	}
	shared := fair(main, p.Connections)
	store := &Store{reader: shared, writer: shared, reserved: fair(reserved, 1), postgres: true, engine: semconv.DBSystemNamePostgreSQL}
	store.migrate = postgresMigrator{store, main}.migrate
	return store, nil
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
