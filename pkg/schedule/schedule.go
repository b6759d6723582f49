// Package schedule sends messages to agents at set times. A schedule belongs to one
// workspace, and each of its times starts an ordinary run in a new conversation.
//
// One transaction moves a schedule on and queues the run, so a time starts at most
// one run, however many runners look and whichever of them dies.
package schedule

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/audit"
	"warren/pkg/bus"
	"warren/pkg/notice"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/workspace"
)

// finishedLifetime is how long a schedule with no time left stays in the list.
const finishedLifetime = 30 * 24 * time.Hour

// Why a schedule is paused.
const (
	byUser     = "user"
	byFailures = "failures"
	noAccess   = "no_access"
	tokenEnded = "token_ended"
	chatLost   = "chat_lost"
	byReset    = "reset"
	lapsed     = "lapsed"
)

// Store is every schedule.
type Store struct {
	Store      *store.Store
	Workspaces *workspace.Opener
	// Bus and Start are needed only to fire. Start queues a run in the caller's transaction, for the actor in ctx.
	Bus   *bus.Bus
	Start func(context.Context, *db.Queries, Order) error
}

// Config is what a schedule's creator chooses.
type Config struct {
	Name, Prompt string
	Timing
	// ChannelID and Address are the chat that gets its answers, or empty.
	ChannelID, Address string
}

// Schedule is one as its creator sees it.
type Schedule struct {
	ID string
	Config
	// PausedFor is empty unless it is paused. Next is empty then, and once it has finished.
	PausedFor   string
	Next        []time.Time
	ChannelName string
	AskedInChat bool
}

// State is "active", "paused" or "finished".
func (s Schedule) State() string {
	switch {
	case s.PausedFor != "":
		return "paused"
	case len(s.Next) == 0:
		return "finished"
	}
	return "active"
}

func timingOf(row db.Schedule) Timing {
	return Timing{Cron: row.Cron, At: row.OnceAt, Zone: row.TimeZone}
}

func finished(row db.Schedule) bool { return !row.DueAt.Valid && row.PausedFor == "" }

func describe(row db.Schedule, channelName string) Schedule {
	described := Schedule{
		ID: row.ID, PausedFor: row.PausedFor, ChannelName: channelName, AskedInChat: row.EventID != "",
		Config: Config{Name: row.Name, Prompt: row.Prompt, Timing: timingOf(row), ChannelID: row.ChannelID, Address: row.Address},
	}
	// A zone that this system has never heard of must not keep the list from being read.
	if c, err := described.calendar(); err == nil && row.DueAt.Valid {
		described.Next = c.upcoming(store.Time(row.DueAt.Int64))
	}
	return described
}

// List returns the principal's schedules with an agent, oldest first.
func (s Store) List(ctx context.Context, agent access.Agent) ([]Schedule, error) {
	rows, err := s.Store.Read().SchedulesOf(ctx, db.SchedulesOfParams{UserID: agent.Principal(), AgentID: agent.ID()})
	return store.Convert("schedules", rows, err, func(row db.SchedulesOfRow) Schedule { return describe(row.Schedule, row.ChannelName.String) })
}

// Delete removes a schedule with its rules, its history and its notices. A run that it has started goes on.
func (s Store) Delete(ctx context.Context, proof access.Schedule) error {
	return s.Store.Tx(ctx, func(tx *db.Queries) error {
		row, err := store.Find(ctx, "schedule", proof.ID(), tx.LockSchedule)
		if err != nil {
			return err
		}
		return remove(ctx, tx, row)
	})
}

func remove(ctx context.Context, tx *db.Queries, row db.Schedule) error {
	if err := tx.DeleteSchedule(ctx, row.ID); err != nil {
		return fmt.Errorf("delete schedule %s: %w", row.ID, err)
	}
	if err := notice.Withdraw(ctx, tx, row.ID); err != nil {
		return err
	}
	return record(ctx, tx, "schedule.delete", row)
}

// Erase removes a workspace's schedules, in a transaction that has deleted its conversations.
func Erase(ctx context.Context, tx *db.Queries, agentID, userID string) error {
	if erased, err := tx.EraseSchedules(ctx, db.EraseSchedulesParams{UserID: userID, AgentID: agentID}); err != nil || erased == 0 {
		return err
	}
	// One of them may have begun another in between.
	return tx.DeleteConversationsOf(ctx, db.DeleteConversationsOfParams{AgentID: agentID, UserID: userID})
}

// Reset pauses the schedules of an account that is being reset, in the caller's transaction. Whoever had taken it over may have made them.
func Reset(ctx context.Context, tx *db.Queries, userID string) error {
	all, err := tx.SchedulesOf(ctx, db.SchedulesOfParams{UserID: userID})
	if err != nil {
		return fmt.Errorf("list the schedules of user %s: %w", userID, err)
	}
	for _, one := range all {
		row, err := tx.LockSchedule(ctx, one.Schedule.ID)
		if err == nil && row.DueAt.Valid {
			err = pause(ctx, tx, row, byReset, "")
		}
		if err != nil && !store.NoRows(err) {
			return err
		}
	}
	return nil
}

// Expire removes the schedules that finished long ago.
func Expire(ctx context.Context, q *db.Queries, now time.Time) error {
	return q.DeleteFinishedSchedulesBefore(ctx, now.Add(-finishedLifetime).UnixMicro())
}

func save(ctx context.Context, tx *db.Queries, row db.Schedule) error {
	if err := tx.SaveSchedule(ctx, db.SaveScheduleParams(row)); err != nil {
		return fmt.Errorf("save schedule %s: %w", row.ID, err)
	}
	return nil
}

// record leaves the name out, which is as private as a conversation's title.
func record(ctx context.Context, tx *db.Queries, action string, row db.Schedule) error {
	details := audit.Details{"schedule": row.ID}
	if row.Host != "" {
		details["host"] = row.Host
	}
	if action == "schedule.pause" && row.PausedFor != byUser {
		details["reason"] = row.PausedFor
	}
	return audit.Record(ctx, tx, audit.Act{Action: action, TargetID: row.AgentID, Details: details})
}

// clock is the database's, which every gateway and runner goes by.
func clock(ctx context.Context, q *db.Queries) (time.Time, error) {
	row, err := q.ScheduleClock(ctx)
	if err != nil {
		return time.Time{}, fmt.Errorf("read the time: %w", err)
	}
	return store.Time(row.Now), nil
}
