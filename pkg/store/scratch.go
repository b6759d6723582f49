package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// ErrNewer means that a schema has migrations which this binary lacks.
var ErrNewer = errors.New("its schema is from a newer Warren")

// Scratch is a private database in a temporary file, which has no name and so
// ends with the process. Data rests in one between a store and a backup, so that
// no transaction waits for either, and so that it can be migrated on the way.
// It has one connection: finish with [Scratch.Rows] before the next call.
type Scratch struct {
	*Store
	// Version is that of its schema.
	Version int64
	// Tables has each after those that it refers to.
	Tables []Table
	// BlobSources are the tables and views that have a column blob_key.
	BlobSources []string

	migrator *goose.Provider
}

// NewScratch returns one with a version of the schema and no rows, not even those that migrations insert.
func NewScratch(ctx context.Context, version int64) (*Scratch, error) {
	if version > LatestVersion() {
		return nil, fmt.Errorf("%w: it has version %d, and this one knows up to %d", ErrNewer, version, LatestVersion())
	}
	return newScratch(ctx, migrations, version)
}

func newScratch(ctx context.Context, source fs.FS, version int64) (_ *Scratch, err error) {
	pool := newSQLitePool("file:?_synchronous=OFF", 1)
	only := pool.fair()
	s := &Scratch{Store: &Store{reader: only, writer: only, reserved: only}}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("make a temporary database: %w", err), s.Close())
		}
	}()
	if s.migrator, err = newMigrator(pool.connections, goose.DialectSQLite3, source); err != nil {
		return nil, err
	}
	if _, err := s.migrator.UpTo(ctx, version); err != nil {
		return nil, err
	}
	if err := s.describe(ctx); err != nil {
		return nil, err
	}
	return s, empty(ctx, pool, s.Tables)
}

// Rows yields those of one of its tables.
func (s *Scratch) Rows(ctx context.Context, table Table) Rows {
	return table.all(ctx, s.reader)
}

// Insert adds rows. Until [Scratch.Upgrade] they may come in any order.
func (s *Scratch) Insert(ctx context.Context, table Table, rows Rows) error {
	return table.insert(ctx, s.writer, rows)
}

// Upgrade applies the remaining migrations, to the same effect as on a store that had these rows.
func (s *Scratch) Upgrade(ctx context.Context) error {
	if _, err := s.writer.Exec(ctx, "PRAGMA foreign_keys = on"); err != nil {
		return err
	}
	if _, err := s.migrator.Up(ctx); err != nil {
		return fmt.Errorf("migrate the schema: %w", err)
	}
	return s.describe(ctx)
}

// describe reads the schema, which is the same on both engines.
func (s *Scratch) describe(ctx context.Context) (err error) {
	if s.Version, err = s.Store.Version(ctx); err != nil {
		return err
	}
	var names []string
	tables := map[string]Table{}
	s.BlobSources = nil
	err = each(ctx, s.reader, `SELECT s.name, s.type, c.name, upper(c.type), COALESCE(k."table", ''),
			COALESCE(k."to", (SELECT name FROM pragma_table_info(s.name) WHERE pk = 1), '')
		FROM sqlite_schema s JOIN pragma_table_info(s.name) c LEFT JOIN pragma_foreign_key_list(s.name) k ON k."from" = c.name
		WHERE s.type IN ('table', 'view') AND s.name NOT LIKE 'sqlite!_%' ESCAPE '!' AND s.name <> 'goose_db_version'
		ORDER BY s.name, c.cid`, nil, func(rows pgx.Rows) (bool, error) {
		var name, kind, parent, key string
		var column Column
		if err := rows.Scan(&name, &kind, &column.Name, &column.Type, &parent, &key); err != nil {
			return false, err
		}
		if column.Name == "blob_key" {
			s.BlobSources = append(s.BlobSources, name)
		}
		if kind == "view" {
			return true, nil
		}
		table, known := tables[name]
		if !known {
			table.Name, names = name, append(names, name)
		}
		if !slices.Contains(table.Columns, column) {
			table.Columns = append(table.Columns, column)
		}
		if parent == name {
			table.parentColumn, table.keyColumn = column.Name, key
		} else if parent != "" {
			table.Parents = append(table.Parents, parent)
		}
		tables[name] = table
		return true, nil
	})
	if err != nil {
		return fmt.Errorf("read the schema: %w", err)
	}
	for s.Tables = nil; len(names) > 0; {
		next := slices.IndexFunc(names, func(name string) bool {
			return !slices.ContainsFunc(tables[name].Parents, func(parent string) bool { return slices.Contains(names, parent) })
		})
		if next < 0 {
			return fmt.Errorf("the foreign keys of %v form a cycle", names)
		}
		s.Tables = append(s.Tables, tables[names[next]])
		names = slices.Delete(names, next, next+1)
	}
	return nil
}
