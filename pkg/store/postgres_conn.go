package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"warren/pkg/fault"
)

// connector wraps pgx's connections, to begin transactions its own way in one
// round trip and to tell an outage from a bug in one place.
type connector struct {
	driver.Connector
	begin string
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, classify(ctx, err)
	}
	return conn{Conn: opened.(*stdlib.Conn), begin: c.begin}, nil
}

type conn struct {
	*stdlib.Conn
	begin string
}

func (c conn) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	if c.Conn.Conn().IsClosed() {
		return nil, classify(ctx, driver.ErrBadConn)
	}
	begun, err := c.Conn.Conn().BeginTx(ctx, pgx.TxOptions{BeginQuery: c.begin})
	if err != nil {
		return nil, classify(ctx, err)
	}
	return tx{ctx: ctx, tx: begun}, nil
}

func (c conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	result, err := c.Conn.ExecContext(ctx, query, args)
	return result, classify(ctx, err)
}

func (c conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	result, err := c.Conn.QueryContext(ctx, query, args)
	if err != nil {
		return nil, classify(ctx, err)
	}
	return rows{Rows: result, ctx: ctx}, nil
}

type rows struct {
	driver.Rows
	ctx context.Context
}

func (r rows) Next(values []driver.Value) error {
	err := r.Rows.Next(values)
	if err == io.EOF { //nolint:errorlint // database/sql compares it too.
		return err
	}
	return classify(r.ctx, err)
}

// Close reports whether a statement with RETURNING committed, after its one row has been read.
func (r rows) Close() error {
	return classify(r.ctx, r.Rows.Close())
}

type tx struct {
	ctx context.Context
	tx  pgx.Tx
}

func (t tx) Commit() error   { return classify(t.ctx, t.tx.Commit(t.ctx)) }
func (t tx) Rollback() error { return t.tx.Rollback(t.ctx) }

// passing lists the starts of the codes that are about the server's state and not the query: connection
// failure, read-only after a failover, idle for too long, deadlock, out of resources, and shutdown.
var passing = []string{"08", "25006", "25P03", "40", "53", "57"}

func classify(ctx context.Context, err error) error {
	if err == nil || errors.Is(ctx.Err(), context.Canceled) {
		return err
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		for _, code := range passing {
			if strings.HasPrefix(refusal.Code, code) {
				return fault.Outage("the database", err)
			}
		}
		return err
	}
	_, network := errors.AsType[net.Error](err)
	if network || pgconn.SafeToRetry(err) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.Outage("the database", err)
	}
	return err
}
