package agentfile

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
)

// Any text is read, and a rewording that is accepted changes nothing of what a subagent may do.
func FuzzFrontmatter(f *testing.F) {
	for _, seed := range []string{
		"---\nname: a\ndescription: Sorts #12\ntools: Read, Bash(git add:*)\n---\nDo it.",
		"---\ndescription: Use when: asked\nuser: hi\ntools:\n  - read\n---\nGo.",
		"---\n{description: a, tools: []}\n---\nb",
		"---\ndescription: >\n  a\n\n  b\ntools: &a [*a]\n---\n",
		"---\ndescription：甲\n\nb",
		"# Title\nNo frontmatter.",
		"---\na: \"\u2028\"\nb: c\n---\nd",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// A file's text comes as UTF-8, with lines that end in LF.
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			return
		}
		before := subagentOf(parseCard(text, "a"))
		require.NotContains(t, before.Line(), "\n", "it can't add a line to the prompt's list")
		require.Contains(t, text, before.Body)
		require.True(t, !before.Broken || before.Problem != "")

		changed, err := reworded(text, "New: words", "New steps.")
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		after := subagentOf(parseCard(changed, "a"))
		require.Equal(t, []any{"New: words", "New steps."}, []any{after.Description, after.Body})
		require.Equal(t, []any{before.Tools, before.Disallowed, before.Mode, before.Steps}, []any{after.Tools, after.Disallowed, after.Mode, after.Steps})
	})
}
