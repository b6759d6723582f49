package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"warren/pkg/blob"
	"warren/pkg/store"
)

// copyLockLimit is how long a transaction that copies tables may stand still. It waits
// only for the local disk, but for much longer than a service's ever does.
const copyLockLimit = time.Minute

// errNoDatabase is from a database that Warren has never started on.
var errNoDatabase = errors.New("has no Warren database")

// installationFlags find an installation's stores as `warren serve` does, but
// create, migrate and mark nothing.
type installationFlags struct {
	dataFlags
	stateFlags
}

func (f installationFlags) attachStore(ctx context.Context) (st *store.Store, err error) {
	flag, place := "data", f.Data
	if f.DatabaseURL == "" {
		if st, err = store.AttachSQLite(filepath.Join(f.Data, databaseFile)); errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%s %w", place, errNoDatabase)
		}
	} else {
		var database store.Postgres
		if database, err = f.postgres(copyLockLimit); err != nil {
			return nil, err
		}
		flag, place = "database-url", "this"
		st, err = database.Attach(ctx)
	}
	if err != nil {
		return nil, flagged(flag, err)
	}
	version, err := st.Version(ctx)
	if err == nil && version == 0 {
		err = fmt.Errorf("%s %w", place, errNoDatabase)
	}
	if err != nil {
		return nil, flagged(flag, errors.Join(err, st.Close()))
	}
	return st, nil
}

func (f installationFlags) attachBlobs(ctx context.Context, trust *tls.Config) (blob.StoreCloser, error) {
	return f.openBlobs(ctx, f.Data, trust, false)
}
