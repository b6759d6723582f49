package schedule

import (
	"strings"
	"testing"
	"time"

	"github.com/robfig/cron/v3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
)

const moment = "Mon 2006-01-02 15:04 -0700"

func at(t *testing.T, text string) time.Time {
	t.Helper()
	parsed, err := time.Parse(moment, text)
	require.NoError(t, err)
	return parsed
}

func TestTimesAcrossChangesOfTheClocks(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		Timing
		now  string
		want []string
	}{
		"weekdays at 17:30 in Los Angeles, into summer time": {Timing{Cron: "30 17 * * 1-5", Zone: "America/Los_Angeles"}, "Thu 2031-03-06 12:00 -0800",
			[]string{"Thu 2031-03-06 17:30 -0800", "Fri 2031-03-07 17:30 -0800", "Mon 2031-03-10 17:30 -0700", "Tue 2031-03-11 17:30 -0700", "Wed 2031-03-12 17:30 -0700"}},
		"and out of it": {Timing{Cron: "30 17 * * MON-FRI", Zone: "America/Los_Angeles"}, "Fri 2031-10-31 12:00 -0700",
			[]string{"Fri 2031-10-31 17:30 -0700", "Mon 2031-11-03 17:30 -0800"}},
		"a skipped time comes when the clocks change": {Timing{Cron: "30 2 * * *", Zone: "America/New_York"}, "Sat 2031-03-08 12:00 -0500",
			[]string{"Sun 2031-03-09 03:00 -0400", "Mon 2031-03-10 02:30 -0400"}},
		"several skipped times are one": {Timing{Cron: "0,30 2,3 * * *", Zone: "America/New_York"}, "Sat 2031-03-08 12:00 -0500",
			[]string{"Sun 2031-03-09 03:00 -0400", "Sun 2031-03-09 03:30 -0400", "Mon 2031-03-10 02:00 -0400"}},
		"a repeated time comes once": {Timing{Cron: "30 1 * * *", Zone: "America/New_York"}, "Sat 2031-11-01 12:00 -0400",
			[]string{"Sun 2031-11-02 01:30 -0400", "Mon 2031-11-03 01:30 -0500"}},
		"also when asked during the repeat": {Timing{Cron: "30 1 * * *", Zone: "America/New_York"}, "Sun 2031-11-02 01:10 -0500",
			[]string{"Mon 2031-11-03 01:30 -0500"}},
		"an hourly one keeps its rhythm": {Timing{Cron: "30 * * * *", Zone: "America/New_York"}, "Sun 2031-11-02 01:00 -0400",
			[]string{"Sun 2031-11-02 01:30 -0400", "Sun 2031-11-02 01:30 -0500", "Sun 2031-11-02 02:30 -0500"}},
		"half an hour skipped": {Timing{Cron: "15 2 * * *", Zone: "Australia/Lord_Howe"}, "Sat 2031-10-04 12:00 +1030",
			[]string{"Sun 2031-10-05 02:30 +1100", "Mon 2031-10-06 02:15 +1100"}},
		"half an hour repeated": {Timing{Cron: "45 1 * * *", Zone: "Australia/Lord_Howe"}, "Sat 2031-04-05 12:00 +1100",
			[]string{"Sun 2031-04-06 01:45 +1100", "Mon 2031-04-07 01:45 +1030"}},
		"a day with no midnight": {Timing{Cron: "@daily", Zone: "America/Sao_Paulo"}, "Sat 2018-11-03 12:00 -0300",
			[]string{"Sun 2018-11-04 01:00 -0200", "Mon 2018-11-05 00:00 -0200"}},
		"the end of a far leap year": {Timing{Cron: "0 9 * * *", Zone: "Europe/Berlin"}, "Sun 2040-12-30 12:00 +0100",
			[]string{"Mon 2040-12-31 09:00 +0100", "Tue 2041-01-01 09:00 +0100"}},
		"once, at a time that is skipped":  {Timing{At: "2031-03-09 02:30", Zone: "America/New_York"}, "Wed 2031-01-01 12:00 -0500", []string{"Sun 2031-03-09 03:00 -0400"}},
		"once, at a time that is repeated": {Timing{At: "2031-11-02T01:30", Zone: "America/New_York"}, "Wed 2031-01-01 12:00 -0500", []string{"Sun 2031-11-02 01:30 -0400"}},
	} {
		times, err := c.Preview(at(t, c.now))
		require.NoError(t, err, name)
		var got []string
		for _, one := range times {
			got = append(got, one.Format(moment))
		}
		if c.At == "" {
			got = got[:len(c.want)]
		}
		assert.Equal(t, c.want, got, name)
	}
}

// If this fails, calendar may have less to do.
func TestTheCronLibraryAloneLosesAndDoublesTimes(t *testing.T) {
	t.Parallel()
	next := func(spec, after string) time.Time {
		parsed, err := cron.ParseStandard("TZ=America/New_York " + spec)
		require.NoError(t, err)
		return parsed.Next(at(t, after)).UTC()
	}
	assert.Equal(t, at(t, "Mon 2031-03-10 02:30 -0400").UTC(), next("30 2 * * *", "Sat 2031-03-08 12:00 -0500"))
	assert.Equal(t, at(t, "Sun 2031-11-02 01:30 -0500").UTC(), next("30 1 * * *", "Sun 2031-11-02 01:30 -0400"))
}

func TestADailyTimeComesOnceOnEveryDayOfAYear(t *testing.T) {
	t.Parallel()
	for _, zone := range []string{"Europe/London", "Australia/Lord_Howe", "Pacific/Chatham", "America/St_Johns", "America/Havana", "Africa/Casablanca", "Antarctica/Troll", "Asia/Kathmandu"} {
		for _, spec := range []string{"0 0 * * *", "45 1 * * *", "15 2 * * *", "0 3 * * *"} {
			c, err := Timing{Cron: spec, Zone: zone}.calendar()
			require.NoError(t, err)
			now := time.Date(2030, time.December, 31, 12, 0, 0, 0, c.zone)
			for day := 1; day <= 365; day++ {
				now = c.next(now)
				require.Equal(t, day, now.YearDay(), "%s in %s: %s", spec, zone, now)
			}
		}
	}
}

func TestSundayMayEndTheWeek(t *testing.T) {
	t.Parallel()
	for days, want := range map[string]string{
		"7":       "Sun Sun Sun Sun Sun",
		"6,7":     "Sat Sun Sat Sun Sat",
		"5-7":     "Fri Sat Sun Fri Sat",
		"0-7":     "Thu Fri Sat Sun Mon",
		"1-7/2":   "Fri Sun Mon Wed Fri",
		"2-7/2":   "Thu Sat Tue Thu Sat",
		"Sat-SUN": "Sat Sun Sat Sun Sat",
		"SUN-MON": "Sun Mon Sun Mon Sun",
		"0":       "Sun Sun Sun Sun Sun",
		"*/7":     "Sun Sun Sun Sun Sun",
	} {
		times, err := Timing{Cron: "7 7 * * " + days, Zone: "UTC"}.Preview(at(t, "Wed 2031-01-01 12:00 +0000"))
		require.NoError(t, err, days)
		var got []string
		for _, one := range times {
			got = append(got, one.Format("Mon"))
		}
		assert.Equal(t, strings.Fields(want), got, days)
	}
}

func TestBadTimingsAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	for timing, cause := range map[Timing]string{
		{Cron: "0 9 * * *"}:                                      "timeZone is required",
		{Cron: "0 9 * * *", Zone: "Local"}:                       "not an IANA name",
		{Cron: "0 9 * * *", Zone: "../../etc/passwd"}:            "not an IANA name",
		{Zone: "UTC"}:                                            "either cron",
		{Cron: "0 9 * * *", At: "2032-01-01T09:00", Zone: "UTC"}: "either cron",
		{Cron: "0 0 9 * * *", Zone: "UTC"}:                       "exactly 5 fields",
		{Cron: "0 9 * * 8", Zone: "UTC"}:                         "0 or 7 Sunday",
		{Cron: "0 9 * * 1-7/0", Zone: "UTC"}:                     "0 or 7 Sunday",
		{Cron: "0 9 L * *", Zone: "UTC"}:                         "no L, W or #",
		{Cron: "TZ=UTC", Zone: "UTC"}:                            "no zone or interval",
		{Cron: "@every 1s", Zone: "UTC"}:                         "no zone or interval",
		{Cron: "0 9 30 2 *", Zone: "UTC"}:                        "never comes",
		{Cron: ", 9 * * *", Zone: "UTC"}:                         "never comes",
		{Cron: "* * * * *", Zone: "UTC"}:                         "at least 5 minutes apart",
		{Cron: "0,58 0,23 * * *", Zone: "UTC"}:                   "at least 5 minutes apart",
		{At: "2030-01-01T09:00", Zone: "UTC"}:                    "has passed",
		{At: "2032-01-01T09:00:00Z", Zone: "UTC"}:                "with no offset",
		{At: "9999-01-01T09:00", Zone: "UTC"}:                    "at most 10 years",
	} {
		_, err := timing.Preview(at(t, "Wed 2031-01-01 12:00 +0000"))
		require.ErrorContains(t, err, cause, timing)
		assert.NotContains(t, err.Error(), "strconv", timing)
		assert.True(t, fault.Is(err, fault.Invalid), timing)
	}
}
