package memory_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/memory"
)

// A merge keeps every entry that the change does not take away, and adds every one that it brings.
func FuzzMerge(f *testing.F) {
	f.Add("- a\n- b\n", "- a\n- c\n", "# Me\n- b\n- d <!-- 2027-01-01 x -->\n- a")
	f.Add("", "* A.\r\n", "- a\n\n---\n")
	f.Fuzz(func(t *testing.T, from, to, current string) {
		ids := func(text string) map[string]bool {
			found := map[string]bool{}
			for _, entry := range memory.Entries(text) {
				found[entry.ID()] = true
			}
			return found
		}
		if strings.Contains(from+to+current, "\ufeff") {
			return // Entries is given text without one.
		}
		had, merged := ids(from), ids(memory.Merge(from, to, current))
		for id := range ids(to + "\n" + current) {
			require.True(t, had[id] || merged[id])
		}
		require.Equal(t, ids(current), ids(memory.Merge(from, from, current)))
	})
}
