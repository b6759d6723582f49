package split_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warren/services/connector/internal/split"
)

// Every part fits, and no letter is lost or reordered.
func FuzzMarkdown(f *testing.F) {
	for _, seed := range []string{
		strings.Repeat("words 预算\n", 20),
		"  ```\n" + strings.Repeat("长", 99) + "\n  ````\n~~~",
		"e" + strings.Repeat("\u0301", 99),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		// What is left to arrive. A part may also repeat the line that opened a fence.
		rest := strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || r == '`' || r == '~' {
				return -1
			}
			return r
		}, text)
		for _, part := range split.Markdown(text, 64, utf8.RuneLen) {
			require.True(t, len(part) <= 64 && utf8.ValidString(part), "%q", part)
			for _, r := range part {
				rest = strings.TrimPrefix(rest, string(r))
			}
		}
		require.Empty(t, rest)
	})
}
