package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// patience is how long any one statement may take, with the wait for a
// connection. A database that hangs is then an outage like one that has crashed.
const patience = 15 * time.Second

// bounded gives each statement a deadline, and a span.
type bounded struct {
	on     session
	engine attribute.KeyValue
}

func (s *Store) queries(on session) *db.Queries {
	return db.New(bounded{on, s.engine})
}

func (b bounded) Exec(ctx context.Context, query string, args ...any) (pgconn.CommandTag, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	span := traceQuery(ctx, b.engine, query)
	result, err := b.on.Exec(ctx, query, args...)
	telemetry.End(span, err)
	return result, err
}

func (b bounded) Query(ctx context.Context, query string, args ...any) (pgx.Rows, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	span := traceQuery(ctx, b.engine, query)
	rows, err := b.on.Query(ctx, query, args...)
	if err != nil {
		telemetry.End(span, err)
		cancel()
		return nil, err
	}
	return &boundedRows{Rows: rows, span: span, cancel: cancel}, nil
}

func (b bounded) QueryRow(ctx context.Context, query string, args ...any) pgx.Row {
	return queryRow(ctx, b, query, args...)
}

type boundedRows struct {
	pgx.Rows
	span trace.Span
	// cancel is nil once the rows are closed. err is what they had to say before that, since cancelling would change it.
	cancel context.CancelFunc
	err    error
}

func (r *boundedRows) Close() {
	if r.cancel == nil {
		return
	}
	r.Rows.Close()
	r.err = r.Rows.Err()
	telemetry.End(r.span, r.err)
	r.cancel()
	r.cancel = nil
}

func (r *boundedRows) Err() error {
	r.Close()
	return r.err
}
