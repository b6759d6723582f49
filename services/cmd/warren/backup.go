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
	"warren/pkg/secret"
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
	// Reading it from --data would make backups for someone who may not know that there is a key.
	if c.SecretKey == "" {
		return fmt.Errorf("--secret-key: is required, because a backup is encrypted with it and can't be restored without it; "+
			"keep a copy of %s somewhere that outlives this machine, and give it as WARREN_SECRET_KEY", filepath.Join(c.Data, keyFile))
	}
	key, err := c.parse()
	if err != nil {
		return err
	}
	trust, err := loadTrust(c.CAFile)
	if err != nil {
		return flagged("ca-file", err)
	}
	var from backup.Installation
	if err := c.await(ctx, log, func() (err error) {
		from.Store, err = c.attachStore(ctx)
		return err
	}); err != nil {
		return err
	}
	defer from.Store.Close()
	var blobs blobBackend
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
	if err := checkReplaceable(file); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(file), "."+filepath.Base(file)+".*.partial")
	if err != nil {
		return err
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

// checkReplaceable keeps a slip of the hand from destroying anything but an earlier backup.
func checkReplaceable(file string) error {
	info, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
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
	if err == nil && string(start) != secret.StreamStart {
		return fmt.Errorf("%s exists and is not a backup, so it is not replaced", file)
	}
	return err
}
