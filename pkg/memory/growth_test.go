package memory_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
	"warren/pkg/memory"
)

func BenchmarkGrowth(b *testing.B) {
	growthtest.Tenfold(b, "merge", 200, func(size int) func() {
		from := growthtest.Numbered("- Fact %d <!-- 2027-01-01 a -->\n", size)
		to, current := strings.ReplaceAll(from, "1 <", "1! <"), strings.ReplaceAll(from, "6 <", "6! <")
		return func() { require.Contains(b, memory.Merge(from, to, current), "Fact 1!") }
	})
}
