package screen

import (
	"bufio"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func keysIn(sent string) (keys []Key) {
	board := keyboard{bufio.NewReader(strings.NewReader(sent))}
	for key, err := board.next(); err == nil; key, err = board.next() {
		keys = append(keys, key)
	}
	return keys
}

// No key puts the cursor inside a character or off the rows that are shown, and nothing in a paste acts as a key.
func FuzzKeys(f *testing.F) {
	for _, seed := range []string{
		"one 你好\x1bb\x1b[1;5C\x17\ne\u0301\x1b[A\x1b[B\x7f\r", "\x1b\xe4\xbd\xa0\xff\x1b\x1b[" + strings.Repeat("1;", 20),
		"a\r\x03\x1b[201", "\x1b[200~\xe4\x1b[201~\x02\x04",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sent string) {
		var editor Editor
		for _, key := range keysIn(sent) {
			editor.Press(key)
			require.True(t, utf8.ValidString(editor.before) && utf8.ValidString(editor.after), "%q‸%q", editor.before, editor.after)
		}
		rows, row, _ := editor.view(12, 3)
		require.True(t, 0 <= row && row < len(rows) && len(rows) <= 3, "row %d of %q", row, rows)

		if !strings.Contains(sent, "\x1b[201~") {
			pasted := keysIn("\x1b[200~" + sent + "\x1b[201~")
			require.Len(t, pasted, 1)
			require.Equal(t, Insert, pasted[0].Action)
		}
	})
}
