package scheduler

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/bus"
	"warren/pkg/run"
	"warren/pkg/store"
	"warren/pkg/store/storetest"
	"warren/pkg/workspace/workspacetest"
)

type driverFunc func(context.Context, *run.Claim) error

func (f driverFunc) Drive(ctx context.Context, claim *run.Claim, _ <-chan struct{}) (string, error) {
	return "", f(ctx, claim)
}

type noRunners struct{}

func (noRunners) Offer(context.Context, access.Agent, string) {}

// fixture is a scheduler whose passes the test makes by hand, and one ready run.
type fixture struct {
	*Scheduler
	t     *testing.T
	store *store.Store
	runID string
}

func each(t *testing.T, test func(*fixture)) {
	t.Helper()
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		log := slog.New(slog.DiscardHandler)
		b := bus.InProcess(log)
		defer b.Close()
		w := workspacetest.New(t, st)
		ctx := access.WithActor(t.Context(), access.Actor{ID: w.Agent.Principal()})
		queue := &run.Queue{Store: st, Workspaces: w.Opener, Bus: b, Runners: noRunners{}, Limits: run.Limits{PerUser: 1, Total: 1}}
		f := &fixture{t: t, store: st}
		var err error
		f.runID, err = queue.Send(ctx, accesstest.Conversation(ctx, t, st, w.Agent), run.Message{Text: "Hello"})
		require.NoError(t, err)
		f.Scheduler, err = New(ctx, Config{Lease: run.NewLease(st, b, time.Hour), Bus: b, MaxRuns: 1, Log: log})
		require.NoError(t, err)
		test(f)
	})
}

// upkeep makes a heartbeat and a release, and returns whether the run is held, and its strikes.
func (f *fixture) upkeep() (held bool, strikes int32) {
	require.NoError(f.t, f.beat(f.t.Context()))
	require.NoError(f.t, f.releaseLost(f.t.Context()))
	row, err := f.store.Read().Run(f.t.Context(), f.runID)
	require.NoError(f.t, err)
	return row.RunnerID.Valid, row.Strikes
}

func TestRunThatIsHeldButNotDrivenIsReleased(t *testing.T) {
	each(t, func(f *fixture) {
		// As after a claim whose answer was lost.
		_, err := f.Lease.Claim(f.t.Context(), f.runID)
		require.NoError(f.t, err)

		held, strikes := f.upkeep()

		require.False(f.t, held)
		require.Zero(f.t, strikes)
	})
}

func TestTakeoverWaitsOneLeaseAfterAGapInHeartbeats(t *testing.T) {
	each(t, func(f *fixture) {
		_, err := run.NewLease(f.store, f.Bus, -time.Second).Claim(f.t.Context(), f.runID)
		require.NoError(f.t, err)
		longAgo := time.Now().Add(-2 * time.Hour)

		f.steadySince, f.lastBeat = longAgo, longAgo
		held, _ := f.upkeep()
		require.True(f.t, held)

		f.steadySince = longAgo
		held, strikes := f.upkeep()
		require.False(f.t, held)
		require.EqualValues(f.t, 1, strikes)
	})
}

func TestHeartbeatInterruptsARunThatWasTakenAway(t *testing.T) {
	each(t, func(f *fixture) {
		claimed, cause := make(chan *run.Claim), make(chan error, 1)
		f.Driver = driverFunc(func(ctx context.Context, claim *run.Claim) error {
			claimed <- claim
			<-ctx.Done()
			cause <- context.Cause(ctx)
			return context.Cause(ctx)
		})
		require.NoError(f.t, f.sweep(f.t.Context()))
		claim := <-claimed
		held, _ := f.upkeep()
		require.True(f.t, held)

		require.NoError(f.t, f.Lease.Release(f.t.Context(), f.runID, claim.Epoch))
		f.upkeep()

		require.ErrorIs(f.t, <-cause, run.ErrFenced)
		f.running.Wait()
	})
}

func TestPanicCostsOneRunAStrike(t *testing.T) {
	each(t, func(f *fixture) {
		f.Driver = driverFunc(func(context.Context, *run.Claim) error { panic("bug") })

		require.NoError(f.t, f.sweep(f.t.Context()))
		f.running.Wait()

		held, strikes := f.upkeep()
		require.False(f.t, held)
		require.EqualValues(f.t, 1, strikes)
	})
}

func TestLastSlotsAreForUsersWhoHaveNone(t *testing.T) {
	t.Parallel()
	for size, floodGets := range map[int]int{1: 1, 2: 1, 8: 7, 1000: 875} {
		all := newSlots(size)
		for next := (run.Candidate{UserID: "flood"}); all.admits(next); next.RunID += "x" {
			all.add(&slot{Candidate: next})
		}
		require.Len(t, all.byRun, floodGets)
		require.Equal(t, size > 1, all.admits(run.Candidate{UserID: "other"}))
	}
}

func TestRunnerWithNoHeartbeatClaimsNothing(t *testing.T) {
	each(t, func(f *fixture) {
		f.lastBeat = time.Time{}
		require.False(f.t, f.Offer(run.Candidate{RunID: f.runID}))
	})
}
