package store

import (
	"context"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"
)

const keysPerPage = 1000

// BlobKeys yields each key in one of [Scratch.BlobSources], once. No query is open while it yields.
func (s *Store) BlobKeys(ctx context.Context, source string) iter.Seq2[string, error] {
	query := fmt.Sprintf(`SELECT DISTINCT blob_key FROM "%s" WHERE blob_key > $1 ORDER BY blob_key LIMIT %d`, source, keysPerPage)
	return func(yield func(string, error) bool) {
		for after := ""; ; {
			var page []string
			err := each(ctx, bounded{s.reader, s.engine}, query, []any{after}, func(rows pgx.Rows) (bool, error) {
				err := rows.Scan(&after)
				page = append(page, after)
				return true, err
			})
			if err != nil {
				yield("", fmt.Errorf("list the blobs of %s: %w", source, err))
				return
			}
			for _, key := range page {
				if !yield(key, nil) {
					return
				}
			}
			if len(page) < keysPerPage {
				return
			}
		}
	}
}

// HasBlobKey reports whether [Store.BlobKeys] would yield a key.
func (s *Store) HasBlobKey(ctx context.Context, source, key string) (has bool, _ error) {
	err := bounded{s.reader, s.engine}.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM "`+source+`" WHERE blob_key = $1)`, key).Scan(&has)
	return has, err
}
