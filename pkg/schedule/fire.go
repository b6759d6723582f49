package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"warren/pkg/access"
	"warren/pkg/channel"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/job"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	// grace is how late a time that repeats may still be run.
	grace = time.Hour
	batch = 100
	// guestDays is how long a guest's schedule repeats before it must be asked for again. Its keeper pays,
	// and can't shut out that one guest, whose membership not every kind of channel can check again.
	guestDays = 90
	// A runner looks once in lookInterval, and after a failure waits troubleDelay.
	lookInterval, troubleDelay = time.Second, 10 * time.Second
)

// Order is a run to queue, in a new conversation.
type Order struct {
	RunID, ConversationID, ScheduleID string
	Agent                             access.Agent
	Title                             string
	Message                           *journal.UserMessage
	Unattended                        bool
}

// Keep fires what is due, until ctx ends. Every runner does, so none is needed.
func (s Store) Keep(ctx context.Context, log *slog.Logger) {
	for {
		delay := lookInterval
		look, err := s.Store.Read().ScheduleClock(ctx)
		if err == nil && look.AnyDue {
			err = job.Job{Kind: job.Upkeep, Name: "fire schedules"}.Ended(ctx, s.Store, s.FireDue(ctx, store.Time(look.Now)))
		}
		if err != nil && ctx.Err() == nil {
			log.ErrorContext(ctx, "schedules could not be fired", "error", err)
			delay = troubleDelay
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return
		}
	}
}

// FireDue makes one pass over the schedules that are due. One that fails holds up no other.
func (s Store) FireDue(ctx context.Context, now time.Time) error {
	return eachDue(ctx, s.Store, now, func(row db.Schedule) error { return s.fire(ctx, row, now) })
}

// SkipBacklog skips every time that has passed, in a backup that is being restored. The installation that it was taken of may have run them.
func SkipBacklog(ctx context.Context, st *store.Store) error {
	now, err := clock(ctx, st.Read())
	if err != nil {
		return err
	}
	return eachDue(ctx, st, now, func(row db.Schedule) error {
		c, err := timingOf(row).calendar()
		if err != nil {
			return err
		}
		return st.Tx(ctx, func(tx *db.Queries) error {
			if err := skip(ctx, tx, row, store.Time(row.DueAt.Int64), restored); err != nil {
				return err
			}
			return moveOn(ctx, tx, row, c, now)
		})
	})
}

func eachDue(ctx context.Context, st *store.Store, now time.Time, do func(db.Schedule) error) (failed error) {
	for after := ""; ; {
		rows, err := st.Read().DueSchedules(ctx, db.DueSchedulesParams{Now: now.UnixMicro(), After: after, Most: batch})
		for _, row := range rows {
			if err := do(row); err != nil && failed == nil {
				failed = fmt.Errorf("fire schedule %s: %w", row.ID, err)
			}
			after = row.ID
		}
		if err != nil || len(rows) < batch {
			return cmp.Or(failed, err)
		}
	}
}

func (s Store) fire(ctx context.Context, row db.Schedule, now time.Time) error {
	ctx = access.WithActor(ctx, access.Actor{ID: row.UserID, TokenID: row.TokenID, Address: "schedule " + row.ID, EventID: row.EventID})
	c, err := timingOf(row).calendar()
	if err != nil {
		return err
	}
	agent, obstacle, err := s.standing(ctx, row)
	if err != nil {
		return err
	}
	defer s.Bus.WakeConnectors()
	defer s.Bus.Wake()
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		switch current, err := tx.LockSchedule(ctx, row.ID); {
		case store.NoRows(err), err == nil && current != row:
			return nil // Another runner has fired it, or its creator has changed it.
		case err != nil:
			return err
		case obstacle != "":
			return pause(ctx, tx, row, obstacle, "")
		}
		at := store.Time(row.DueAt.Int64)
		// However many times have passed, at most one is run. A single time is run however late.
		if row.Cron != "" && now.Sub(at) > grace {
			if err := skip(ctx, tx, row, at, missed); err != nil {
				return err
			}
			at = c.next(now.Add(-grace))
		}
		if !at.IsZero() && !at.After(now) {
			if err := s.startUnlessRunning(ctx, tx, row, agent, at.In(c.zone), now.In(c.zone)); err != nil {
				return err
			}
		}
		if paused, err := lapse(ctx, tx, row, now); paused || err != nil {
			return err
		}
		return moveOn(ctx, tx, row, c, now)
	})
}

// lapse pauses a schedule that repeats, if a guest asked for it long ago.
func lapse(ctx context.Context, tx *db.Queries, row db.Schedule, now time.Time) (paused bool, _ error) {
	if row.EventID == "" || row.Cron == "" {
		return false, nil
	}
	old, err := tx.GuestAskedBefore(ctx, db.GuestAskedBeforeParams{ID: row.EventID, Before: now.AddDate(0, 0, -guestDays).UnixMicro()})
	if err != nil || !old {
		return false, err
	}
	if err := pause(ctx, tx, row, lapsed, ""); err != nil {
		return false, err
	}
	return true, tellChat(ctx, tx, row, "", channel.Letter{Text: about(row, fmt.Sprintf("is paused after this time, since a guest's lasts %d days. To keep it, ask the agent to resume it.", guestDays))})
}

// standing returns what its creator may do now, or else why the schedule must be paused.
func (s Store) standing(ctx context.Context, row db.Schedule) (_ access.Agent, obstacle string, _ error) {
	agent, err := access.NewChecker(s.Store).Agent(ctx, row.AgentID, access.Use)
	if fault.Is(err, fault.NotFound) {
		return agent, noAccess, nil
	}
	if err != nil {
		return agent, "", err
	}
	if row.TokenID != "" {
		if live, err := s.Store.Read().TokenIsLive(ctx, row.TokenID); err != nil || !live {
			return agent, tokenEnded, err
		}
	}
	if err = s.checkChat(ctx, agent, row); errors.Is(err, errChatLost) {
		return agent, chatLost, nil
	}
	return agent, "", err
}

func moveOn(ctx context.Context, tx *db.Queries, row db.Schedule, c calendar, now time.Time) error {
	if row.ChangedAt = now.UnixMicro(); row.Cron == "" {
		row.DueAt = due(time.Time{})
	} else {
		row.DueAt = due(c.next(now))
	}
	return save(ctx, tx, row)
}

func (s Store) startUnlessRunning(ctx context.Context, tx *db.Queries, row db.Schedule, agent access.Agent, at, now time.Time) error {
	switch running, err := tx.ScheduleIsRunning(ctx, db.ScheduleIsRunningParams{ScheduleID: row.ID, Unattended: true}); {
	case err != nil:
		return err
	case running && row.Cron != "":
		return skip(ctx, tx, row, at, overlapped)
	}
	_, err := s.start(ctx, tx, row, Order{Agent: agent, Unattended: true}, at, now)
	return err
}

// RunNow starts a run that the caller attends, and leaves the schedule's times as they are.
func (s Store) RunNow(ctx context.Context, proof access.Schedule) (runID string, _ error) {
	row, err := store.Find(ctx, "schedule", proof.ID(), s.Store.Read().Schedule)
	if err != nil {
		return "", err
	}
	c, err := timingOf(row).calendar()
	if err == nil {
		err = s.checkChat(ctx, proof.Agent(), row)
	}
	if err != nil {
		return "", err
	}
	actor := access.Anyone(ctx)
	actor.EventID = row.EventID
	defer s.Bus.Wake()
	err = s.Store.Tx(ctx, func(tx *db.Queries) error {
		if _, err := locked(ctx, proof)(tx); err != nil {
			return err
		}
		if running, err := tx.ScheduleIsRunning(ctx, db.ScheduleIsRunningParams{ScheduleID: row.ID}); err != nil || running {
			return cmp.Or(err, fault.New(fault.Conflict, "already_running", "the run that you last started of this schedule has not ended; answer or stop it first"))
		}
		now, err := clock(ctx, tx)
		if err != nil {
			return err
		}
		if runID, err = s.start(access.WithActor(ctx, actor), tx, row, Order{Agent: proof.Agent()}, now.In(c.zone), now.In(c.zone)); err != nil {
			return err
		}
		return record(ctx, tx, "schedule.run", row)
	})
	return runID, err
}

// start fills in the rest of an order, and has it queued. Both times are in the schedule's zone.
func (s Store) start(ctx context.Context, tx *db.Queries, row db.Schedule, order Order, at, now time.Time) (runID string, _ error) {
	order.RunID, order.ConversationID, order.ScheduleID = id.New(), id.New(), row.ID
	order.Title = row.Name + " · " + at.Format("2006-01-02 15:04")
	order.Message = &journal.UserMessage{
		Text: row.Prompt, Sent: journal.Clock(now), FromChat: row.ChannelID != "", Scheduled: &journal.Scheduled{Name: row.Name, Due: journal.Clock(at)},
	}
	// A restore casts doubt on the run that was open then, and not on every later one of the same event.
	if err := tx.ForgetRestoredMessage(ctx, row.EventID); err != nil {
		return "", err
	}
	if err := s.Start(ctx, tx, order); err != nil {
		return "", err
	}
	return order.RunID, note(ctx, tx, db.CreateFiringParams{
		ScheduleID: row.ID, DueAt: at.UnixMicro(), Manual: !order.Unattended, ConversationID: order.ConversationID, RunID: order.RunID,
	})
}
