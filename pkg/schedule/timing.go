package schedule

import (
	"cmp"
	"math/bits"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small images have no time zone database.

	"github.com/robfig/cron/v3"

	"warren/pkg/fault"
	"warren/pkg/journal"
)

const (
	// LeastInterval is between two times of an account's schedule.
	LeastInterval = 5 * time.Minute
	// shownTimes is how many of the next times people and models are shown.
	shownTimes      = 5
	maxTimingLength = 200
	maxYearsAhead   = 10
)

// Timing is when a schedule runs, as its creator wrote it.
type Timing struct {
	// Exactly one of Cron and At is set. Both are by the clocks of Zone.
	Cron, At string
	Zone     string
}

// calendar works a timing out. The cron library loses a time that a change of clocks
// skips and doubles one that it repeats, so it is only ever shown what a clock
// reads, written as UTC, and the changes are dealt with here.
type calendar struct {
	readings cron.Schedule
	zone     *time.Location
	// everyHour means that it keeps a rhythm, and not a time of day.
	everyHour bool
}

// once is a single reading.
type once time.Time

func (o once) Next(after time.Time) time.Time {
	if time.Time(o).After(after) {
		return time.Time(o)
	}
	return time.Time{}
}

func badTiming(format string, args ...any) error {
	return fault.New(fault.Invalid, "invalid_timing", format, args...)
}

func (t Timing) tidy() Timing {
	return Timing{Cron: strings.Join(strings.Fields(t.Cron), " "), At: strings.Replace(strings.TrimSpace(t.At), " ", "T", 1), Zone: strings.TrimSpace(t.Zone)}
}

func (t Timing) calendar() (c calendar, err error) {
	err = cmp.Or(fault.CheckLine("cron", t.Cron, 0, maxTimingLength), fault.CheckLine("at", t.At, 0, maxTimingLength), fault.CheckLine("timeZone", t.Zone, 1, maxTimingLength))
	if err != nil {
		return c, err
	}
	// "Local" would be whatever zone the runner of the moment is in.
	if c.zone, err = time.LoadLocation(t.Zone); err != nil || c.zone == time.Local {
		return c, badTiming("the time zone %.80q is not an IANA name such as Asia/Shanghai", t.Zone)
	}
	switch {
	case (t.Cron == "") == (t.At == ""):
		return c, badTiming("give either cron, for times that repeat, or at, for one time")
	case t.At != "":
		c.readings, err = parseAt(t.At)
		return c, err
	case strings.Contains(t.Cron, "=") || strings.HasPrefix(t.Cron, "@every"):
		return c, badTiming("cron takes five fields and no zone or interval, such as */15 * * * *")
	}
	if c.readings, err = cron.ParseStandard(sundayAsZero(t.Cron)); err != nil {
		cause, _, _ := strings.Cut(err.Error(), ": strconv.")
		return c, badTiming("cron needs a minute, an hour, a day, a month and a weekday (1 is Monday, 0 or 7 Sunday), with no L, W or #, such as 30 17 * * 1-5: %s", cause)
	}
	if spec, ok := c.readings.(*cron.SpecSchedule); ok {
		if spec.Minute == 0 || spec.Hour == 0 {
			return c, badTiming("cron has an empty list, so its time never comes")
		}
		spec.Location, c.everyHour = time.UTC, bits.OnesCount32(uint32(spec.Hour)) == 24
	}
	return c, nil
}

func parseAt(text string) (once, error) {
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04:05"} {
		if reading, err := time.Parse(layout, text); err == nil {
			return once(reading), nil
		}
	}
	return once{}, badTiming("at must be a date and a time with no offset, such as 2031-03-09T08:30, and not %.40q", text)
}

// reading is what the zone's clocks show at a moment.
func (c calendar) reading(at time.Time) time.Time {
	_, offset := at.In(c.zone).Zone()
	return at.UTC().Add(time.Duration(offset) * time.Second)
}

// next returns the first time after a moment, or zero. A time of day that is skipped comes
// when the clocks change, and one that is repeated comes the first time only.
func (c calendar) next(after time.Time) time.Time {
	// Each round covers a stretch in which the zone's offset stays the same.
	for from := after.Truncate(time.Second).Add(time.Second); ; {
		start, end := from.In(c.zone).ZoneBounds()
		if !end.IsZero() && !end.After(from) {
			end = from.Add(time.Hour) // ZoneBounds ends a far leap year a day early.
		}
		passed := c.reading(from).Add(-time.Second)
		if before := c.reading(start.Add(-time.Second)); !c.everyHour && !start.IsZero() && (before.After(passed) || from.Equal(start)) {
			passed = before
		}
		wanted := c.readings.Next(passed)
		if wanted.IsZero() {
			return wanted
		}
		if at := from.Add(max(wanted.Sub(c.reading(from)), 0)); end.IsZero() || at.Before(end) {
			return at.In(c.zone)
		}
		from = end
	}
}

// upcoming returns the times to show, of which first is the first.
func (c calendar) upcoming(first time.Time) (times []time.Time) {
	for at := first; !at.IsZero() && len(times) < shownTimes; at = c.next(at) {
		times = append(times, at.In(c.zone))
	}
	return times
}

// first returns the first time after now, or refuses a calendar that has none or is too dense.
func (c calendar) first(now time.Time, least time.Duration) (time.Time, error) {
	if reading, ok := c.readings.(once); ok && time.Time(reading).After(now.AddDate(maxYearsAhead, 0, 0)) {
		return time.Time{}, badTiming("at may be at most %d years ahead", maxYearsAhead)
	}
	first := c.next(now)
	if first.IsZero() {
		return first, badTiming("that time has passed or never comes; it is now %s", journal.Clock(now.In(c.zone)))
	}
	// Two days of the densest calendar that is allowed show every gap that one can have.
	reading := c.readings.Next(c.reading(now))
	for range 2 * 24 * time.Hour / LeastInterval {
		next := c.readings.Next(reading)
		if reading.IsZero() || next.IsZero() {
			break
		}
		if next.Sub(reading) < least {
			return time.Time{}, badTiming("a schedule's times must be at least %.0f minutes apart", least.Minutes())
		}
		reading = next
	}
	return first, nil
}

// Preview returns the next times that an account's schedule would have, or why it would be refused.
func (t Timing) Preview(now time.Time) ([]time.Time, error) {
	c, err := t.tidy().calendar()
	if err != nil {
		return nil, err
	}
	first, err := c.first(now, LeastInterval)
	return c.upcoming(first), err
}
