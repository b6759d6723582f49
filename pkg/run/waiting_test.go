package run_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/run"
	"warren/pkg/store/db"
	"warren/pkg/subject"
	"warren/pkg/usage"
)

// sendMany sends a message to each of some new conversations of a new user.
func (f *fixture) sendMany(user string, count int) (runIDs []string) {
	f.Helper()
	ctx := accesstest.User(f, f.store, user)
	agent := accesstest.Agent(ctx, f, f.store)
	for range count {
		runID, err := f.queue.Send(ctx, accesstest.Conversation(ctx, f, f.store, agent), run.Message{Text: "Hello"})
		require.NoError(f, err)
		runIDs = append(runIDs, runID)
	}
	return runIDs
}

func (f *fixture) ready(lease *run.Lease) (runIDs []string) {
	f.Helper()
	candidates, err := lease.Ready(f.ctx, 100)
	require.NoError(f, err)
	for _, candidate := range candidates {
		runIDs = append(runIDs, candidate.RunID)
	}
	return runIDs
}

func (f *fixture) enter(claim *run.Claim, gate run.Gate) run.Entry {
	f.Helper()
	entry, err := claim.Enter(f.ctx, gate)
	require.NoError(f, err)
	return entry
}

func TestUsersTakeTurns(t *testing.T) {
	each(t, func(f *fixture) {
		lease := f.lease(time.Hour)
		flood, some, one := f.sendMany("flood", 4), f.sendMany("some", 2), f.sendMany("one", 1)
		require.Equal(f, []string{flood[0], some[0], one[0], flood[1], some[1], flood[2], flood[3]}, f.ready(lease))

		claim := f.claim(lease, flood[0])
		require.Equal(f, []string{some[0], one[0], flood[1]}, f.ready(lease)[:3], "a run that is held has had its turn")
		_, err := claim.Commit(f.ctx, nil, completed)
		require.NoError(f, err)
		late := f.sendMany("late", 1)
		require.Equal(f, []string{some[0], one[0], flood[1], late[0]}, f.ready(lease)[:4], "its user goes to the back, and no further")
	})
}

func TestFullQueueRefuses(t *testing.T) {
	each(t, func(f *fixture) {
		requireFull := func(why string) {
			_, err := f.queue.Send(f.ctx, f.conversation, run.Message{Text: "Hello"})
			require.True(f, fault.Is(err, fault.Busy))
			require.ErrorContains(f, err, why)
		}
		f.queue.Limits = run.Limits{PerUser: 2, Total: 3}
		f.send()
		f.send()
		requireFull("2 of your messages")
		f.sendMany("other", 1)
		f.queue.Limits.PerUser = 10
		requireFull("too many messages")
		require.Len(f, f.events(), 2)
	})
}

func TestGateLimitsRunsAcrossRunners(t *testing.T) {
	each(t, func(f *fixture) {
		gate, here, there := run.Gate{ModelID: "m", MaxRuns: 1}, f.lease(time.Hour), f.lease(time.Hour)
		flood, one := f.sendMany("flood", 3), f.sendMany("one", 1)
		inside := f.claim(here, flood[0])
		require.True(f, f.enter(inside, gate).Admitted)
		for _, runID := range append(flood[1:], one...) {
			claim := f.claim(there, runID)
			require.Zero(f, f.enter(claim, gate))
			require.NoError(f, claim.Park(f.ctx, &run.Wait{Gate: gate.ModelID}))
		}
		other := f.send()
		require.Equal(f, []string{other}, f.ready(there), "runs that wait for a model are not swept up")

		_, err := inside.Commit(f.ctx, nil, completed)
		require.NoError(f, err)
		require.ElementsMatch(f, []string{one[0], other}, f.ready(there), "the free place goes to the user who has waited longest")
		require.True(f, f.enter(f.claim(there, one[0]), gate).Admitted)
	})
}

func TestBreakerHoldsRunsBackUntilAProbeSucceeds(t *testing.T) {
	each(t, func(f *fixture) {
		gate, lease, outage := run.Gate{ModelID: "m", MaxRuns: 10}, f.lease(time.Hour), &journal.Failure{Message: "503"}
		tripper, runs := f.claim(lease, f.send()), f.sendMany("other", 2)
		// A long run that stays inside the gate must not pass for the probe.
		inside := f.claim(lease, f.sendMany("inside", 1)[0])
		require.True(f, f.enter(inside, gate).Admitted)
		require.Equal(f, run.Entry{Admitted: true}, f.enter(tripper, gate))
		closed, err := tripper.Trip(f.ctx, gate, "503", time.Hour)
		require.NoError(f, err)
		require.Equal(f, 5*time.Minute, closed)
		for _, runID := range runs {
			claim := f.claim(lease, runID)
			entry := f.enter(claim, gate)
			require.True(f, !entry.Admitted && entry.Down == "503" && entry.Closed > 0)
			require.NoError(f, claim.Park(f.ctx, &run.Wait{Gate: gate.ModelID, Outage: outage}))
		}
		require.Empty(f, f.ready(lease))

		// As it stands once the closure is over.
		require.NoError(f, f.store.Write().SetBreaker(f.ctx, db.SetBreakerParams{ModelID: "m", Failures: 1, Why: "503"}))
		require.Equal(f, runs[:1], f.ready(lease))
		probe := f.claim(lease, runs[0])
		require.Equal(f, run.Entry{Admitted: true, Down: "503"}, f.enter(probe, gate))
		require.Empty(f, f.ready(lease))
		require.False(f, f.enter(tripper, gate).Admitted)
		require.Equal(f, run.Entry{Admitted: true, Down: "503"}, f.enter(inside, gate), "its next call can close the breaker too")

		require.NoError(f, probe.Recovered(f.ctx, gate))
		require.Equal(f, runs[1:], f.ready(lease))
	})
}

func TestParkedRunIsToldOnceAndCanBeCancelled(t *testing.T) {
	each(t, func(f *fixture) {
		lease, runID := f.lease(time.Hour), f.send()
		wait := &run.Wait{Gate: "m", Outage: &journal.Failure{Message: "503"}}
		require.NoError(f, f.claim(lease, runID).Park(f.ctx, wait))
		claim := f.claim(lease, runID)
		require.False(f, claim.OutOfPatience(wait))
		require.True(f, claim.OutOfPatience(&run.Wait{Delay: run.Patience, Outage: wait.Outage}), "it has waited a moment already")
		require.False(f, claim.OutOfPatience(&run.Wait{Delay: 2 * run.Patience}), "waiting for a turn has no end")
		_, err := claim.Trip(f.ctx, run.Gate{ModelID: "m"}, "503", time.Hour)
		require.NoError(f, err)
		wait.Delay = time.Hour
		require.NoError(f, claim.Park(f.ctx, wait))
		require.ErrorIs(f, claim.Park(f.ctx, wait), run.ErrFenced)
		require.Len(f, f.events(), 2)

		proof, err := access.NewChecker(f.store).Run(f.ctx, runID, access.Use)
		require.NoError(f, err)
		parked, err := f.queue.Cancel(f.ctx, proof)
		require.NoError(f, err)
		require.Equal(f, journal.Parked, parked.Status)
		require.Equal(f, []string{runID}, f.ready(lease), "it passes the closed gate, to be ended")
	})
}

// A commit can land although its caller is told that the connection was lost.
func TestCommitThatIsTriedAgainLandsOnce(t *testing.T) {
	each(t, func(f *fixture) {
		claim := f.claim(f.lease(time.Hour), f.send())
		_, err := f.store.Write().FenceRun(f.ctx, db.FenceRunParams{ID: claim.RunID, Epoch: claim.Epoch})
		require.NoError(f, err)

		for _, body := range []journal.Body{started, completed} {
			_, err = claim.Commit(f.ctx, nil, body)
			require.ErrorIs(f, err, run.ErrFenced)
		}
	})
}

func TestAnEndThatIsTriedAgainLandsOnce(t *testing.T) {
	each(t, func(f *fixture) {
		claim := f.claim(f.lease(time.Hour), f.send())
		_, err := f.store.Write().EndRun(f.ctx, db.EndRunParams{ID: claim.RunID, Epoch: claim.Epoch, Status: string(journal.Completed)})
		require.NoError(f, err)

		_, err = claim.Commit(f.ctx, nil, completed)

		require.ErrorIs(f, err, run.ErrFenced)
	})
}

func TestABudgetThatIsSetDuringARunHoldsFromItsNextStep(t *testing.T) {
	each(t, func(f *fixture) {
		claim := f.claim(f.lease(time.Hour), f.send())
		require.NoError(f, claim.CountUnfinished(f.ctx, "model", model.Usage{Input: 10}))
		require.NoError(f, claim.CheckBudget(f.ctx))

		_, err := usage.Meter{Store: f.store}.SetLimit(f.ctx, access.Admin{}, subject.Choice{Everyone: true}, usage.Allowance{Amounts: usage.Amounts{Tokens: 10}})
		require.NoError(f, err)
		_, err = claim.Commit(f.ctx, nil, started)
		require.NoError(f, err)

		require.ErrorContains(f, claim.CheckBudget(f.ctx), "is used up")
	})
}

func TestOnlyACallThatSucceedsClearsStrikes(t *testing.T) {
	each(t, func(f *fixture) {
		lease, runID := f.lease(time.Hour), f.send()
		for _, step := range []struct {
			result  journal.ToolResult
			strikes int
		}{{journal.ToolResult{Result: model.Result{IsError: true}, Unknown: true}, 0}, {journal.ToolResult{}, 1}, {journal.ToolResult{}, 1}} {
			claim := f.claim(lease, runID)
			require.Equal(f, step.strikes, claim.Strikes)
			_, err := claim.Commit(f.ctx, nil, journal.Body{ToolResult: &step.result})
			require.NoError(f, err)
			require.Equal(f, !step.result.Unknown, claim.Progressed())
			require.NoError(f, lease.Fumble(f.ctx, runID, claim.Epoch, 0))
		}
	})
}
