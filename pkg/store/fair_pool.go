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
	if err := p.places.enter(ctx); err != nil {
		return pgconn.CommandTag{}, classify(ctx, err)
	}
	defer p.places.leave()
	return p.pool.Exec(ctx, query, args...)
}

func (p *fairPool) Query(ctx context.Context, query string, args ...any) (pgx.Rows, error) {
	if err := p.places.enter(ctx); err != nil {
		return nil, classify(ctx, err)
	}
	rows, err := p.pool.Query(ctx, query, args...)
	if err != nil {
		p.places.leave()
		return nil, err
	}
	return &placedRows{rows, p.places}, nil
}

func (p *fairPool) begin(ctx context.Context) (transaction, error) {
	if err := p.places.enter(ctx); err != nil {
		return nil, classify(ctx, err)
	}
	tx, err := p.pool.begin(ctx)
	if err != nil {
		p.places.leave()
		return nil, err
	}
	return placedTransaction{tx, p.places}, nil
}

type placedRows struct {
	pgx.Rows

	// places is nil once the rows are closed.
	places *turnstile
}

func (r *placedRows) Close() {
	if r.Rows.Close(); r.places != nil {
		r.places.leave()
		r.places = nil
	}
}

type placedTransaction struct {
	transaction

	places *turnstile
}

func (t placedTransaction) release() {
	t.transaction.release()
	t.places.leave()
}
