package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// fairPool has a place in its turnstile for each connection, so nobody waits in the pool itself, where first come is first served.
type fairPool struct {
	pool

	places *turnstile
}

func fair(p pool, connections int) *fairPool {
	return &fairPool{p, newTurnstile(connections)}
}

func (p *fairPool) Exec(ctx context.Context, query string, args ...any) (pgconn.CommandTag, error) {
	place, err := p.places.enter(ctx)
	if err != nil {
		return pgconn.CommandTag{}, classify(ctx, err)
	}
	defer place.leave()
	return p.pool.Exec(ctx, query, args...)
}

func (p *fairPool) Query(ctx context.Context, query string, args ...any) (pgx.Rows, error) {
	place, err := p.places.enter(ctx)
	if err != nil {
		return nil, classify(ctx, err)
	}
	rows, err := p.pool.Query(ctx, query, args...)
	if err != nil {
		place.leave()
		return nil, err
	}
	return &placedRows{Rows: rows, place: place}, nil
}

func (p *fairPool) begin(ctx context.Context) (transaction, error) {
	place, err := p.places.enter(ctx)
	if err != nil {
		return nil, classify(ctx, err)
	}
	tx, err := p.pool.begin(ctx)
	if err != nil {
		place.leave()
		return nil, err
	}
	return placedTransaction{tx, place}, nil
}

type placedRows struct {
	pgx.Rows

	place  place
	closed bool
}

func (r *placedRows) Close() {
	if r.Rows.Close(); !r.closed {
		r.place.leave()
		r.closed = true
	}
}

type placedTransaction struct {
	transaction

	place place
}

func (t placedTransaction) release() {
	t.transaction.release()
	t.place.leave()
}
