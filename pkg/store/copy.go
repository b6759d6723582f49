package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Snapshot copies the tables that wanted chooses, as they all are at one moment. Writers
// don't wait for it, and it waits only for the local disk.
func (s *Store) Snapshot(ctx context.Context, wanted func(Table) bool) (_ *Scratch, err error) {
	tx, err := s.reader.begin(ctx)
	if err != nil {
		return nil, fmt.Errorf("begin a snapshot: %w", err)
	}
	defer tx.release()
	if s.postgres { // On SQLite every transaction is one.
		if _, err := tx.Exec(ctx, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"); err != nil {
			return nil, fmt.Errorf("begin a snapshot: %w", err)
		}
	}
	version, err := s.version(ctx, tx)
	if err != nil {
		return nil, err
	}
	scratch, err := NewScratch(ctx, version)
	if err != nil {
		return nil, err
	}
	for _, table := range scratch.Tables {
		if !wanted(table) {
			continue
		}
		if err := scratch.Insert(ctx, table, table.all(ctx, tx)); err != nil {
			return nil, errors.Join(err, scratch.Close())
		}
	}
	return scratch, nil
}

// Limits say how many rows a table may have that are to be replaced.
type Limits func(Table) int64

// OccupiedError names a table that has more rows than its limit.
type OccupiedError struct{ Table string }

func (e *OccupiedError) Error() string { return "table " + e.Table + " has rows" }

// CheckVacant fails with an [*OccupiedError] if [Store.Replace] would.
func (s *Store) CheckVacant(ctx context.Context, tables []Table, limits Limits) error {
	return checkVacant(ctx, bounded{s.reader, s.engine}, tables, limits)
}

func checkVacant(ctx context.Context, on session, tables []Table, limits Limits) error {
	for _, table := range tables {
		var occupied bool
		query := fmt.Sprintf(`SELECT EXISTS (SELECT 1 FROM "%s" LIMIT 1 OFFSET %d)`, table.Name, limits(table))
		if err := queryRow(ctx, on, query).Scan(&occupied); err != nil {
			return fmt.Errorf("look into table %s: %w", table.Name, err)
		}
		if occupied {
			return &OccupiedError{Table: table.Name}
		}
	}
	return nil
}

// Replace gives some tables the rows that they have in a scratch database, in one
// transaction. So whoever is using the store sees all of those rows or none.
func (s *Store) Replace(ctx context.Context, from *Scratch, tables []Table, limits Limits) error {
	tx, err := s.writer.begin(ctx)
	if err != nil {
		return fmt.Errorf("begin transaction: %w", err)
	}
	defer tx.release()
	// Nothing may be acknowledged between the check and the deletion. SQLite has one writer anyway.
	for i := 0; s.postgres && i < len(tables); i++ {
		if _, err := tx.Exec(ctx, `LOCK TABLE "`+tables[i].Name+`" IN EXCLUSIVE MODE`); err != nil {
			return fmt.Errorf("lock table %s: %w", tables[i].Name, err)
		}
	}
	if err := checkVacant(ctx, tx, tables, limits); err != nil {
		return err
	}
	if err := empty(ctx, tx, tables); err != nil {
		return err
	}
	for _, table := range tables {
		if err := table.insert(ctx, tx, table.parentsFirst(ctx, from.reader)); err != nil {
			return err
		}
		// Otherwise the next table's foreign keys, and the first requests, are planned as for an empty one.
		if s.postgres {
			if _, err := tx.Exec(ctx, `ANALYZE "`+table.Name+`"`); err != nil {
				return fmt.Errorf("analyse table %s: %w", table.Name, err)
			}
		}
	}
	if err := tx.commit(ctx); err != nil {
		return fmt.Errorf("commit transaction: %w", err)
	}
	return nil
}

func empty(ctx context.Context, on session, tables []Table) error {
	for _, table := range slices.Backward(tables) {
		if _, err := on.Exec(ctx, `DELETE FROM "`+table.Name+`"`); err != nil {
			return fmt.Errorf("empty table %s: %w", table.Name, err)
		}
	}
	return nil
}
