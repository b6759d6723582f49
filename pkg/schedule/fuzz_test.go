package schedule

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
)

// The times of a schedule that is accepted are in the future, in order, and never too close.
func FuzzTiming(f *testing.F) {
	f.Add("30 17 * * 1-5", "", "America/Los_Angeles")
	f.Add("*/5 1-3 * * FRI-SUN,7/2", "", "Australia/Lord_Howe")
	f.Add("@daily", "", "UTC")
	f.Add("", "2031-03-09 02:30", "America/New_York")
	f.Add("0 0 30 2 *", "", "Local")
	f.Add(", , * * *", "", "../UTC")
	f.Add("TZ=UTC", "", "UTC")
	f.Fuzz(func(t *testing.T, cron, at, zone string) {
		last := time.Date(2031, time.March, 8, 12, 0, 0, 0, time.UTC)
		times, err := Timing{Cron: cron, At: at, Zone: zone}.Preview(last)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		require.NotEmpty(t, times)
		for i, next := range times {
			require.True(t, next.After(last), "%v", times)
			// A skipped time comes when the clocks change, however near the next one is.
			_, was := last.Add(-time.Second).Zone()
			if _, now := next.Zone(); i > 0 && was == now {
				require.GreaterOrEqual(t, next.Sub(last), LeastInterval, "%v", times)
			}
			last = next
		}
	})
}
