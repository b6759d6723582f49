package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/pgxpool"
)

// cancelGrace lets a statement finish although its caller has left. Interrupting
// one loses its connection, and a new one costs the server as much as many turns.
const cancelGrace = 100 * time.Millisecond

type postgresPool struct {
	connections *pgxpool.Pool
	// limitIdling is a statement, and not a setting of the session, so that it passes through a pooler.
	limitIdling string
}

func newPostgresPool(config *pgxpool.Config, size int, idleLimit time.Duration) (postgresPool, error) {
	config = config.Copy()
	config.MaxConns, config.MaxConnIdleTime, config.MaxConnLifetimeJitter = int32(size), 5*time.Minute, config.MaxConnLifetime
	// A broken connection keeps its place until it is closed, which for a silent socket would take longer than a lease.
	config.PingTimeout, config.BeforeClose = connectTimeout, func(conn *pgx.Conn) {
		if conn.IsClosed() {
			_ = conn.PgConn().Conn().Close()
		}
	}
	config.ConnConfig.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.DeadlineContextWatcherHandler{Conn: conn.Conn(), DeadlineDelay: cancelGrace}
	}
	connections, err := pgxpool.NewWithConfig(context.Background(), config)
	return postgresPool{connections, fmt.Sprint("SET LOCAL idle_in_transaction_session_timeout = ", idleLimit.Milliseconds())}, err
}

func (p postgresPool) Exec(ctx context.Context, query string, args ...any) (pgconn.CommandTag, error) {
	result, err := p.connections.Exec(ctx, query, args...)
	return result, classify(ctx, err)
}

func (p postgresPool) Query(ctx context.Context, query string, args ...any) (pgx.Rows, error) {
	rows, err := p.connections.Query(ctx, query, args...)
	return classifiedRows{rows, ctx}, classify(ctx, err)
}

func (p postgresPool) begin(ctx context.Context) (transaction, error) {
	conn, err := p.connections.Acquire(ctx)
	if err != nil {
		return nil, classify(ctx, err)
	}
	tx := &pipeline{conn: conn}
	tx.unsent.Queue("BEGIN ISOLATION LEVEL READ COMMITTED")
	tx.unsent.Queue(p.limitIdling)
	return tx, nil
}

// close does not wait long for a server that hangs, which finds out by itself.
func (p postgresPool) close() error {
	closed := make(chan struct{})
	go func() {
		p.connections.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
	return nil
}
