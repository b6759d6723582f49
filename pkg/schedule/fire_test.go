package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/notice"
	"warren/pkg/run"
	"warren/pkg/schedule"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/store/storetest"
	"warren/pkg/workspace/workspacetest"
)

type fixture struct {
	schedule.Store
	t     *testing.T
	ctx   context.Context
	agent access.Agent
}

func each(t *testing.T, test func(*testing.T, fixture)) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		b := bus.InProcess(slog.New(slog.DiscardHandler))
		t.Cleanup(func() { b.Close() })
		w := workspacetest.New(t, st)
		test(t, fixture{
			Store: schedule.Store{Store: st, Workspaces: w.Opener, Bus: b, Start: run.StartScheduled},
			t:     t, ctx: access.WithActor(t.Context(), access.Actor{ID: w.Agent.Principal()}), agent: w.Agent,
		})
	})
}

// create returns a schedule and its first time.
func (f fixture) create(timing schedule.Timing) (access.Schedule, time.Time) {
	created, err := f.Create(f.ctx, f.agent, schedule.Config{Name: "Digest", Prompt: "Sum up", Timing: timing})
	require.NoError(f.t, err)
	proof, err := access.NewChecker(f.Store.Store).Schedule(f.ctx, created.ID, access.Use)
	require.NoError(f.t, err)
	return proof, created.Next[0]
}

// look has four runners look at once.
func (f fixture) look(now time.Time) {
	var runners sync.WaitGroup
	for range 4 {
		runners.Go(func() { assert.NoError(f.t, f.FireDue(f.t.Context(), now)) })
	}
	runners.Wait()
}

// history is oldest first, with each time as its distance from first.
func (f fixture) history(proof access.Schedule, first time.Time) (lines []string) {
	firings, err := f.History(f.ctx, proof)
	require.NoError(f.t, err)
	for _, firing := range slices.Backward(firings) {
		lines = append(lines, fmt.Sprint(firing.Due.Sub(first), " ", firing.Status))
	}
	return lines
}

func (f fixture) finishRuns(proof access.Schedule) {
	firings, err := f.History(f.ctx, proof)
	require.NoError(f.t, err)
	for _, firing := range firings {
		if firing.Status == "queued" {
			_, err := f.Store.Store.Write().EndRun(f.ctx, db.EndRunParams{ID: firing.RunID, Status: "completed"})
			require.NoError(f.t, err)
		}
	}
}

func TestADailyJobRunsOnceAtItsTimeWhateverRestarts(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		proof, six := f.create(schedule.Timing{Cron: "0 6 * * *", Zone: "Asia/Singapore"})
		require.Equal(t, "22:00", six.UTC().Format("15:04"))
		f.look(six)
		f.finishRuns(proof)
		for _, restart := range []time.Duration{11 * time.Hour, 24*time.Hour - time.Second} {
			f.look(six.Add(restart))
			require.Equal(t, []string{"0s completed"}, f.history(proof, six))
		}
		f.look(six.Add(24 * time.Hour))
		f.finishRuns(proof)
		require.Equal(t, []string{"0s completed", "24h0m0s completed"}, f.history(proof, six))

		// This time Warren is down from before 06:00 until 17:00.
		f.look(six.Add(59 * time.Hour))
		f.look(six.Add(72 * time.Hour))
		require.Equal(t, []string{"48h0m0s missed", "72h0m0s queued"}, f.history(proof, six)[2:])
		notices, err := notice.Store{Store: f.Store.Store}.List(f.ctx, "", 10)
		require.NoError(t, err)
		require.Len(t, notices, 1)
		require.EqualValues(t, "schedule_missed", notices[0].Kind)
	})
}

func TestNothingPilesUp(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		proof, first := f.create(schedule.Timing{Cron: "*/5 * * * *", Zone: "UTC"})
		back := first.Add(72*time.Hour + time.Minute)
		f.look(back)
		f.look(back.Add(5 * time.Minute))
		f.finishRuns(proof)
		f.look(back.Add(10 * time.Minute))
		require.Equal(t, []string{"0s missed", "71h5m0s completed", "72h5m0s overlapped", "72h10m0s queued"}, f.history(proof, first))

		for i := range 110 {
			require.NoError(t, f.FireDue(f.ctx, back.Add(time.Duration(3+i)*5*time.Minute)))
		}
		history := f.history(proof, first)
		require.Len(t, history, 101)
		require.Equal(t, "72h10m0s queued", history[0])
	})
}

func TestAReminderRunsOnceHoweverLate(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		timing := schedule.Timing{At: time.Now().UTC().Add(time.Hour).Format("2006-01-02T15:04"), Zone: "UTC"}
		proof, due := f.create(timing)
		f.look(due.Add(72 * time.Hour))
		f.look(due.Add(96 * time.Hour))
		require.Equal(t, []string{"0s queued"}, f.history(proof, due))
		list := func() []schedule.Schedule {
			all, err := f.List(f.ctx, f.agent)
			require.NoError(t, err)
			return all
		}
		require.Equal(t, "finished", list()[0].State())

		_, due = f.create(timing) // It takes the name of the one that has finished.
		require.Len(t, list(), 1)
		require.NoError(t, schedule.Expire(f.ctx, f.Store.Store.Write(), due.AddDate(1, 0, 0)))
		require.Len(t, list(), 1)
		f.look(due)
		require.NoError(t, schedule.Expire(f.ctx, f.Store.Store.Write(), due.AddDate(0, 0, 31)))
		require.Empty(t, list())
	})
}

func TestAFiringThatIsCutShortLeavesNothingAndIsMadeAgain(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		proof, first := f.create(schedule.Timing{Cron: "@daily", Zone: "UTC"})
		dying := f.Store
		dying.Start = func(ctx context.Context, tx *db.Queries, order schedule.Order) error {
			return errors.Join(run.StartScheduled(ctx, tx, order), errors.New("died"))
		}
		require.ErrorContains(t, dying.FireDue(f.ctx, first), "died")
		f.look(first.Add(time.Minute))
		require.Equal(t, []string{"0s queued"}, f.history(proof, first))
		runs, err := f.Store.Store.Read().CountOpenRuns(f.ctx)
		require.NoError(t, err)
		require.EqualValues(t, 1, runs)
	})
}

func TestAUserHasOnlySoManySchedules(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		create := func(name string) error {
			_, err := f.Create(f.ctx, f.agent, schedule.Config{Name: name, Prompt: "Go", Timing: schedule.Timing{Cron: "@daily", Zone: "UTC"}})
			return err
		}
		for i := range 100 {
			require.NoError(t, create(fmt.Sprint(i)))
		}
		require.ErrorContains(t, create(" 7 "), "already a schedule named 7")
		require.ErrorContains(t, create("more"), "at most 100 schedules")
	})
}
