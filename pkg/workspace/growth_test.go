package workspace

import (
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
)

func BenchmarkGrowth(b *testing.B) {
	growthtest.Tenfold(b, "diff", 2000, func(size int) func() {
		base := growthtest.Numbered("line %d\n", size)
		one := strings.ReplaceAll(base, "1\n", "1!\n")
		return func() { require.NotEmpty(b, udiff.Unified("a", "b", base, one)) }
	})
	growthtest.Tenfold(b, "merge", 2000, func(size int) func() {
		base := growthtest.Numbered("line %d\n", size)
		return func() {
			_, ok := mergeLines(base, "first\n"+base+"last\n", strings.Replace(base, "line 500\n", "changed\n", 1))
			require.True(b, ok)
		}
	})
}
