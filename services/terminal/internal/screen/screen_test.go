package screen

import (
	"bufio"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWrapping(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three four":  {"one two", "three four"},
		"one two th and more": {"one two th", "and more"},
		"abcdefghijklmno":     {"abcdefghij", "klmno"},
		"a你好，世界。再见":           {"a你好，世", "界。再见"},
		"a\n\n\tb":            {"a", "", "    b"},
	} {
		assert.Equal(t, want, wrap(text, 10, true))
	}
	assert.Equal(t, "你好…", Cut("你好世界", 6))
	assert.Equal(t, "你好世界", Cut("你好世界", 8))
}

func FuzzRowsStayBehindTheirMargin(f *testing.F) {
	for _, seed := range []string{"\x1b[2J\r\u009b\u2028\x9b", "a" + strings.Repeat(" ", 40) + "b", strings.Repeat("长e\u0301👩‍👩‍👧\t", 9), " \u0301 a b c d e f g h i j"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, block := range []Block{{}, {Exact: true}, {Brief: true}} {
			block.Margin, block.Text = Indent, text
			for _, row := range block.rows(12) {
				require.True(t, strings.HasPrefix(row, "  "))
				require.False(t, strings.ContainsFunc(row, unicode.IsControl), "%q", row)
				require.LessOrEqual(t, Width(row), 12, "%q", row)
			}
		}
		require.Equal(t, strings.NewReplacer("\n", "", "\t", "    ").Replace(exact(text)), strings.Join(wrap(exact(text), 7, false), ""))
	})
}

func TestKeysEditTheText(t *testing.T) {
	for keys, want := range map[string]string{
		"ae\u0301👩‍👩‍👧\x7f\x7f":            "a‸",
		"one two\x1bb\x1b[1;5D\x1bf\x0b":   "one‸",
		"ab\x01\x1b[3~\x04c":               "c‸",
		"你好世界\nabcd\x1b[A":                 "你好‸世界\nabcd",
		"a\nbcd\x10\x0e\x15":               "a\n‸cd",
		"\x1ba\x1b[15~\x00":                "a‸",
		"unmarked\r\npaste\r\rhere":        "unmarked\npaste\n\nhere‸",
		"\x1b[200~a\r\x03\x1b[A\x1b[201~b": "a\n\x03\x1b[Ab‸",
	} {
		var editor Editor
		board := keyboard{bufio.NewReader(strings.NewReader(keys))}
		for key, err := board.next(); err == nil; key, err = board.next() {
			editor.Press(key)
		}
		assert.Equal(t, want, editor.before+"‸"+editor.after, "%q", keys)
	}
}
