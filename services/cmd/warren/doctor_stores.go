package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"warren/pkg/backup"
	"warren/pkg/blob"
	"warren/pkg/bus"
	"warren/pkg/counter"
	"warren/pkg/id"
	"warren/pkg/secret"
	"warren/pkg/store"
	"warren/pkg/workspace"
)

var needsDatabase = skip("it needs the database")

func (d *doctor) checkDatabase(ctx context.Context) finding {
	engine, fix := "PostgreSQL", "Start PostgreSQL, and check the host, user, password and database in --database-url."
	if d.DatabaseURL == "" {
		engine, fix = "SQLite", "Run this as the user who owns --data, and check that its disk has room. If the file is damaged, restore a backup."
	}
	st, err := d.store()
	if errors.Is(err, errNoDatabase) {
		return fail(err, "Give the server's --data or --database-url. If that is right, start Warren or restore a backup.")
	} else if err != nil {
		return fail(err, fix)
	}
	version, err := within(ctx, d.CheckTimeout, st.Version)
	switch {
	case err != nil:
		return fail(err, fix)
	case version < store.LatestVersion():
		return fail(fmt.Errorf("its schema has version %d, and this Warren's is %d", version, store.LatestVersion()), "Start this version of Warren, which migrates it.")
	}
	if err := d.try(ctx, func(ctx context.Context) error { return store.CheckGeneration(ctx, st.Read()) }); err != nil {
		return fail(err, "Use the version of Warren that migrated it last, or a later one.")
	}
	if err := d.try(ctx, func(ctx context.Context) error { return backup.CheckFinished(ctx, st) }); err != nil {
		return fail(err, "Let `warren restore` run to its end.")
	}
	// It matches no row, and is refused all the same by a database that is read-only.
	if err := d.try(ctx, func(ctx context.Context) error { return st.Write().UnmarkBlob(ctx, "") }); err != nil {
		return fail(fmt.Errorf("it takes no writes: %w", err), "Name the primary and not a replica, with a user who may write, and check that its disk has room.")
	}
	return pass("%s, with version %d of the schema", engine, version)
}

// findKey returns one that the database accepts, if there is a database to ask.
func (d *doctor) findKey(ctx context.Context) (key secret.Key, err error) {
	keys := d.keyFlags
	if keys.SecretKey == "" {
		if keys, err = keysInData(d.Data); err != nil {
			return key, err
		}
	}
	if keys.SecretKey == "" {
		return key, fmt.Errorf("none is given, and %s is missing", filepath.Join(d.Data, keyFile))
	}
	if key, err = keys.parse(); err != nil {
		return key, err
	}
	st, down := d.store()
	if down == nil {
		err = d.try(ctx, func(ctx context.Context) error {
			installation, err := st.Read().Identity(ctx)
			if _, accepted := key.Having(installation.KeyFingerprint); err == nil && !accepted {
				return errWrongKey
			}
			return err
		})
	}
	return key, err
}

func (d *doctor) checkKey(context.Context) finding {
	if _, err := d.key(); err != nil {
		return fail(err, "Give the key that Warren first started with, or was last rotated to, as WARREN_SECRET_KEY.")
	}
	if _, err := d.store(); err != nil {
		return needsDatabase
	}
	return pass("it is the one that the database was written with")
}

func (d *doctor) checkBlobs(ctx context.Context) finding {
	blobs, err := d.blobs()
	if err != nil {
		return fail(flagged("blob-url", err), "Start or mount the store, and check the address, the bucket or folder and the credentials in --blob-url.")
	}
	if err := d.try(ctx, func(ctx context.Context) error { return tryBlob(ctx, blobs) }); err != nil {
		return fail(err, "Let Warren write, read, list and delete there, and check that the store has room.")
	}
	st, err := d.store()
	if err != nil {
		return pass("a blob was written, read and deleted; whose store it is needs the database")
	}
	if err := d.try(ctx, func(ctx context.Context) error { return workspace.CheckPair(ctx, st, blobs) }); err != nil {
		return fail(flagged("blob-url", err), "Give the --blob-url that this database's services have. If that store is lost, restore a backup into a new database and store.")
	}
	return pass("it is this database's, and a blob was written, read and deleted")
}

func tryBlob(ctx context.Context, blobs blob.Store) (err error) {
	key := "doctor/" + id.New()
	if err := blobs.Put(ctx, key, strings.NewReader(key)); err != nil {
		return err
	}
	defer func() {
		if failure := blobs.Delete(ctx, key); failure != nil {
			err = errors.Join(err, fmt.Errorf("delete blob %s: %w", key, failure))
		}
	}()
	content, err := blobs.Open(ctx, key)
	if err != nil {
		return err
	}
	defer content.Close()
	read, err := io.ReadAll(content)
	if err == nil && string(read) != key {
		return errors.New("a blob came back changed")
	}
	return err
}

// checkFiles has no timeout of its own, since it takes as long as there are files.
func (d *doctor) checkFiles(ctx context.Context) finding {
	st, noStore := d.store()
	blobs, noBlobs := d.blobs()
	if noStore != nil || noBlobs != nil || d.try(ctx, func(ctx context.Context) error { return workspace.CheckPair(ctx, st, blobs) }) != nil {
		return skip("it needs the database and its blob store")
	}
	found, err := backup.TakeInventory(ctx, backup.Installation{Store: st, Blobs: blobs})
	switch {
	case err != nil:
		return fail(err, "Put the database and the blob store right, and run this again.")
	case found.Missing > 0:
		return fail(fmt.Errorf("%d of %d blobs are missing, such as %s", found.Missing, found.Blobs, strings.Join(found.Examples, ", ")),
			"Put them back from a copy of the store or from a backup. Until then those versions can't be read, and `warren backup` needs --skip-missing.")
	}
	return pass("each has its blob (%d in all)", found.Blobs)
}

func (d *doctor) checkNATS(ctx context.Context) finding {
	if d.NatsURL == "" {
		return skip("there is no --nats-url; `warren serve` has its own")
	}
	urls := strings.Split(d.NatsURL, ",")
	var problems []error
	for i, url := range urls {
		location, err := parseURL(strings.TrimSpace(url), "nats", "tls")
		if err == nil {
			err = d.try(ctx, func(ctx context.Context) error { return bus.Check(ctx, location.String(), d.trust) })
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("server %d of %d: %w", i+1, len(urls), err))
		}
	}
	if len(problems) > 0 {
		return fail(flagged("nats-url", errors.Join(problems...)),
			"Start NATS, and check the address and credentials in --nats-url, which must allow the subjects warren.>. Until then answers appear only when they are whole.")
	}
	return pass("a message was passed")
}

func (d *doctor) checkRedis(ctx context.Context) finding {
	if d.RedisURL == "" {
		return skip("there is no --redis-url, so each gateway counts by itself")
	}
	options, err := redisOptions(d.RedisURL, d.trust)
	if err == nil {
		err = d.try(ctx, func(ctx context.Context) error { return counter.CheckRedis(ctx, options) })
	}
	if err != nil {
		return fail(flagged("redis-url", err), "Start Redis, and check the address and password in --redis-url, which must allow scripts. Until then each gateway counts by itself.")
	}
	return pass("it counts")
}
