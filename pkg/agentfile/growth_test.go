package agentfile

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
)

func BenchmarkGrowth(b *testing.B) {
	for name, front := range map[string]func(int) string{
		"keys":     func(size int) string { return growthtest.Numbered("key%d: a value\n", size) },
		"list":     func(size int) string { return "tools:\n" + growthtest.Numbered("  - tool_%d\n", size) },
		"not YAML": func(size int) string { return growthtest.Numbered("key%d: a: value\n", size) },
	} {
		growthtest.Tenfold(b, "frontmatter "+name, 1000, func(size int) func() {
			text := "---\ndescription: A\n" + front(size) + "---\nDo it."
			return func() { require.False(b, subagentOf(parseCard(text, "a")).Broken) }
		})
	}
}
