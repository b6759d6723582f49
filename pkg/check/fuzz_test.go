package check_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warren/pkg/check"
)

// A check that is read can be saved from a form without changing, and a mistake names a line.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		whole,
		"message: a\nexpect:\n  - says: order #12\n",
		"message: &a [*a]\n---\nb: c\n",
		"\tmessage",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		parsed, err := check.Parse(text)
		if err != nil {
			var problem *check.Problem
			require.ErrorAs(t, err, &problem)
			require.Positive(t, problem.Line)
			return
		}
		written, err := check.Write(parsed)
		require.NoError(t, err)
		again, err := check.Parse(written)
		require.NoError(t, err)
		rewritten, err := check.Write(again)
		require.NoError(t, err)
		require.Equal(t, written, rewritten)
	})
}
