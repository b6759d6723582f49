package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// maxUnsent bounds a batch, so that a large change keeps within the deadline of one statement.
const maxUnsent = 64

// maxBatchSize is what a socket takes in one write. The server's limit on idling does not run in the middle
// of a batch, so a process that froze while sending a larger one would keep its locks.
const maxBatchSize = 16 << 10

// pipeline is a PostgreSQL transaction in which a statement that returns nothing
// travels with the next that does, or with the commit. They run in the order given.
type pipeline struct {
	conn   *pgxpool.Conn
	unsent pgx.Batch
	// size is about that of the unsent statements, in bytes.
	size int
	// failed is from a statement whose caller was not told. Nothing may be committed without it.
	failed error
}

func (p *pipeline) Exec(ctx context.Context, query string, args ...any) (pgconn.CommandTag, error) {
	if _, kind := header(query); kind == ":exec" && p.unsent.Len() < maxUnsent && p.size+sizeOf(args) <= maxBatchSize {
		p.unsent.Queue(query, args...)
		p.size += sizeOf(args)
		return pgconn.CommandTag{}, nil
	}
	results, err := p.send(ctx, query, args)
	if err != nil {
		return pgconn.CommandTag{}, err
	}
	result, err := results.Exec()
	return result, classify(ctx, cmp.Or(err, results.Close()))
}

func (p *pipeline) Query(ctx context.Context, query string, args ...any) (pgx.Rows, error) {
	results, err := p.send(ctx, query, args)
	if err != nil {
		return nil, err
	}
	rows, err := results.Query()
	if err != nil {
		_ = results.Close() // It has the same error.
		return nil, classify(ctx, err)
	}
	return classifiedRows{lastRows{rows, results}, ctx}, nil
}

// send returns the results with only the last statement's left to read.
func (p *pipeline) send(ctx context.Context, query string, args []any) (pgx.BatchResults, error) {
	if p.failed != nil {
		return nil, p.failed
	}
	if p.unsent.Len() > 0 && p.size+sizeOf(args) > maxBatchSize {
		if _, err := p.Exec(ctx, "SELECT 1"); err != nil {
			return nil, err
		}
	}
	batch := p.unsent
	earlier := batch.QueuedQueries
	p.unsent, p.size = pgx.Batch{}, 0
	batch.Queue(query, args...)
	results := p.conn.SendBatch(ctx, &batch)
	for _, statement := range earlier {
		if _, err := results.Exec(); err != nil {
			_ = results.Close() // It has the same error.
			name, _ := header(statement.SQL)
			p.failed = classify(ctx, fmt.Errorf("%s: %w", cmp.Or(name, "begin transaction"), err))
			return nil, p.failed
		}
	}
	return results, nil
}

func sizeOf(args []any) (size int) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case string:
			size += len(arg)
		case []byte:
			size += len(arg)
		}
	}
	return size
}

func (p *pipeline) commit(ctx context.Context) error {
	result, err := p.Exec(ctx, "COMMIT")
	if err == nil && result.String() != "COMMIT" {
		return errors.New("the transaction was rolled back, since one of its statements had failed")
	}
	return err
}

func (p *pipeline) release() {
	if conn := p.conn.Conn().PgConn(); conn.TxStatus() != 'I' && !conn.IsClosed() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_, _ = p.conn.Exec(ctx, "ROLLBACK") // If this fails the pool closes the connection, to the same effect.
	}
	p.conn.Release()
}

// lastRows ends a batch.
type lastRows struct {
	pgx.Rows
	results pgx.BatchResults
}

func (r lastRows) Close() {
	r.Rows.Close()
	_ = r.results.Close() // Only the connection can fail by now, which the next statement will find.
}
