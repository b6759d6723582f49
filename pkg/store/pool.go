package store

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// session runs statements. It has pgx's types on both engines, since the generated queries do.
type session interface {
	Exec(ctx context.Context, query string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, query string, args ...any) (pgx.Rows, error)
}

// pool runs each statement by itself, on any of its connections.
type pool interface {
	session
	// begin's context must last until the transaction has ended.
	begin(ctx context.Context) (transaction, error)
	close() error
}

// transaction must be released once, which rolls it back unless it has been committed.
type transaction interface {
	session
	commit(ctx context.Context) error
	release()
}

// header reads the first line that sqlc gives a query, such as "-- name: AppendEvent :exec".
// Both are empty for a statement that was made at run time.
func header(query string) (name, kind string) {
	if rest, generated := strings.CutPrefix(query, "-- name: "); generated {
		line, _, _ := strings.Cut(rest, "\n")
		name, kind, _ = strings.Cut(line, " ")
	}
	return name, kind
}

// firstRow is what a query for one row returns.
type firstRow struct {
	rows pgx.Rows
	err  error
}

func queryRow(ctx context.Context, on session, query string, args ...any) firstRow {
	rows, err := on.Query(ctx, query, args...)
	return firstRow{rows, err}
}

// Scan reads to the end, where a statement with RETURNING says whether it has committed.
func (r firstRow) Scan(into ...any) error {
	if r.err != nil {
		return r.err
	}
	err := pgx.ErrNoRows
	if r.rows.Next() {
		err = r.rows.Scan(into...)
	}
	if r.rows.Close(); r.rows.Err() != nil {
		return r.rows.Err()
	}
	return err
}
