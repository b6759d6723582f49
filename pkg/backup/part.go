package backup

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"warren/pkg/store"
)

// loadPart inserts the rows of one entry of a table, and counts them.
func loadPart(ctx context.Context, into *store.Scratch, name string, part io.Reader, count *int64) error {
	known := slices.IndexFunc(into.Tables, func(table store.Table) bool { return table.Name == name })
	if known < 0 {
		return fmt.Errorf("the backup has a table %q, which version %d of the schema lacks", name, into.Version)
	}
	table, lines := into.Tables[known], json.NewDecoder(part)
	var names []string
	if err := lines.Decode(&names); err != nil {
		return damaged(err)
	}
	columns := make([]store.Column, len(names))
	for i, name := range names {
		known := slices.Index(columnNames(table), name)
		if known < 0 {
			return fmt.Errorf("the backup has a column %q in %s, which version %d of the schema lacks", name, table.Name, into.Version)
		}
		columns[i] = table.Columns[known]
	}
	table.Columns = columns
	return into.Insert(ctx, table, func(yield func([]store.Cell, error) bool) {
		for lines.More() {
			row, err := readRow(lines, table)
			if *count++; !yield(row, err) || err != nil {
				return
			}
		}
	})
}

func readRow(lines *json.Decoder, table store.Table) ([]store.Cell, error) {
	var values []json.RawMessage
	if err := lines.Decode(&values); err != nil {
		return nil, damaged(err)
	}
	if len(values) != len(table.Columns) {
		return nil, damaged(fmt.Errorf("a row of %s has %d values", table.Name, len(values)))
	}
	row, err := table.NewRow()
	for i, cell := range row {
		if err := json.Unmarshal(values[i], cell); err != nil {
			return nil, damaged(err)
		}
	}
	return row, err
}
