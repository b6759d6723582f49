package workspace

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
)

// A merge does not depend on which side came first, and gives way to a side that alone has changed.
func FuzzMergeLines(f *testing.F) {
	f.Add("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC")
	f.Add("a", "a\nb", "a\nc")
	f.Add("", "\r\n", "\n")
	f.Fuzz(func(t *testing.T, base, one, other string) {
		merged, ok := mergeLines(base, one, other)
		swapped, alsoOK := mergeLines(base, other, one)
		require.Equal(t, []any{merged, ok}, []any{swapped, alsoOK})
		merged, ok = mergeLines(base, one, base)
		require.Equal(t, []any{one, true}, []any{merged, ok})
	})
}

// Settings that are read can be written, and then read alike.
func FuzzSettings(f *testing.F) {
	for _, seed := range []string{
		`{"maxSteps": 3, /* a */ "starterPrompts": ["Hi"],}`,
		`{"permissions": {"mode": "bypass", "rules": [{"tool": "execute", "pattern": "rm:*", "behavior": "deny"}]}}`,
		`{"maxSteps": "3"}`,
		"",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		settings, err := ParseSettings([]byte(content))
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		written, err := settings.encode()
		require.NoError(t, err)
		again, err := ParseSettings([]byte(written))
		require.NoError(t, err)
		require.True(t, settings.Equal(again), written)
	})
}
