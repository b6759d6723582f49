package outbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLinksNameFilesAsPeopleCallThem(t *testing.T) {
	t.Parallel()
	for answer, paths := range map[string][]string{
		`[a](out/a.csv) and [b](/workspace/b.png "The chart")`: {"out/a.csv", "b.png"},
		"[a](out/Q1 totals (final).csv) (new)":                 {"out/Q1 totals (final).csv"},
		"[a](<out/50% off.csv>)":                               {"out/50% off.csv"},
		"[a](Invoice #12.pdf), [b](Why?.md)":                   {"Invoice #12.pdf", "Why?.md"},
		"[a](Q1%20totals.csv)":                                 {"Q1 totals.csv", "Q1%20totals.csv"},
		"[a](https://example.com/a.csv)":                       nil,
		"[a](a.pdf#page=3)":                                    {"a.pdf#page=3"},
	} {
		assert.Equal(t, paths, linkedPaths(answer), answer)
	}
}
