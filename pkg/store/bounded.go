package store

import (
	"context"
	"database/sql"
	"time"

	"go.opentelemetry.io/otel/attribute"

	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// patience is how long any one statement may take, with the wait for a
// connection. A database that hangs is then an outage like one that has crashed.
const patience = 15 * time.Second

// bounded gives each statement a deadline, and a span.
type bounded struct {
	db.DBTX
	engine attribute.KeyValue
}

func (s *Store) queries(on db.DBTX) *db.Queries {
	return db.New(bounded{on, s.engine})
}

func (b bounded) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	span := traceQuery(ctx, b.engine, query)
	result, err := b.DBTX.ExecContext(ctx, query, args...)
	telemetry.End(span, err)
	return result, err
}

func (b bounded) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	span := traceQuery(ctx, b.engine, query)
	rows, err := b.DBTX.QueryContext(expiring(ctx), query, args...)
	telemetry.End(span, err)
	return rows, err
}

func (b bounded) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	span := traceQuery(ctx, b.engine, query)
	row := b.DBTX.QueryRowContext(expiring(ctx), query, args...)
	telemetry.End(span, row.Err())
	return row
}

// expiring is never cancelled, because the rows are read after the query has
// returned. It is freed at its deadline, or sooner with its parent.
func expiring(ctx context.Context) context.Context {
	ctx, cancel := context.WithTimeout(ctx, patience)
	_ = cancel
	return ctx
}
