package run_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/run"
)

func TestOnlyWhatARunnerCouldTakeCountsAsQueued(t *testing.T) {
	each(t, func(f *fixture) {
		census := func() map[string]int {
			lines, err := run.Census(f.ctx, f.store)
			require.NoError(f, err)
			counts := map[string]int{}
			for _, line := range lines {
				if line.Runs > 0 {
					counts[line.State] = line.Runs
					require.Less(f, line.Oldest, time.Hour)
				}
			}
			return counts
		}
		require.Empty(f, census())
		runID, lease := f.send(), f.lease(time.Hour)
		f.send()
		require.Equal(f, map[string]int{"queued": 1, "behind": 1}, census())

		claim := f.claim(lease, runID)
		f.lease(-time.Hour)
		require.Equal(f, map[string]int{"running": 1, "behind": 1}, census())
		runners, _, err := f.queue.Overview(f.ctx, access.Admin{})
		require.NoError(f, err)
		require.Len(f, runners, 2)
		require.Equal(f, []any{true, 1, false, 0}, []any{runners[0].Alive, runners[0].Runs, runners[1].Alive, runners[1].Runs})

		require.NoError(f, claim.Park(f.ctx, &run.Wait{Gate: "full"}))
		require.Equal(f, map[string]int{"model": 1, "behind": 1}, census())
		require.NoError(f, lease.Release(f.ctx, runID, f.claim(lease, runID).Epoch))
		require.Equal(f, map[string]int{"queued": 1, "behind": 1}, census(), "one that is handed over still names its gate")
		require.NoError(f, lease.Fumble(f.ctx, runID, f.claim(lease, runID).Epoch, time.Hour))
		require.Equal(f, map[string]int{"delayed": 1, "behind": 1}, census())
	})
}
