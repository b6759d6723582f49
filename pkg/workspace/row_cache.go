package workspace

import (
	"slices"
	"time"

	"github.com/maypok86/otter/v2"

	"warren/pkg/store/db"
)

const (
	maxCachedRows = 20_000
	// rowLifetime keeps a row from long outlasting a history that has been forgotten.
	rowLifetime = 10 * time.Minute
)

// rowCache has what has been read of definitions, at revisions that runs were pinned to. Those never change.
// A personal tree's may: one that is erased begins again from its first revision.
type rowCache = otter.Cache[rowQuery, []db.FileVersion]

type rowQuery struct {
	treeID   string
	revision int64
	// A query for one path has only from.
	from, to, ending string
	most             int
}

// CachingDefinitions returns an opener whose runs read each part of a definition's index once. It is for a runner.
func (o *Opener) CachingDefinitions() *Opener {
	caching := *o
	caching.rows = otter.Must(&otter.Options[rowQuery, []db.FileVersion]{
		MaximumWeight:    maxCachedRows,
		Weigher:          func(_ rowQuery, rows []db.FileVersion) uint32 { return uint32(1 + len(rows)) },
		ExpiryCalculator: otter.ExpiryWriting[rowQuery, []db.FileVersion](rowLifetime),
	})
	return &caching
}

// cached returns rows that are the caller's own to change.
func (t *tree) cached(query rowQuery, read func() ([]db.FileVersion, error)) ([]db.FileVersion, error) {
	if t.rowCache == nil || t.at != t.cachedAt || t.at == Latest {
		return read()
	}
	query.treeID, query.revision = t.id, t.at
	rows, found := t.rowCache.GetIfPresent(query)
	if !found {
		var err error
		if rows, err = read(); err != nil {
			return nil, err
		}
		t.rowCache.Set(query, rows)
	}
	return slices.Clone(rows), nil
}
