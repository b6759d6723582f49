package split_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/services/connector/internal/split"
)

func one(rune) int { return 1 }

func TestWhereItCuts(t *testing.T) {
	const family = "👨‍👩‍👧"
	line := strings.Repeat("x", 14) + "\n"
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"short":            {"Hello\n\nthere", []string{"Hello\n\nthere"}},
		"blank":            {" \n", nil},
		"between lines":    {line + line + line, []string{line + line, line}},
		"after a space":    {strings.Repeat("seven ", 8), []string{strings.Repeat("seven ", 6), "seven seven "}},
		"whole characters": {"ab" + strings.Repeat(family, 8), []string{"ab" + strings.Repeat(family, 7), family}},
		"in a block":       {"```go\n" + line + line + "```\nEnd", []string{"```go\n" + line + "```", "```go\n" + line + "```\nEnd"}},
		"before a block":   {line + "abcdefgh\n~~~\n" + line + "~~~", []string{line + "abcdefgh\n", "~~~\n" + line + "~~~"}},
		"nested fences":    {"````\n```\n" + line + line + "````", []string{"````\n```\n" + line + "````", "````\n" + line + "````"}},
		"inline code":      {"```a``` b\n" + line + line, []string{"```a``` b\n" + line + line}},
		"opened last":      {"Bye\n~~~再见\n", []string{"Bye\n~~~再见\n~~~"}},
		"a stray marker":   {"Bye\n```", []string{"Bye\n"}},
		"left open":        {"```\nx", []string{"```\nx\n```"}},
	} {
		assert.Equal(t, c.want, split.Markdown(c.text, 40, one), name)
	}
}

func TestAnyTextArrivesWholeAndWithinTheLimit(t *testing.T) {
	pieces := []string{"word ", "预算会议", "😀", "\n", "\r\n", "\n```py\n", "\n```\n", "\n```   \n", strings.Repeat("长", 300), "e" + strings.Repeat("\u0301", 250)}
	fences := regexp.MustCompile("(?m)^```(py)?")
	bare := func(text string) string { return strings.Join(strings.Fields(fences.ReplaceAllString(text, "")), "") }
	random := rand.New(rand.NewPCG(1, 2))
	for _, width := range []func(rune) int{one, utf8.RuneLen, utf16.RuneLen} {
		for range 100 {
			var text strings.Builder
			for range random.IntN(60) {
				text.WriteString(pieces[random.IntN(len(pieces))])
			}
			var arrived strings.Builder
			for _, part := range split.Markdown(text.String(), 200, width) {
				size, inBlock := 0, false
				for _, r := range part {
					size += width(r)
				}
				for _, fence := range fences.FindAllString(part, -1) {
					inBlock = !inBlock || fence != "```"
				}
				require.LessOrEqual(t, size, 200)
				require.True(t, utf8.ValidString(part))
				require.False(t, inBlock, part)
				arrived.WriteString(bare(part))
			}
			require.Equal(t, bare(text.String()), arrived.String())
		}
	}
}
