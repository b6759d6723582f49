package schedule

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	maxNameLength   = 100
	maxPromptLength = 10_000
	// maxPaidFor is for all the guests, rooms and linked people of one keeper, who can't see their schedules.
	maxPaidFor = 200
)

// allowance is what one principal may have.
type allowance struct {
	schedules int
	interval  time.Duration
}

var (
	forAccounts = allowance{schedules: 100, interval: LeastInterval}
	// forChats is for a channel's principals, who spend someone else's money.
	forChats = allowance{schedules: 10, interval: time.Hour}
)

// Tidy returns the config as it would be stored, or refuses what no schedule could have.
func (c Config) Tidy() (Config, error) {
	c.Name, c.Prompt, c.Timing = strings.TrimSpace(c.Name), strings.TrimSpace(c.Prompt), c.tidy()
	_, err := c.calendar()
	return c, cmp.Or(fault.CheckLine("name", c.Name, 1, maxNameLength), fault.CheckText("prompt", c.Prompt, 1, maxPromptLength), err)
}

// Create adds a schedule. If it is asked for in a chat, it answers there.
func (s Store) Create(ctx context.Context, agent access.Agent, config Config) (Schedule, error) {
	to, err := s.destination(ctx, agent, config, db.Schedule{})
	if err != nil {
		return Schedule{}, err
	}
	fresh := func(*db.Queries) (db.Schedule, error) {
		return db.Schedule{ID: id.New(), UserID: agent.Principal(), AgentID: agent.ID()}, nil
	}
	return s.change(ctx, agent, "schedule.create", fresh, func(e *edit) error {
		to.assign(&e.row)
		return e.configure(ctx, config)
	})
}

// Update replaces a schedule's config.
func (s Store) Update(ctx context.Context, proof access.Schedule, config Config) (Schedule, error) {
	return s.update(ctx, proof, config, false)
}

// Rewrite is Update for a change that an agent proposed. What the creator allowed
// one message to do, or to send to a chat, does not pass to another.
func (s Store) Rewrite(ctx context.Context, proof access.Schedule, config Config) (Schedule, error) {
	return s.update(ctx, proof, config, true)
}

func (s Store) update(ctx context.Context, proof access.Schedule, config Config, proposed bool) (Schedule, error) {
	before, err := store.Find(ctx, "schedule", proof.ID(), s.Store.Read().Schedule)
	if err != nil {
		return Schedule{}, err
	}
	to, err := s.destination(ctx, proof.Agent(), config, before)
	if err != nil {
		return Schedule{}, err
	}
	return s.change(ctx, proof.Agent(), "schedule.update", locked(ctx, proof), func(e *edit) error {
		prompt := e.row.Prompt
		if err := e.redirect(ctx, to); err != nil {
			return err
		}
		switch err := e.configure(ctx, config); {
		case err != nil || !proposed:
			return err
		case e.row.Host != before.Host, e.row.Host != "" && e.row.Prompt != prompt:
			return fault.New(fault.Forbidden, "console_only", "this schedule posts to a chat that other people read, so that can be changed only in the console")
		case e.row.Prompt != prompt:
			return e.tx.DeleteRulesOfSchedule(ctx, store.Reference(e.row.ID))
		}
		return nil
	})
}

// Pause keeps a schedule from running until it is resumed.
func (s Store) Pause(ctx context.Context, proof access.Schedule) (Schedule, error) {
	return s.change(ctx, proof.Agent(), "schedule.pause", locked(ctx, proof), func(e *edit) error {
		if e.row.DueAt.Valid {
			e.row.DueAt, e.row.PausedFor = sql.NullInt64{}, byUser
		}
		return nil
	})
}

// Resume has a schedule go on from its next time, unless it would only be stopped again.
func (s Store) Resume(ctx context.Context, proof access.Schedule) (Schedule, error) {
	row, err := store.Find(ctx, "schedule", proof.ID(), s.Store.Read().Schedule)
	if err != nil {
		return Schedule{}, err
	}
	to, err := s.destination(ctx, proof.Agent(), describe(row, "").Config, row)
	if err == nil && to.host != row.Host {
		err = errChatLost
	}
	if err != nil {
		return Schedule{}, err
	}
	return s.change(ctx, proof.Agent(), "schedule.resume", locked(ctx, proof), func(e *edit) error {
		if e.row.DueAt.Valid {
			return nil
		}
		to.assign(&e.row)
		e.row.PausedFor, e.row.Failures, e.row.TokenID = "", 0, access.Anyone(ctx).TokenID
		return e.retime(ctx)
	})
}

// edit is a change in the making.
type edit struct {
	tx  *db.Queries
	row db.Schedule
	now time.Time
	// payerID is null for an account.
	payerID sql.NullString
}

func locked(ctx context.Context, proof access.Schedule) func(*db.Queries) (db.Schedule, error) {
	return func(tx *db.Queries) (db.Schedule, error) {
		return store.Find(ctx, "schedule", proof.ID(), tx.LockSchedule)
	}
}

func (s Store) change(ctx context.Context, agent access.Agent, action string, find func(*db.Queries) (db.Schedule, error), apply func(*edit) error) (Schedule, error) {
	var e edit
	err := s.Store.Tx(ctx, func(tx *db.Queries) (err error) {
		e.tx = tx
		if e.payerID, err = tx.LockScheduleOwner(ctx, agent.Principal()); err != nil {
			return err
		}
		if e.row, err = find(tx); err != nil {
			return err
		}
		if e.now, err = clock(ctx, tx); err != nil {
			return err
		}
		if err := apply(&e); err != nil {
			return err
		}
		e.row.ChangedAt = e.now.UnixMicro()
		if err := save(ctx, tx, e.row); err != nil {
			return err
		}
		return record(ctx, tx, action, e.row)
	})
	if err != nil {
		return Schedule{}, err
	}
	all, err := s.List(ctx, agent)
	if i := slices.IndexFunc(all, func(one Schedule) bool { return one.ID == e.row.ID }); i >= 0 {
		return all[i], nil
	}
	return Schedule{}, cmp.Or(err, fault.Missing("schedule"))
}

func (e *edit) allowance() allowance {
	if e.payerID.Valid {
		return forChats
	}
	return forAccounts
}

// redirect refuses another bound chat while a run is open. That run was not begun for those readers, and its answer would go to them.
func (e *edit) redirect(ctx context.Context, to destination) error {
	if to.host != "" && (to.channelID != e.row.ChannelID || to.address != e.row.Address || to.host != e.row.Host) {
		for _, unattended := range []bool{true, false} {
			if running, err := e.tx.ScheduleIsRunning(ctx, db.ScheduleIsRunningParams{ScheduleID: e.row.ID, Unattended: unattended}); err != nil || running {
				return cmp.Or(err, fault.New(fault.Conflict, "already_running", "a run of this schedule has not ended, and would answer in that chat; let it end or stop it first"))
			}
		}
	}
	to.assign(&e.row)
	return nil
}

func (e *edit) configure(ctx context.Context, config Config) error {
	config, err := config.Tidy()
	if err != nil {
		return err
	}
	retimed := config.Timing != timingOf(e.row)
	e.row.Name, e.row.Prompt, e.row.TokenID = config.Name, config.Prompt, access.Anyone(ctx).TokenID
	e.row.Cron, e.row.OnceAt, e.row.TimeZone = config.Cron, config.At, config.Zone
	if retimed {
		if err := e.retime(ctx); err != nil {
			return err
		}
	}
	return e.makeRoom(ctx)
}

// retime checks the timing, and makes its first time due unless the schedule is paused.
func (e *edit) retime(ctx context.Context) error {
	c, err := timingOf(e.row).calendar()
	if err != nil {
		return err
	}
	first, err := c.first(e.now, e.allowance().interval)
	if err != nil || e.row.PausedFor != "" {
		return err
	}
	if e.payerID.Valid && !e.row.DueAt.Valid {
		if active, err := e.tx.CountSchedulesPaidBy(ctx, e.payerID); err != nil || active >= maxPaidFor {
			return cmp.Or(err, fault.New(fault.Conflict, "too_many_schedules", "one owner's channels may have at most %d active schedules", maxPaidFor))
		}
	}
	e.row.DueAt = due(first)
	return nil
}

func due(at time.Time) sql.NullInt64 {
	if at.IsZero() {
		return sql.NullInt64{}
	}
	return sql.NullInt64{Int64: at.UnixMicro(), Valid: true}
}

// makeRoom refuses a name that is taken, and one schedule too many. One that has finished gives way instead.
func (e *edit) makeRoom(ctx context.Context) error {
	others, err := e.tx.SchedulesOf(ctx, db.SchedulesOfParams{UserID: e.row.UserID})
	if err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(other db.SchedulesOfRow) bool { return other.Schedule.ID == e.row.ID })
	namesake := slices.IndexFunc(others, func(other db.SchedulesOfRow) bool {
		return other.Schedule.AgentID == e.row.AgentID && other.Schedule.Name == e.row.Name
	})
	spent := slices.IndexFunc(others, func(other db.SchedulesOfRow) bool { return finished(other.Schedule) })
	switch most := e.allowance().schedules; {
	case namesake >= 0 && finished(others[namesake].Schedule):
		return remove(ctx, e.tx, others[namesake].Schedule)
	case namesake >= 0:
		return fault.New(fault.Conflict, "schedule_name_taken", "there is already a schedule named %s", e.row.Name)
	case len(others) < most:
		return nil
	case spent >= 0:
		return remove(ctx, e.tx, others[spent].Schedule)
	default:
		return fault.New(fault.Conflict, "too_many_schedules", "you may have at most %d schedules; delete one", most)
	}
}
