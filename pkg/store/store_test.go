package store_test

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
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

// On PostgreSQL a statement that returns nothing is sent with a later one.
func TestAStatementThatIsHeldBackKeepsItsPlaceAndItsFailure(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx, group := t.Context(), db.CreateGroupParams{ID: "g", Name: "g", NameKey: "g"}
		require.NoError(t, st.Tx(ctx, func(q *db.Queries) error {
			for i := range 200 {
				require.NoError(t, q.SetDefaultModel(ctx, strings.Repeat("large", i/150*i*20)))
				require.NoError(t, q.SetDefaultModel(ctx, strconv.Itoa(i)))
			}
			installation, err := q.Installation(ctx)
			require.Equal(t, "199", installation.DefaultModelID)
			return cmp.Or(err, q.CreateGroup(ctx, group))
		}))

		for name, next := range map[string]func(*db.Queries){
			"the commit":                        func(*db.Queries) {},
			"a query whose failure is not read": func(q *db.Queries) { _, _ = q.Installation(ctx) },
		} {
			require.Error(t, st.Tx(ctx, func(q *db.Queries) error {
				err := cmp.Or(q.SetDefaultModel(ctx, "lost"), q.CreateGroup(ctx, group))
				next(q)
				return err
			}), name)
			installation, err := st.Read().Installation(ctx)
			require.NoError(t, err)
			require.Equal(t, "199", installation.DefaultModelID, name)
		}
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
