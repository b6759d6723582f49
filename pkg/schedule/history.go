package schedule

import (
	"cmp"
	"context"
	"time"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const keptFirings = 100

// Why a time started no run.
const (
	missed     = "missed"
	overlapped = "overlapped"
	restored   = "restored"
)

// Firing is what came of one time.
type Firing struct {
	ID     string
	Due    time.Time
	Manual bool
	// Status is its run's, "deleted", or why it started none. In those cases the two ids are empty.
	Status, FailureReason string
	ConversationID, RunID string
	DeniedCalls           int
}

// History returns a schedule's latest firings, newest first.
func (s Store) History(ctx context.Context, proof access.Schedule) ([]Firing, error) {
	rows, err := s.Store.Read().Firings(ctx, proof.ID())
	return store.Convert("firings", rows, err, func(found db.FiringsRow) Firing {
		row := found.Firing
		firing := Firing{
			ID: row.ID, Due: store.Time(row.DueAt), Manual: row.Manual, DeniedCalls: int(row.DeniedCalls),
			Status: cmp.Or(row.Skipped, found.Status.String, "deleted"), FailureReason: found.FailureReason.String,
		}
		if found.Status.Valid {
			firing.ConversationID, firing.RunID = row.ConversationID, row.RunID
		}
		return firing
	})
}

func note(ctx context.Context, tx *db.Queries, firing db.CreateFiringParams) error {
	firing.ID = id.New()
	if err := tx.CreateFiring(ctx, firing); err != nil {
		return err
	}
	return tx.TrimFirings(ctx, db.TrimFiringsParams{ScheduleID: firing.ScheduleID, Most: keptFirings})
}

// skip records a time that starts no run. A chat is told only if no later time will make up for it.
func skip(ctx context.Context, tx *db.Queries, row db.Schedule, at time.Time, why string) error {
	if err := note(ctx, tx, db.CreateFiringParams{ScheduleID: row.ID, DueAt: at.UnixMicro(), Skipped: why}); err != nil {
		return err
	}
	if err := notify(ctx, tx, row, kindMissed, why, ""); err != nil || row.Cron != "" {
		return err
	}
	return tellChat(ctx, tx, row, "", channel.Letter{Text: about(row, "may not have run, because Warren was restored from a backup. It will not run now.")})
}
