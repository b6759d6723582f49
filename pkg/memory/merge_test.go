package memory_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/memory"
)

func TestMergeGoesByEntry(t *testing.T) {
	for name, c := range map[string]struct{ from, to, current, want string }{
		"removes beside a later entry":  {"- a\n- b\n", "- a\n", "- a\r\n- b\r\n- c\r\n", "- a\r\n- c\r\n"},
		"restores in its place":         {"- b\n", "- a\n- b\n", "- b\n- c", "- a\n- b\n- c\n"},
		"brings back nothing forgotten": {"- a\n", "- a\n- b\n", "", "- b\n"},
		"adds nothing twice":            {"", "- A.\n", "- a", "- a"},
		"keeps what was learned anew":   {"- a <!-- 2026-01-01 x -->\n", "", "- a <!-- 2026-02-02 y -->\n", "- a <!-- 2026-02-02 y -->\n"},
	} {
		require.Equal(t, c.want, memory.Merge(c.from, c.to, c.current), name)
	}
}
