package store

import (
	"context"
	_ "embed"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"warren/pkg/fault"
)

//go:embed postgres.sql
var postgresPrelude string

// migrationLock is "warren" in ASCII.
const migrationLock = 0x77617272656e

type postgresMigrator struct {
	store *Store
	pool  postgresPool
}

// migrate lets one process migrate at a time. The lock belongs to a
// transaction, so it passes through a pooler and dies with its holder.
func (m postgresMigrator) migrate(ctx context.Context) error {
	// Waiting inside the server instead could take all of a pooler's connections.
	retry := time.NewTicker(200 * time.Millisecond)
	defer retry.Stop()
	for began := time.Now(); time.Since(began) < patience; {
		if done, err := m.try(ctx); done || err != nil {
			return err
		}
		select {
		case <-retry.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fault.Outage("the database", errors.New("another process is migrating it"))
}

func (m postgresMigrator) try(ctx context.Context) (locked bool, err error) {
	lock, err := m.store.reserved.begin(ctx)
	if err != nil {
		return false, err
	}
	defer lock.release()
	if err := queryRow(ctx, lock, "SELECT pg_try_advisory_xact_lock($1)", migrationLock).Scan(&locked); err != nil || !locked {
		return false, err
	}
	// Another connection migrates. This one has to show that the process is not frozen.
	migrating, cancel := context.WithCancelCause(ctx)
	var keeper sync.WaitGroup
	defer keeper.Wait()
	defer cancel(nil)
	keeper.Go(func() {
		for ticks := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-migrating.Done():
				return
			case <-ticks:
			}
			if _, err := (bounded{lock, m.store.engine}).Exec(ctx, "SELECT 1"); err != nil {
				cancel(err)
			}
		}
	})
	connections := stdlib.OpenDBFromPool(m.pool.connections)
	defer connections.Close()
	if _, err = m.pool.Exec(migrating, postgresPrelude); err == nil {
		err = classify(migrating, m.store.applyMigrations(migrating, connections, goose.DialectPostgres))
	}
	if err != nil {
		return true, explain(migrating, err)
	}
	return true, nil
}
