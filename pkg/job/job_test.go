package job_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/chore"
	"warren/pkg/fault"
	"warren/pkg/job"
	"warren/pkg/model"
	"warren/pkg/store"
	"warren/pkg/store/storetest"
)

func listed(t *testing.T, st *store.Store) []job.Failure {
	t.Helper()
	failures, total, err := job.Failures{Store: st}.List(t.Context(), access.Admin{})
	require.NoError(t, err)
	require.Len(t, failures, total)
	return failures
}

func TestAFailedChoreIsListedUntilItSucceeds(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		ctx, outcome := accesstest.User(t, st, "ada"), errors.New("private.md is broken")
		upkeep := chore.Chore{Name: "sweep", Every: time.Hour, Retry: time.Hour, Pass: func(context.Context) error { return outcome }}
		for tries := 1; tries <= 2; tries++ {
			_, err := upkeep.DoIfDue(ctx, st)
			require.ErrorIs(t, err, outcome)
			got := listed(t, st)[0]
			require.Equal(t, job.Failure{ID: got.ID, At: got.At, Job: job.Job{Kind: job.Upkeep, Name: "sweep"}, Cause: "internal", Count: tries}, got)
			require.NoError(t, job.Failures{Store: st}.Retry(ctx, access.Admin{}, got.ID))
			require.True(t, listed(t, st)[0].Retrying)
		}
		outcome = nil
		done, err := upkeep.DoIfDue(ctx, st)
		require.NoError(t, err)
		require.True(t, done)
		require.Empty(t, listed(t, st))
	})
}

func TestLearningIsMadeDueAndGoesWithItsUser(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		admin, ben := accesstest.User(t, st, "ada"), accesstest.User(t, st, "ben")
		agent := accesstest.Agent(admin, t, st)
		learning := job.Job{Kind: job.Learning, Name: "learn", UserID: access.Anyone(ben).ID, AgentID: agent.ID()}
		require.Error(t, learning.Ended(admin, st, &model.Error{Kind: model.Exhausted}))
		require.Equal(t, "model_exhausted", listed(t, st)[0].Cause)

		require.NoError(t, job.Failures{Store: st}.Retry(admin, access.Admin{}, listed(t, st)[0].ID))
		due, err := st.Read().DueLearning(admin)
		require.NoError(t, err)
		require.Equal(t, learning.UserID, due.UserID)

		require.NoError(t, st.Write().DeleteUser(admin, learning.UserID))
		require.Empty(t, listed(t, st))
	})
}

func TestOnlyWhatNoSuccessClearsIsForgotten(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		for _, kind := range []job.Kind{job.Upkeep, job.Learning, job.Indexing, job.Delivery} {
			require.NoError(t, job.Job{Kind: kind}.Failed(t.Context(), st, errors.New("failed")))
		}
		require.NoError(t, st.Write().ExpireJobFailures(t.Context(), -time.Hour.Microseconds()))
		kept := listed(t, st)
		require.Len(t, kept, 2)
		require.True(t, kept[0].Retriable() && kept[1].Retriable())
	})
}

func TestIndexingIsLeftToTheNextSearch(t *testing.T) {
	storetest.Each(t, func(t *testing.T, st *store.Store) {
		failures := job.Failures{Store: st}
		require.Error(t, job.Job{Kind: job.Indexing, Name: "read scans"}.Ended(t.Context(), st, errors.New("failed")))
		require.NoError(t, failures.Expire(t.Context()))
		require.True(t, fault.Is(failures.Retry(t.Context(), access.Admin{}, listed(t, st)[0].ID), fault.Conflict))
		require.False(t, listed(t, st)[0].Retrying)
	})
}
