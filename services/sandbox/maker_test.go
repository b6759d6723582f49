package sandbox

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/services/sandbox/driver"
)

// Whoever wakes first may fail to start a sandbox, and so drop the verdict before the others have read it.
func TestAWaiterGetsTheVerdictThatItWaitedFor(t *testing.T) {
	problem := driver.Problem{Reason: "there is no engine"}
	m := &maker{life: t.Context(), driver: driver.Absent(driver.None, problem), log: slog.New(slog.DiscardHandler)}
	m.checked = m.doubt
	for range 100 {
		require.Equal(t, &problem, m.problem(t.Context()))
		m.checks.Wait()
	}
}
