package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"warren/pkg/audit"
	"warren/pkg/blob"
	"warren/pkg/schedule"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/vault"
)

// ErrInUse means that a restore would replace something.
var ErrInUse = errors.New("this installation is in use, and a backup is restored only into a new one")

// Restored is what a restore has done.
type Restored struct {
	Summary
	// OpenRuns had not ended when the backup was taken.
	OpenRuns int64
	// NewKey means that the installation's key is not the backup's, so nobody is signed in.
	NewKey bool
}

// CheckUnused fails with [ErrInUse] unless a database has no more than starting Warren leaves. It changes nothing.
func CheckUnused(ctx context.Context, st *store.Store) error {
	version, err := st.Version(ctx)
	if err != nil || version == 0 {
		return err
	}
	schema, err := store.NewScratch(ctx, version)
	if err != nil {
		return fmt.Errorf("look into the database: %w", err)
	}
	defer schema.Close()
	return inUse(st.CheckVacant(ctx, keptTables(schema), unusedRows))
}

func inUse(err error) error {
	if occupied, ok := errors.AsType[*store.OccupiedError](err); ok {
		return fmt.Errorf("%w (%w); give an empty database and blob store", ErrInUse, occupied)
	}
	return err
}

// Restore brings the backup into an unused installation, which has a current schema, a
// key and a paired blob store, and keeps those. Its services may be running: blobs count
// for nothing until the rows that name them are committed, all at once and last.
func (b *Reader) Restore(ctx context.Context, into Installation, key secret.Key) (Restored, error) {
	if err := CheckUnused(ctx, into.Store); err != nil {
		return Restored{}, err
	}
	resume, err := pauseDeletion(ctx, into.Store)
	if err != nil {
		return Restored{}, err
	}
	defer resume()
	rows, summary, err := b.load(ctx, func(ctx context.Context, key string, size int64, content io.Reader) error {
		return putOnce(ctx, into.Blobs, key, size, content)
	})
	if err != nil {
		return Restored{}, err
	}
	defer rows.Close()
	restored := Restored{Summary: summary}
	if restored.NewKey, err = b.adopt(ctx, rows.Store, into.Store, key); err != nil {
		return Restored{}, err
	}
	if restored.OpenRuns, err = rows.Write().RestoreOpenRuns(ctx); err != nil {
		return Restored{}, fmt.Errorf("release the open runs: %w", err)
	}
	if err := rows.Write().RestoreOpenMessages(ctx); err != nil {
		return Restored{}, fmt.Errorf("note the channels' open messages: %w", err)
	}
	if err := schedule.SkipBacklog(ctx, rows.Store); err != nil {
		return Restored{}, fmt.Errorf("skip the schedules' past times: %w", err)
	}
	if err := audit.Record(ctx, rows.Write(), act("backup.restore", b.Taken)); err != nil {
		return Restored{}, err
	}
	return restored, inUse(into.Store.Replace(ctx, rows, keptTables(rows), unusedRows))
}

// adopt gives the backup's rows the name and the key of the installation that they go into.
// With a name of its own, it can never be paired with the blob store of the one that was backed up.
func (b *Reader) adopt(ctx context.Context, rows, into *store.Store, given secret.Key) (newKey bool, _ error) {
	key, err := keyOf(ctx, into, given)
	if err != nil {
		return false, err
	}
	target, err := into.Read().Identity(ctx)
	if err != nil {
		return false, fmt.Errorf("read the installation: %w", err)
	}
	if err := rows.Write().RenameInstallation(ctx, target.Name); err != nil {
		return false, fmt.Errorf("rename the installation: %w", err)
	}
	// The installation that was backed up may have had the mark of [Begin].
	if err := rows.Write().SetRestoring(ctx, false); err != nil {
		return false, fmt.Errorf("mark the restore as finished: %w", err)
	}
	for _, candidate := range b.keys {
		switch old, err := keyOf(ctx, rows, candidate); {
		case errors.Is(err, ErrWrongKey):
		case err != nil || old.Fingerprint() == key.Fingerprint():
			return false, err
		default:
			_, err := vault.New(rows, key.WithSpare(old)).Rotate(ctx)
			return true, err
		}
	}
	return false, ErrWrongKey
}

// putOnce keeps what an interrupted restore has stored under the key, if that is whole.
func putOnce(ctx context.Context, blobs blob.Store, key string, size int64, content io.Reader) error {
	stored, storedSize, err := digestOf(ctx, blobs, key)
	switch {
	case errors.Is(err, blob.ErrNotFound):
		err = blobs.Put(ctx, key, content)
	case err != nil:
	case storedSize != size:
		if err = blobs.Delete(ctx, key); err == nil {
			err = blobs.Put(ctx, key, content)
		}
	default:
		wanted := sha256.New()
		if _, err = io.Copy(wanted, content); err == nil && !bytes.Equal(stored, wanted.Sum(nil)) {
			err = errors.Join(errors.New("an earlier restore left a damaged one; run this again"), blobs.Delete(ctx, key))
		}
	}
	if err != nil {
		return fmt.Errorf("store a blob: %w", err)
	}
	return nil
}

func digestOf(ctx context.Context, blobs blob.Store, key string) (digest []byte, size int64, _ error) {
	content, err := blobs.Open(ctx, key)
	if err != nil {
		return nil, 0, err
	}
	defer content.Close()
	hash := sha256.New()
	size, err = io.Copy(hash, content)
	return hash.Sum(nil), size, err
}
