package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"warren/pkg/audit"
	"warren/pkg/blob"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/version"
	"warren/pkg/workspace"
)

// ErrMissingBlob means that the store has lost the contents of a file.
var ErrMissingBlob = errors.New("the blob store lacks the contents of a file")

// ErrWrongKey means that an installation has none of the keys that were given.
var ErrWrongKey = errors.New("this is not the key that the database was written with")

// Options say how to write a backup.
type Options struct {
	// Key must accept the one that the database was written with, which encrypts the backup.
	Key secret.Key
	// SkipMissing counts a lost blob, instead of failing with [ErrMissingBlob].
	SkipMissing bool
}

// Write backs an installation up, at whatever version its schema has. After an
// error, what it has written can't be restored.
func Write(ctx context.Context, w io.Writer, from Installation, options Options) (Summary, error) {
	if _, err := keyOf(ctx, from.Store, options.Key); err != nil {
		return Summary{}, err
	}
	// Every blob that the snapshot names is there at that moment, and so stays.
	resume, err := pauseDeletion(ctx, from.Store)
	if err != nil {
		return Summary{}, err
	}
	defer resume()
	taken := time.Now().UTC().Truncate(time.Second)
	if err := audit.Record(ctx, from.Store.Write(), act("backup.start", taken)); err != nil {
		return Summary{}, err
	}
	snapshot, err := from.Store.Snapshot(ctx, isKept)
	if err != nil {
		return Summary{}, fmt.Errorf("copy the database: %w", err)
	}
	defer snapshot.Close()
	// It may have been rotated since the first look.
	key, err := keyOf(ctx, snapshot.Store, options.Key)
	if err != nil {
		return Summary{}, err
	}

	out, err := newArchiveWriter(w, key, Manifest{Format: format, Schema: snapshot.Version, Warren: version.String(), Taken: taken})
	if err != nil {
		return Summary{}, err
	}
	for _, table := range keptTables(snapshot) {
		if err := out.addTable(table, snapshot.Rows(ctx, table)); err != nil {
			return Summary{}, err
		}
	}
	for _, source := range keptBlobSources(snapshot) {
		if err := copyBlobs(ctx, out, snapshot, source, from.Blobs, options.SkipMissing); err != nil {
			return Summary{}, err
		}
	}
	if err := out.finish(); err != nil {
		return Summary{}, err
	}
	return out.summary, audit.Record(ctx, from.Store.Write(), act("backup.finish", taken))
}

// act names a backup by its time, which joins its entries across installations.
func act(action string, taken time.Time) audit.Act {
	return audit.Act{Action: action, TargetName: taken.Format(time.RFC3339), Details: audit.Details{"from": "shell"}}
}

func keyOf(ctx context.Context, st *store.Store, given secret.Key) (secret.Key, error) {
	installation, err := st.Read().Identity(ctx)
	if err != nil {
		return secret.Key{}, fmt.Errorf("read the installation: %w", err)
	}
	key, accepted := given.Having(installation.KeyFingerprint)
	if !accepted {
		return key, ErrWrongKey
	}
	return key, nil
}

func copyBlobs(ctx context.Context, out *archiveWriter, snapshot *store.Scratch, source string, blobs blob.Store, skipMissing bool) error {
	for key, err := range snapshot.BlobKeys(ctx, source) {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		content, err := blobs.Open(ctx, key)
		switch {
		case err == nil:
			err = errors.Join(out.addBlob(key, content), content.Close())
		case !errors.Is(err, blob.ErrNotFound):
		case slices.Contains(remade, source):
			continue
		case skipMissing:
			out.summary.Missing++
			continue
		default:
			return fmt.Errorf("%w: %s", ErrMissingBlob, workspace.HideNames(key))
		}
		if err != nil {
			return fmt.Errorf("copy a blob: %w", err)
		}
	}
	return nil
}
