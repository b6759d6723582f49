package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"warren/pkg/blob/s3"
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

func (f installationFlags) attachBlobs(ctx context.Context, trust *tls.Config) (blobBackend, error) {
	if bucket, err := parseURL(f.BlobURL, "s3"); err == nil {
		return s3.Attach(ctx, bucket, trust)
	}
	folder := ""
	if location, err := parseURL(f.BlobURL, "file"); err == nil && location.Host == "" {
		folder = localPath(location)
	} else if f.BlobURL == "" {
		folder = filepath.Join(f.Data, "blobs")
	}
	if _, err := os.Stat(folder); folder != "" && err != nil {
		return nil, err
	}
	return openBlobs(ctx, f.BlobURL, f.Data, trust)
}
