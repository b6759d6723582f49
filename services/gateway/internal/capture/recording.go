package capture

import (
	"slices"
	"strings"

	"warren/pkg/check"
	"warren/pkg/journal"
)

// addRecording keeps an answer for each call of a tool that acts outside Warren. A call that was
// refused has its refusal, since in an attempt there is nobody to refuse it.
func (b *builder) addRecording(calls []call) {
	var all check.Recording
	for _, c := range calls {
		if check.Recordable(c.Tool) {
			all = b.record(all, c)
		}
	}
	for _, one := range all {
		if len(b.Check.Recording) < check.MaxItems && b.take(check.Check{Recording: check.Recording{one}}) {
			b.Check.Recording = append(b.Check.Recording, one)
		} else {
			b.omit(Answer, one.Tool)
		}
	}
}

// record puts a call's answer before any that would be given in its place. The mask is a wildcard, so a masked argument still fits.
func (b *builder) record(all check.Recording, c call) check.Recording {
	arguments := b.mask(c.Arguments)
	one := check.Recorded{Tool: c.Tool, With: check.ArgumentsOf(arguments), Answer: b.mask(strings.TrimSuffix(c.result.Text, journal.RepeatWarning)), Error: c.result.IsError}
	// The replay adds that word itself, and an error may not be blank.
	if reason := strings.TrimPrefix(one.Answer, "Error: "); one.Error && strings.TrimSpace(reason) != "" {
		one.Answer = reason
	}
	at := slices.IndexFunc(all, func(earlier check.Recorded) bool { return earlier.Tool == one.Tool && earlier.With.Fit(arguments) })
	switch {
	case at < 0:
		return append(all, one)
	case all[at].With.String() != one.With.String():
		return slices.Insert(all, at, one)
	case one.Answer != all[at].Answer:
		all[at] = one
		b.omit(OtherAnswers, one.Tool)
	}
	return all
}
