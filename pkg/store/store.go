// Package store opens the SQL database, which is the truth about everything
// but file contents. Each query in queries/ is written once and runs on both
// SQLite and PostgreSQL.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/attribute"

	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

// Store is an open database. Its schema is current, unless it was only attached.
type Store struct {
	reader, writer, reserved *fairPool
	// scrub is the statement that Scrub runs, if the engine has one.
	scrub string
	// migrate is as in [Store.Migrate].
	migrate func(context.Context) error
	// postgres is for the few statements about the schema and snapshots, which no two engines share.
	postgres bool
	// engine is what traces call it.
	engine attribute.KeyValue
	// setup is the copy that was last read, if any.
	setup atomic.Pointer[Setup]
}

// Read is for queries that change nothing. They see every finished commit.
func (s *Store) Read() *db.Queries { return s.queries(s.reader) }

// Write is for a single statement that changes something.
func (s *Store) Write() *db.Queries { return s.queries(s.writer) }

// Reserved is for heartbeats, which must not queue behind other work. On SQLite
// it is the one writer, and there is no other runner to take anything over.
func (s *Store) Reserved() *db.Queries { return s.queries(s.reserved) }

// Tx commits what fn does, unless it fails. Transactions see each other's
// commits as they happen, so fn locks what it depends on by updating it. fn
// must not wait on the network, on a blob or on another write to the store:
// SQLite has one writer. It reads through its own queries alone. One of those
// that returns nothing may be held back until the next that does: only then does it
// read its arguments and take its locks, and that call reports its failure.
func (s *Store) Tx(ctx context.Context, fn func(*db.Queries) error) error {
	// A deadline would bound the whole transaction, so beginning and ending it get a timer.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	hung := time.AfterFunc(patience, func() { cancel(fault.Outage("the database", context.DeadlineExceeded)) })
	defer hung.Stop()
	span := traceStatement(ctx, s.engine, "BEGIN")
	tx, err := s.writer.begin(ctx)
	telemetry.End(span, err)
	if err != nil {
		return fmt.Errorf("begin transaction: %w", explain(ctx, err))
	}
	defer tx.release()
	hung.Stop()
	err = fn(s.queries(tx))
	hung.Reset(patience)
	if err != nil {
		return err
	}
	span = traceStatement(ctx, s.engine, "COMMIT")
	err = tx.commit(ctx)
	telemetry.End(span, err)
	if err != nil {
		return fmt.Errorf("commit transaction: %w", explain(ctx, err))
	}
	return nil
}

// Administer is Tx for a change to admins, groups, secrets or the [Setup]. Those are
// rare and depend on many rows, so they simply take turns.
func (s *Store) Administer(ctx context.Context, fn func(*db.Queries) error) error {
	return s.Tx(ctx, func(tx *db.Queries) error {
		if _, err := tx.LockInstallation(ctx); err != nil {
			return fmt.Errorf("lock the installation: %w", err)
		}
		return fn(tx)
	})
}

// explain prefers the reason that ctx has ended to what a driver made of that.
func explain(ctx context.Context, err error) error {
	return cmp.Or(context.Cause(ctx), err)
}

// Scrub removes what has been deleted from the database's own files. PostgreSQL
// does that in its own time. During a backup it is left to a later call, since
// it would hold up every write while it waited for the snapshot to end.
func (s *Store) Scrub(ctx context.Context) error {
	if s.scrub == "" {
		return nil
	}
	if backingUp, err := s.Read().BackupIsUnderWay(ctx); backingUp || err != nil {
		return err
	}
	_, err := bounded{s.writer, s.engine}.Exec(ctx, s.scrub)
	return err
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.reader.Exec(ctx, "SELECT 1")
	return err
}

// Close closes every connection.
func (s *Store) Close() error {
	return errors.Join(s.reader.close(), s.reserved.close(), s.writer.close())
}

// NoRows reports whether a query for one row found none.
func NoRows(err error) bool {
	return errors.Is(err, sql.ErrNoRows)
}

// UnlessNoRows returns the error of a query that need not find a row.
func UnlessNoRows(err error) error {
	if NoRows(err) {
		return nil
	}
	return err
}
