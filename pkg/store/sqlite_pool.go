package store

import (
	"cmp"
	"context"
	"database/sql"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// sqliteSession is a [session] over a pool or a transaction of database/sql.
type sqliteSession struct {
	on interface {
		ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
}

func (s sqliteSession) Exec(ctx context.Context, query string, args ...any) (pgconn.CommandTag, error) {
	result, err := s.on.ExecContext(ctx, query, args...)
	if err != nil {
		return pgconn.CommandTag{}, err
	}
	changed, err := result.RowsAffected()
	return pgconn.NewCommandTag(strconv.FormatInt(changed, 10)), err
}

func (s sqliteSession) Query(ctx context.Context, query string, args ...any) (pgx.Rows, error) {
	rows, err := s.on.QueryContext(ctx, query, args...) //nolint:rowserrcheck // The caller does.
	return &sqliteRows{rows: rows}, err
}

// sqliteRows has the four methods that queries call. The rest are PostgreSQL's alone.
type sqliteRows struct {
	pgx.Rows
	rows    *sql.Rows
	closing error
}

func (r *sqliteRows) Next() bool             { return r.rows.Next() }
func (r *sqliteRows) Scan(into ...any) error { return r.rows.Scan(into...) }
func (r *sqliteRows) Close()                 { r.closing = cmp.Or(r.closing, r.rows.Close()) }
func (r *sqliteRows) Err() error             { return cmp.Or(r.closing, r.rows.Err()) }

type sqlitePool struct {
	sqliteSession
	connections *sql.DB
}

func newSQLitePool(name string, size int) sqlitePool {
	connections := sql.OpenDB(sqliteConnector(name))
	connections.SetMaxOpenConns(size)
	connections.SetMaxIdleConns(size)
	return sqlitePool{sqliteSession{connections}, connections}
}

func (p sqlitePool) begin(ctx context.Context) (transaction, error) {
	tx, err := p.connections.BeginTx(ctx, nil)
	return sqliteTransaction{sqliteSession{tx}, tx}, err
}

func (p sqlitePool) fair() *fairPool { return fair(p, p.connections.Stats().MaxOpenConnections) }

func (p sqlitePool) close() error { return p.connections.Close() }

type sqliteTransaction struct {
	sqliteSession
	tx *sql.Tx
}

func (t sqliteTransaction) commit(context.Context) error { return t.tx.Commit() }
func (t sqliteTransaction) release()                     { _ = t.tx.Rollback() }
