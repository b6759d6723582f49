package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/natefinch/atomic"
	"golang.org/x/term"

	"warren/pkg/backup"
	"warren/pkg/blob"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/workspace"
)

// standardStream stands for stdout or stdin in place of a file.
const standardStream = "-"

type backupCommand struct {
	File        string `arg:"" help:"Where to write it, or - for stdout."`
	SkipMissing bool   `help:"Go on if the blob store has lost the contents of files."`
	installationFlags
}

func (c backupCommand) Run(ctx context.Context, log *slog.Logger) (err error) {
	defer func() { err = copyError(ctx, err, "no backup was made") }()
	trust, err := c.trust()
	if err != nil {
		return err
	}
	var from backup.Installation
	if err := c.await(ctx, log, func() (err error) {
		from.Store, err = c.attachStore(ctx)
		return err
	}); err != nil {
		return err
	}
	defer from.Store.Close()
	key, err := c.givenKey()
	if err != nil {
		return err
	}
	var blobs blob.StoreCloser
	if err := c.await(ctx, log, func() (err error) {
		blobs, err = c.attachBlobs(ctx, trust)
		return flagged("blob-url", err)
	}); err != nil {
		return err
	}
	defer blobs.Close()
	from.Blobs = blobs
	if err := workspace.CheckPair(ctx, from.Store, blobs); err != nil {
		return flagged("blob-url", err)
	}

	if err := checkReplaceable(ctx, c.File, from.Store); err != nil {
		return err
	}
	var summary backup.Summary
	switch err := writeWhole(c.File, func(w io.Writer) (err error) {
		summary, err = backup.Write(ctx, w, from, backup.Options{Key: key, SkipMissing: c.SkipMissing})
		return err
	}); {
	case errors.Is(err, backup.ErrWrongKey):
		return errWrongKey
	case errors.Is(err, backup.ErrMissingBlob):
		return fmt.Errorf("%w; `warren doctor` counts such files, and --skip-missing backs up all the rest", err)
	case err != nil:
		return err
	}
	fmt.Fprintf(os.Stderr, "Backed up %s.\nIt is encrypted with the secret key, which is not in it. Without a copy of that key it can't be restored.\n", contents(summary))
	return nil
}

// givenKey does not read --data, which would make backups for someone who may not know that there is a key.
func (c backupCommand) givenKey() (secret.Key, error) {
	if c.SecretKey != "" {
		return c.parse()
	}
	file, advice := filepath.Join(c.Data, keyFile), "give the one that the services have"
	if _, err := os.Stat(file); err == nil {
		advice = fmt.Sprintf("keep a copy of %s somewhere that outlives this machine, then set WARREN_SECRET_KEY_FILE=%[1]s and run this again", file)
	}
	return secret.Key{}, errors.New("--secret-key: is required, because a backup is encrypted with it and can't be restored without it; " + advice)
}

func contents(summary backup.Summary) string {
	text := fmt.Sprintf("%s rows and %s blobs (%s)", humanize.Comma(summary.Rows), humanize.Comma(summary.Blobs), humanize.IBytes(uint64(summary.BlobBytes)))
	if summary.Missing > 0 {
		text += fmt.Sprintf(", without %d that the blob store had lost", summary.Missing)
	}
	return text
}

// copyError makes a signal a failure, which for a service it is not, and keeps people's file names out of a scheduler's log.
func copyError(ctx context.Context, err error, outcome string) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return errors.New("interrupted, so " + outcome)
	}
	return errors.New(workspace.HideNames(err.Error()))
}

// writeWhole gives a file its name only once it is whole and on the disk.
func writeWhole(file string, write func(io.Writer) error) error {
	if file == standardStream {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("stdout is a terminal, which would alter the backup; redirect it, and in a container leave out -t")
		}
		return write(os.Stdout)
	}
	partial, err := os.CreateTemp(filepath.Dir(file), "."+filepath.Base(file)+".*.partial")
	if err != nil {
		return fmt.Errorf("no file can be made in the folder of %s: %w", file, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	if err = write(partial); err == nil {
		err = partial.Sync()
	}
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(partial.Name(), file)
}

// checkReplaceable keeps a slip of the hand from destroying anything but an earlier backup,
// and a schedule from destroying the one that a new installation is waiting for.
func checkReplaceable(ctx context.Context, file string, from *store.Store) error {
	info, err := os.Lstat(file)
	switch {
	case file == "":
		return errors.New("the file's name is empty; name a file, or - for stdout")
	case file == standardStream || errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a folder, a link or a device; name a file, or - for stdout", file)
	case info.Size() == 0:
		return nil
	}
	existing, err := os.Open(file)
	if err != nil {
		return err
	}
	defer existing.Close()
	start, err := io.ReadAll(io.LimitReader(existing, int64(len(secret.StreamStart))))
	if err != nil {
		return err
	}
	if string(start) != secret.StreamStart {
		return fmt.Errorf("%s exists and is not a backup, so it is not replaced", file)
	}
	switch err := backup.CheckUnused(ctx, from); {
	case err == nil:
		return fmt.Errorf("this installation has nothing in it yet, so it does not replace the backup in %s; restore that, or name another file", file)
	case !errors.Is(err, backup.ErrInUse):
		return err
	}
	return nil
}
