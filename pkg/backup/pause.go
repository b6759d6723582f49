package backup

import (
	"context"
	"fmt"
	"sync"
	"time"

	"warren/pkg/erasure"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// lease is how long deletion stays paused after a backup has been killed.
const lease = 5 * time.Minute

// pauseDeletion keeps the collector, erasure and retention from deleting any blob
// until resume is called. Rows are deleted as ever, and their blobs stay marked.
func pauseDeletion(ctx context.Context, st *store.Store) (resume func(), _ error) {
	pause := db.RenewBackupParams{ID: id.New(), LeaseUs: lease.Microseconds()}
	if err := st.Reserved().RenewBackup(ctx, pause); err != nil {
		return nil, fmt.Errorf("pause the deletion of blobs: %w", err)
	}
	ended := make(chan struct{})
	var renewer sync.WaitGroup
	// No failure here needs reporting: a pause ends by itself, and a blob that goes meanwhile is noticed.
	renewer.Go(func() {
		for ticks := time.Tick(lease / 10); ; {
			select {
			case <-ticks:
				_ = st.Reserved().RenewBackup(ctx, pause)
			case <-ended:
				ctx := context.WithoutCancel(ctx)
				_ = st.Reserved().EndBackup(ctx, pause.ID)
				// Erasure catches up now, or hourly backups could keep meeting its hourly pass.
				_ = st.Reserved().PostponeChore(ctx, db.PostponeChoreParams{Name: erasure.Chore})
				return
			}
		}
	})
	return func() {
		close(ended)
		renewer.Wait()
	}, nil
}
