package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"warren/pkg/backup"
	"warren/pkg/blob"
	"warren/pkg/bus"
	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/personal"
	"warren/pkg/profile"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/telemetry"
	"warren/pkg/vault"
	"warren/pkg/workspace"
)

const databaseFile = "warren.db"

type databaseFlags struct {
	DatabaseURL         string `placeholder:"URL" help:"A postgres:// URL, of PostgreSQL 15 or newer or of a pooler in front of it."`
	DatabaseConnections int    `default:"16" help:"Most connections to PostgreSQL, besides one for heartbeats."`
	networkFlags
}

// stateFlags say where an installation keeps what it knows. All its services take the same.
type stateFlags struct {
	databaseFlags
	keyFlags
	BlobURL string        `placeholder:"URL" help:"A file://, s3:// or redis:// URL for the contents of files."`
	NatsURL string        `placeholder:"URL" help:"One or more nats:// or tls:// URLs, with commas between."`
	Wait    time.Duration `default:"5m" help:"How long to wait at start for the database and the blob store."`
	modelFlags

	EgressAllow   []egress.Pattern `placeholder:"HOST" help:"Private hosts or networks that agents' tools and channels may reach, and that skills may be fetched from."`
	ProxyResolves bool             `help:"Let tools reach public names that only the HTTP proxy can look up. Safe only if it refuses private addresses."`
}

// state is what the services of one process share.
type state struct {
	store    *store.Store
	blobs    blob.Store
	bus      *bus.Bus
	key      secret.Key
	vault    *vault.Vault
	profiles *profile.Catalog
	trust    *tls.Config

	egressAllow egress.Allowance
	// replicated says that other processes may be serving the same installation.
	replicated bool
	// personal is nil, except in `warren local`. No flag and nothing that is stored sets it.
	personal *personal.Instance

	closers []io.Closer
}

// checkShared refuses to embed anything, since other processes could not see it.
func (f stateFlags) checkShared() error {
	for _, flag := range [][2]string{{"database-url", f.DatabaseURL}, {"blob-url", f.BlobURL}, {"nats-url", f.NatsURL}, {"secret-key", f.SecretKey}} {
		if flag[1] == "" {
			return fmt.Errorf("--%s: is required, and the same for every service; only `warren serve` can do without", flag[0])
		}
	}
	return nil
}

// open embeds in the folder data whatever the flags leave out. lockLimit is the
// longest that this process, if it froze, may keep others from the database.
func (f stateFlags) open(ctx context.Context, log *slog.Logger, data string, lockLimit time.Duration) (*state, error) {
	return f.openWith(ctx, log, data, lockLimit, backup.CheckFinished)
}

// openWith calls first as soon as the database has accepted the key, since the blob store may have to be waited for.
func (f stateFlags) openWith(
	ctx context.Context, log *slog.Logger, data string, lockLimit time.Duration, first func(context.Context, *store.Store) error,
) (_ *state, err error) {
	s := &state{egressAllow: egress.Allowance{Private: f.EgressAllow, ProxyResolves: f.ProxyResolves}, replicated: f.checkShared() == nil}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.close())
		}
	}()
	flagModels, err := f.configs()
	if err != nil {
		return nil, err
	}
	if s.trust, err = f.trust(); err != nil {
		return nil, err
	}
	if s.bus, err = f.openBus(s.trust, log); err != nil {
		return nil, fmt.Errorf("--nats-url: %w", err)
	}
	s.closers = append(s.closers, s.bus)
	telemetry.OnScrape(s.bus.Measure)

	if err := f.await(ctx, log, func() (err error) {
		s.store, err = f.openStore(ctx, data, lockLimit)
		return err
	}); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, s.store)
	telemetry.OnScrape(s.store.Measure)
	if err := f.await(ctx, log, func() (err error) {
		if s.key, err = f.loadKey(ctx, s.store, data); err != nil {
			return err
		}
		return first(ctx, s.store)
	}); err != nil {
		return nil, err
	}
	s.vault = vault.New(s.store, s.key)
	s.profiles = profile.NewCatalog(s.store, s.vault, flagModels...)

	return s, f.await(ctx, log, func() error {
		blobs, err := f.openBlobs(ctx, data, s.trust, true)
		if err != nil {
			return flagged("blob-url", err)
		}
		if err := workspace.Pair(ctx, s.store, blobs); err != nil {
			return flagged("blob-url", errors.Join(err, blobs.Close()))
		}
		s.blobs, s.closers = blobs, append(s.closers, blobs)
		return nil
	})
}

// await lets services and their stores start in any order. What is out of reach
// is tried again, and what answers with a refusal is bad configuration.
func (f stateFlags) await(ctx context.Context, log *slog.Logger, try func() error) error {
	deadline := time.After(f.Wait)
	for attempt := 0; ; attempt++ {
		err := try()
		if !fault.Is(err, fault.Unavailable) {
			return err
		}
		if attempt%20 == 0 {
			log.WarnContext(ctx, "waiting to start", "cause", oneLine(err))
		}
		select {
		case <-time.After(500 * time.Millisecond):
		case <-deadline:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *state) close() (err error) {
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer.Close())
	}
	return err
}

func (f databaseFlags) openStore(ctx context.Context, data string, lockLimit time.Duration) (*store.Store, error) {
	if f.DatabaseURL == "" {
		st, err := store.OpenSQLite(ctx, filepath.Join(data, databaseFile))
		return st, flagged("data", err)
	}
	database, err := f.postgres(lockLimit)
	if err != nil {
		return nil, err
	}
	st, err := database.Open(ctx)
	return st, flagged("database-url", err)
}

func (f databaseFlags) postgres(lockLimit time.Duration) (store.Postgres, error) {
	if scheme, _, _ := strings.Cut(f.DatabaseURL, "://"); scheme != "postgres" && scheme != "postgresql" {
		return store.Postgres{}, errors.New("--database-url: must start with postgres://")
	}
	if f.DatabaseConnections < 1 {
		return store.Postgres{}, errors.New("--database-connections: must be at least 1")
	}
	trust, err := f.trust()
	if err != nil {
		return store.Postgres{}, err
	}
	return store.Postgres{URL: f.DatabaseURL, Roots: trust.RootCAs, Connections: f.DatabaseConnections, IdleLimit: lockLimit}, nil
}

func (f stateFlags) openBus(trust *tls.Config, log *slog.Logger) (*bus.Bus, error) {
	if f.NatsURL == "" {
		return bus.InProcess(log), nil
	}
	for one := range strings.SplitSeq(f.NatsURL, ",") {
		if _, err := parseURL(strings.TrimSpace(one), "nats", "tls"); err != nil {
			return nil, err
		}
	}
	return bus.Connect(f.NatsURL, trust, log)
}

// flagged names the flag that an error, if there is one, is about.
func flagged(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--%s: %w", flag, err)
}
