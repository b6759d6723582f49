package store

import (
	"context"
	"database/sql"
	"time"

	"warren/pkg/store/db"
)

// patience is how long any one statement may take, with the wait for a
// connection. A database that hangs is then an outage like one that has crashed.
const patience = 15 * time.Second

// bounded gives each statement a deadline.
type bounded struct {
	db.DBTX
}

func queries(on db.DBTX) *db.Queries {
	return db.New(bounded{on})
}

func (b bounded) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return b.DBTX.ExecContext(ctx, query, args...)
}

func (b bounded) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return b.DBTX.QueryContext(expiring(ctx), query, args...)
}

func (b bounded) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return b.DBTX.QueryRowContext(expiring(ctx), query, args...)
}

// expiring is never cancelled, because the rows are read after the query has
// returned. It is freed at its deadline, or sooner with its parent.
func expiring(ctx context.Context) context.Context {
	ctx, cancel := context.WithTimeout(ctx, patience)
	_ = cancel
	return ctx
}
