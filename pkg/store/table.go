package store

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Table is one of the schema's, for code that treats all alike.
type Table struct {
	Name    string
	Columns []Column
	// Parents are the other tables that it refers to.
	Parents []string
	// parentColumn refers to keyColumn of another row of the same table. Both may be empty.
	parentColumn, keyColumn string
}

// Column is one of a table's.
type Column struct {
	Name string
	// Type is as the migration declared it, in capitals.
	Type string
}

// Cell holds one value of a row, or null. Either engine scans into it and takes it
// as a parameter, and it has a JSON form.
type Cell = any

// NewRow returns a cell for each column.
func (t Table) NewRow() ([]Cell, error) {
	row := make([]Cell, len(t.Columns))
	for i, column := range t.Columns {
		switch column.Type {
		case "TEXT", "BYTEWISE_TEXT":
			row[i] = new(*string)
		case "INTEGER", "BIGINT":
			row[i] = new(*int64)
		case "BOOLEAN":
			row[i] = new(*bool)
		case "DOUBLE PRECISION":
			row[i] = new(*float64)
		case "BYTEA":
			row[i] = new(*[]byte)
		default:
			return nil, fmt.Errorf("column %s.%s has the type %s, which can't be copied", t.Name, column.Name, column.Type)
		}
	}
	return row, nil
}

func (t Table) columnList() string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = `"` + column.Name + `"`
	}
	return strings.Join(names, ", ")
}

// Rows yields each row in cells of its own.
type Rows = iter.Seq2[[]Cell, error]

// read yields the rows of a query for all the table's columns.
func (t Table) read(ctx context.Context, from session, query string) Rows {
	return func(yield func([]Cell, error) bool) {
		err := each(ctx, from, query, nil, func(rows pgx.Rows) (bool, error) {
			row, err := t.NewRow()
			if err == nil {
				err = rows.Scan(row...)
			}
			for _, cell := range row {
				// SQLite gives an empty value as a nil slice, which would be written as null.
				if bytes, ok := cell.(**[]byte); ok && *bytes != nil && **bytes == nil {
					**bytes = []byte{}
				}
			}
			return err == nil && yield(row, nil), err
		})
		if err != nil {
			yield(nil, fmt.Errorf("read table %s: %w", t.Name, err))
		}
	}
}

func (t Table) all(ctx context.Context, from session) Rows {
	return t.read(ctx, from, fmt.Sprintf(`SELECT %s FROM "%s"`, t.columnList(), t.Name))
}

// parentsFirst is all, in an order in which a table that refers to itself can be filled.
func (t Table) parentsFirst(ctx context.Context, from session) Rows {
	if t.parentColumn == "" {
		return t.all(ctx, from)
	}
	return t.read(ctx, from, fmt.Sprintf(`WITH RECURSIVE line (line_key, line_depth) AS (
			SELECT "%[3]s", 0 FROM "%[2]s" WHERE "%[4]s" IS NULL
			UNION ALL SELECT "%[3]s", line_depth + 1 FROM "%[2]s" JOIN line ON "%[4]s" = line_key
		) SELECT %[1]s FROM "%[2]s" LEFT JOIN line ON "%[3]s" = line_key ORDER BY line_depth`, t.columnList(), t.Name, t.keyColumn, t.parentColumn))
}

// One INSERT takes rows until it has this many parameters, or bytes.
const batchParameters, batchBytes = 250, 1 << 20

func (t Table) insert(ctx context.Context, into session, rows Rows) error {
	var values []string
	var parameters []any
	size := 0
	flush := func() error {
		if len(values) == 0 {
			return nil
		}
		_, err := into.Exec(ctx, fmt.Sprintf(`INSERT INTO "%s" (%s) VALUES %s`, t.Name, t.columnList(), strings.Join(values, ", ")), parameters...)
		if err != nil {
			return fmt.Errorf("fill table %s: %w", t.Name, err)
		}
		values, parameters, size = nil, nil, 0
		return nil
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		places := make([]string, len(row))
		for i, cell := range row {
			value, length := parameter(cell)
			parameters, size = append(parameters, value), size+length
			places[i] = fmt.Sprint("$", len(parameters))
		}
		if values = append(values, "("+strings.Join(places, ", ")+")"); len(parameters) >= batchParameters || size >= batchBytes {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// parameter returns what a cell holds, and about how many bytes that has.
func parameter(cell Cell) (any, int) {
	switch cell := cell.(type) {
	case **string:
		if *cell != nil {
			return Text(**cell), len(**cell) // SQLite takes text that PostgreSQL refuses.
		}
	case **[]byte:
		if *cell != nil {
			return **cell, len(**cell)
		}
	case **int64:
		return *cell, 0
	case **bool:
		return *cell, 0
	case **float64:
		return *cell, 0
	}
	return nil, 0
}

// each calls one for each row of a query, until it returns false.
func each(ctx context.Context, from session, query string, parameters []any, one func(pgx.Rows) (more bool, _ error)) error {
	rows, err := from.Query(ctx, query, parameters...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if more, err := one(rows); !more || err != nil {
			return err
		}
	}
	return rows.Err()
}
