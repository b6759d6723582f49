package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

func (s *Store) Query(ctx context.Context, query string, args ...any) (pgx.Rows, error) {
	return s.writer.Query(ctx, query, args...)
}

var NewScratchOf = newScratch
