package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warren/pkg/blob"
	"warren/pkg/blob/disk"
	"warren/pkg/bus"
	"warren/pkg/profile"
	"warren/pkg/secret"
	"warren/pkg/store"
)

// stateFlags say where an installation keeps what it knows.
type stateFlags struct {
	Data        string `default:"~/.warren" type:"path" help:"Folder for whatever is embedded: the database, files and the secret key."`
	DatabaseURL string `placeholder:"URL" help:"A postgres:// URL. Default: SQLite in --data."`
	BlobURL     string `placeholder:"URL" help:"A file:// URL for the contents of files. Default: a folder in --data."`
	SecretKey   string `placeholder:"KEY" help:"Root of the signing and encryption keys, of 32 characters or more. Default: generated into --data."`
	modelFlags
}

// state is what the services of one process share.
type state struct {
	store    *store.Store
	blobs    blob.Store
	bus      *bus.Bus
	key      secret.Key
	profiles *profile.Catalog

	closers []func() error
}

func (f stateFlags) open(ctx context.Context, log *slog.Logger) (_ *state, err error) {
	flagModel, err := f.config()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(f.Data, 0o700); err != nil {
		return nil, fmt.Errorf("--data: %w", err)
	}
	s := &state{}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.close())
		}
	}()
	if s.store, err = f.openStore(ctx); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, s.store.Close)
	if s.key, err = f.loadKey(ctx, s.store); err != nil {
		return nil, fmt.Errorf("--secret-key: %w", err)
	}
	blobs, err := f.openBlobs()
	if err != nil {
		return nil, fmt.Errorf("--blob-url: %w", err)
	}
	s.blobs, s.closers = blobs, append(s.closers, blobs.Close)
	if s.bus, err = bus.Embedded(log); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, func() error { s.bus.Close(); return nil })
	s.profiles = profile.NewCatalog(s.store, s.key, flagModel)
	return s, nil
}

func (s *state) close() (err error) {
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

func (f stateFlags) openStore(ctx context.Context) (*store.Store, error) {
	if f.DatabaseURL == "" {
		st, err := store.OpenSQLite(ctx, filepath.Join(f.Data, "warren.db"))
		if err != nil {
			return nil, fmt.Errorf("--data: %w", err)
		}
		return st, nil
	}
	if scheme, _, _ := strings.Cut(f.DatabaseURL, "://"); scheme != "postgres" && scheme != "postgresql" {
		return nil, errors.New("--database-url: must start with postgres://")
	}
	st, err := store.OpenPostgres(ctx, f.DatabaseURL)
	if err != nil {
		return nil, fmt.Errorf("--database-url: %w", err)
	}
	return st, nil
}

func (f stateFlags) openBlobs() (*disk.Store, error) {
	if f.BlobURL == "" {
		return disk.Open(filepath.Join(f.Data, "blobs"))
	}
	location, err := url.Parse(f.BlobURL)
	if err != nil || location.Scheme != "file" || location.Host != "" || location.Path == "" {
		return nil, errors.New("must be file:// and then an absolute path")
	}
	return disk.Open(filepath.FromSlash(location.Path))
}
