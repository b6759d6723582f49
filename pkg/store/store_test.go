package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
)

func TestFailedTransactionLeavesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		failure := errors.New("changed my mind")
		err := st.Tx(t.Context(), func(q *db.Queries) error {
			require.NoError(t, q.SetDefaultModel(t.Context(), "m"))
			return failure
		})
		require.ErrorIs(t, err, failure)

		installation, err := st.Read().Installation(t.Context())
		require.NoError(t, err)
		require.Empty(t, installation.DefaultModelID)
	})
}

func TestSQLiteOpensAgainAtAnAwkwardPath(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my data #1? 100% 数据")
	require.NoError(t, os.Mkdir(dir, 0o700))
	file := filepath.Join(dir, "warren.db")

	st, err := store.OpenSQLite(t.Context(), file)
	require.NoError(t, err)
	require.NoError(t, st.Write().SetDefaultModel(t.Context(), "m"))
	require.NoError(t, st.Close())
	require.FileExists(t, file)

	st, err = store.OpenSQLite(t.Context(), file)
	require.NoError(t, err)
	defer st.Close()
	installation, err := st.Read().Installation(t.Context())
	require.NoError(t, err)
	require.Equal(t, "m", installation.DefaultModelID)
}

func TestReplicasMigrateTogether(t *testing.T) {
	t.Parallel()
	url := storetest.PostgresURL(t)
	var replicas errgroup.Group
	for range 5 {
		replicas.Go(func() error {
			st, err := storetest.Open(t.Context(), url)
			if err != nil {
				return err
			}
			return st.Close()
		})
	}
	require.NoError(t, replicas.Wait())
}

func TestNewerSchema(t *testing.T) {
	t.Parallel()
	url := storetest.PostgresURL(t)
	open := func() error {
		st, err := storetest.Open(t.Context(), url)
		if err != nil {
			return err
		}
		defer st.Close()
		_, err = st.Read().Installation(t.Context())
		return err
	}
	require.NoError(t, open())

	require.NoError(t, storetest.Exec(t.Context(), url, `ALTER TABLE installation ADD COLUMN later TEXT;
		INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))
	require.NoError(t, open(), "a migration that only adds must allow a rollback")

	require.NoError(t, storetest.Exec(t.Context(), url, "UPDATE installation SET oldest_generation = 99"))
	require.ErrorContains(t, open(), "too old")
}
