package store_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/access/accesstest"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func tableOf(scratch *store.Scratch, name string) store.Table {
	return scratch.Tables[slices.IndexFunc(scratch.Tables, func(table store.Table) bool { return table.Name == name })]
}

func rowsOf(t *testing.T, scratch *store.Scratch, name string) (rows []string) {
	t.Helper()
	for row, err := range scratch.Rows(t.Context(), tableOf(scratch, name)) {
		require.NoError(t, err)
		encoded, err := json.Marshal(row)
		require.NoError(t, err)
		rows = append(rows, string(encoded))
	}
	return rows
}

func TestSnapshotIsOfOneMomentAndHoldsUpNoWriter(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		accesstest.User(t, st, "before")
		snapshot, err := st.Snapshot(t.Context(), func(table store.Table) bool {
			accesstest.Agent(accesstest.User(t, st, "beside "+table.Name), t, st)
			return true
		})
		require.NoError(t, err)
		defer snapshot.Close()
		assert.Len(t, rowsOf(t, snapshot, "users"), 1)
		assert.Empty(t, rowsOf(t, snapshot, "agents"))
	})
}

// Emptying the log waits for every reader, with the write lock held.
func TestScrubIsPutOffDuringABackup(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "warren.db")
	st, err := store.OpenSQLite(t.Context(), file)
	require.NoError(t, err)
	defer st.Close()
	logAfterScrub := func(lease time.Duration) int64 {
		require.NoError(t, st.Write().RenewBackup(t.Context(), db.RenewBackupParams{ID: "b", LeaseUs: lease.Microseconds()}))
		require.NoError(t, st.Scrub(t.Context()))
		log, err := os.Stat(file + "-wal")
		require.NoError(t, err)
		return log.Size()
	}
	assert.NotZero(t, logAfterScrub(time.Hour))
	assert.Zero(t, logAfterScrub(-time.Second))
}

func TestRowsOfAnOlderSchemaAreMigratedOn(t *testing.T) {
	t.Parallel()
	scratch, err := store.NewScratchOf(t.Context(), fstest.MapFS{
		"migrations/1_first.sql": {Data: []byte(`-- +goose Up
			CREATE TABLE notes (title TEXT PRIMARY KEY);
			CREATE TABLE labels (title TEXT REFERENCES notes ON DELETE CASCADE);
			INSERT INTO notes VALUES ('shipped, and deleted since');`)},
		"migrations/2_second.sql": {Data: []byte(`-- +goose Up
			DELETE FROM notes WHERE title = 'retired';
			ALTER TABLE notes ADD COLUMN size BIGINT;
			UPDATE notes SET size = length(title);
			CREATE TABLE pictures (blob_key TEXT);`)},
	}, 1)
	require.NoError(t, err)
	defer scratch.Close()
	require.Empty(t, scratch.BlobSources)
	for _, name := range []string{"labels", "notes"} {
		require.NoError(t, scratch.Insert(t.Context(), tableOf(scratch, name), func(yield func([]store.Cell, error) bool) {
			_ = yield([]store.Cell{new(new("kept"))}, nil) && yield([]store.Cell{new(new("retired"))}, nil)
		}))
	}

	require.NoError(t, scratch.Upgrade(t.Context()))

	assert.EqualValues(t, 2, scratch.Version)
	assert.Equal(t, []string{`["kept",4]`}, rowsOf(t, scratch, "notes"))
	assert.Equal(t, []string{`["kept"]`}, rowsOf(t, scratch, "labels"))
	assert.Equal(t, []string{"pictures"}, scratch.BlobSources)
}
