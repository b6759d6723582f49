package backup

import (
	"database/sql"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/store"
	"warren/pkg/store/storetest"
)

// A new table is backed up by itself. This fails for one that would not come back right.
func TestEveryTableCanBeBackedUp(t *testing.T) {
	t.Parallel()
	schema, err := store.NewScratch(t.Context(), store.LatestVersion())
	require.NoError(t, err)
	defer schema.Close()
	namesBlob, covered := regexp.MustCompile(`blob|package|object`), []string{"library_versions.package_id"}
	var names []string
	for _, table := range schema.Tables {
		if names = append(names, table.Name); !isKept(table) {
			continue
		}
		_, err := table.NewRow()
		require.NoError(t, err)
		for _, parent := range table.Parents {
			assert.NotContains(t, local, parent, "%s refers to a table that is left out", table.Name)
		}
		for _, column := range table.Columns {
			if name := table.Name + "." + column.Name; column.Name != "blob_key" && !slices.Contains(covered, name) {
				assert.NotRegexp(t, namesBlob, column.Name, "call %s blob_key, or add a view like library_blobs", name)
			}
		}
	}
	assert.Subset(t, names, slices.Concat(local, remade))

	database := storetest.PostgresURL(t)
	st, err := storetest.Open(t.Context(), database)
	require.NoError(t, err)
	require.NoError(t, st.Close())
	postgres, err := sql.Open("pgx", database)
	require.NoError(t, err)
	defer postgres.Close()
	var tables, sequences int
	require.NoError(t, postgres.QueryRowContext(t.Context(), `SELECT
		(SELECT count(*) FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'goose%'),
		(SELECT count(*) FROM pg_sequences WHERE sequencename NOT LIKE 'goose%')`).Scan(&tables, &sequences))
	assert.Len(t, names, tables, "tables are discovered from the migrations, on SQLite")
	assert.Zero(t, sequences, "a restore sets no sequence")
}
