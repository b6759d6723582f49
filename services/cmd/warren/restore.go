package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"golang.org/x/term"

	"warren/pkg/backup"
	"warren/pkg/secret"
)

type restoreCommand struct {
	File  string `arg:"" help:"The backup, or - for stdin."`
	Check bool   `help:"Only read it, to show that it is whole and that the key opens it."`
	installationFlags
}

func (c restoreCommand) Run(ctx context.Context, log *slog.Logger) (err error) {
	defer func() { err = copyError(ctx, err, "the restore did not finish; run it again") }()
	if c.SecretKey == "" {
		return fmt.Errorf("--secret-key: is required; give the key that the backup was made with, "+
			"or set WARREN_SECRET_KEY_FILE to your copy of %s, which `warren serve` keeps in its --data", keyFile)
	}
	given, err := c.parse()
	if err != nil {
		return err
	}
	input := os.Stdin
	if c.File != standardStream {
		if input, err = os.Open(c.File); err != nil {
			return err
		}
		defer input.Close()
	} else if term.IsTerminal(int(input.Fd())) {
		return errors.New("stdin is a terminal; redirect it from the backup, and in a container leave out -t")
	}
	source, err := backup.Open(input, given.Accepted()...)
	if errors.Is(err, secret.ErrOtherKey) {
		return errors.New("--secret-key: this is not the key that the backup was made with; if this installation has another, give the backup's as --spare-secret-key")
	} else if err != nil {
		return err
	}
	taken := source.Taken.Format(time.RFC3339)
	if c.Check {
		summary, err := source.Check(ctx)
		if err == nil {
			fmt.Printf("The backup of %s is whole, and has %s.\n", taken, contents(summary))
		}
		return err
	}

	target, err := c.openUnused(ctx, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.close()) }()
	restored, err := source.Restore(ctx, backup.Installation{Store: target.store, Blobs: target.blobs}, target.key)
	if err != nil {
		return err
	}
	fmt.Printf("Restored the backup of %s: %s.\n", taken, contents(restored.Summary))
	if restored.NewKey {
		fmt.Println("Its secrets are now encrypted with this installation's key, so everyone has to sign in again.")
		fmt.Println("New backups need this installation's key. Keep a copy of it, and the old key for earlier backups.")
	}
	if restored.OpenRuns > 0 {
		fmt.Printf("Runs that had not ended: %d. They go on, and ask before they act outside Warren.\n", restored.OpenRuns)
	}
	return nil
}

// openUnused sets the stores up as a first start does, unless they are in use.
func (c restoreCommand) openUnused(ctx context.Context, log *slog.Logger) (*state, error) {
	// Opening would migrate it, and it may be the wrong one.
	if err := c.await(ctx, log, func() error {
		existing, err := c.attachStore(ctx)
		if errors.Is(err, errNoDatabase) {
			return nil
		} else if err != nil {
			return err
		}
		defer existing.Close()
		return backup.CheckUnused(ctx, existing)
	}); err != nil {
		return nil, err
	}
	if c.DatabaseURL == "" {
		if err := c.useKeyInData(); err != nil {
			return nil, flagged("data", err)
		}
	}
	c.NatsURL = "" // Runners find the open runs by themselves, so a restore needs none.
	return c.openWith(ctx, log, c.Data, copyLockLimit, backup.Begin)
}

// useKeyInData sees to it that `warren serve` will start on --data with no other flag.
func (c *restoreCommand) useKeyInData() error {
	kept, err := keysInData(c.Data)
	if err != nil {
		return err
	}
	if kept.SecretKey != "" {
		c.keyFlags = keyFlags{SecretKey: kept.SecretKey, SpareSecretKey: c.SecretKey}
		return nil
	}
	// A database that is there without that file is served with --secret-key.
	if _, err := os.Stat(filepath.Join(c.Data, databaseFile)); err == nil {
		return nil
	}
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(filepath.Join(c.Data, keyFile), strings.NewReader(strings.TrimSpace(c.SecretKey)+"\n"))
}
