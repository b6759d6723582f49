package filetool

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// Whatever a file's line ends, an edit reads as the plain replacement would.
func FuzzReplace(f *testing.F) {
	f.Add("one\ntwo\nthree\n", "two\nth", "2\n\nth", uint64(5))
	f.Add("a\na\na", "a\n", "\nb", uint64(2))
	f.Add("周五\n开会", "五\n", "六", uint64(1))
	f.Fuzz(func(t *testing.T, plain, old, replacement string, crlf uint64) {
		// Arguments come from JSON, and a lone CR would be ambiguous here.
		if old == "" || old == replacement || !strings.Contains(plain, old) ||
			!utf8.ValidString(old) || !utf8.ValidString(replacement) || strings.Contains(plain+replacement, "\r") {
			return
		}
		var mixed strings.Builder
		for line := range strings.Lines(plain) {
			if crlf >>= 1; crlf&1 == 1 {
				line = strings.Replace(line, "\n", "\r\n", 1)
			}
			mixed.WriteString(line)
		}

		edited, _, err := replace(mixed.String(), old, replacement, true)

		require.NoError(t, err)
		require.Equal(t, strings.ReplaceAll(plain, old, replacement), strings.ReplaceAll(edited, "\r\n", "\n"))
	})
}
