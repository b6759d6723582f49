package schedule

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

var weekdays = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// sundayAsZero spells out the weekdays that put Sunday last, as 7, 5-7 and SAT-SUN do, since
// the cron library knows it only as the first. Whatever is wrong is left for the library to refuse.
func sundayAsZero(spec string) string {
	fields := strings.Fields(spec)
	if len(fields) != 5 {
		return spec
	}
	var days []string
	for item := range strings.SplitSeq(fields[4], ",") {
		span, every, _ := strings.Cut(item, "/")
		from, to, _ := strings.Cut(span, "-")
		first, last := weekday(from), weekday(cmp.Or(to, span))
		step, err := strconv.ParseUint(cmp.Or(every, "1"), 10, 8)
		if endsOnSunday := last == 7 && first >= 0 || last == 0 && first > 0; !endsOnSunday || err != nil || step == 0 {
			days = append(days, item)
			continue
		}
		for day := first; day <= 7; day += int(step) {
			days = append(days, strconv.Itoa(day%7))
		}
	}
	fields[4] = strings.Join(days, ",")
	return strings.Join(fields, " ")
}

// weekday reads a name, or a number from 0 to 7. Anything else is -1.
func weekday(word string) int {
	if day, err := strconv.ParseUint(word, 10, 3); err == nil {
		return int(day)
	}
	return slices.Index(weekdays, strings.ToLower(word))
}
