package split_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
	"warren/services/connector/internal/split"
)

func BenchmarkGrowth(b *testing.B) {
	for name, piece := range map[string]string{"lines": "A line, 预算会议.\n```\ncode\n```\n", "one line": "words and 预算会议", "one character": strings.Repeat("\u0301", 10)} {
		growthtest.Tenfold(b, name, 1000, func(size int) func() {
			text := strings.Repeat(piece, size)
			return func() { require.NotEmpty(b, split.Markdown(text, 2048, utf8.RuneLen)) }
		})
	}
}
