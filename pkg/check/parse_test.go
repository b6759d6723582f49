package check_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/check"
	"warren/pkg/fault"
)

const whole = `description: Late returns
earlier:
  - user: I bought a kettle.
    agent: How can I help?
message: |
  Can I return it?
  它坏了。
files:
  - path: orders.csv
    text: |
      id,day
  - path: receipt.png
    from: receipt.png
    attach: true
recording:
  - tool: mcp__shop__order
    with:
      id: "007"
    answer: Bought in May
  - tool: web_fetch
    error: Not found
expect:
  - says: 30 days
  - never_says: 'order #12'
  - matches: \d+ days
  - calls: mcp__shop__order
    with:
      tags:
        - a
  - never_calls: mcp__shop__refund
  - writes: notes/*.md
    containing: kettle
  - rubric: It is kind.
repeats: 3
`

func TestACheckIsWrittenAsItWasRead(t *testing.T) {
	parsed, err := check.Parse(whole)
	require.NoError(t, err)
	assert.Equal(t, check.Recording{
		{Tool: "mcp__shop__order", With: check.Arguments{"id": "007"}, Answer: "Bought in May"}, {Tool: "web_fetch", Answer: "Not found", Error: true},
	}, parsed.Recording)
	written, err := check.Write(parsed)
	require.NoError(t, err)
	assert.Equal(t, whole, written)
}

func TestSpellingsThatPeopleUse(t *testing.T) {
	want := check.Check{Message: "no", Expect: []check.Expectation{{Kind: check.NeverSays, Value: "007"}}}
	for _, text := range []string{
		"message: no\nexpect:\n  - never_says: 007",
		"---\n# A title\n\nMessage: no  \nEXPECT:\n- never-says: 007 # why\n\n---\n",
		"message: 'no'\nfiles:\nexpect: [{never says: 007}]",
		`{"message": "no", "expect": [{"neverSays": "007"}]}`,
	} {
		parsed, err := check.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, parsed, text)
	}
}

func TestMistakesAreNamedWithTheirLines(t *testing.T) {
	const start = "message: Hi\nexpect:\n  - says: a\n"
	for text, want := range map[string]string{
		"":                                  "line 1: the file is empty",
		"```yaml\n" + start + "```":         "remove the ``` lines",
		"message:\u00a0Hi\nexpect: []":      "no-break spaces",
		"Just words":                        "line 1: this must be a check",
		"message: Hi":                       "line 1: a check needs at least one expectation",
		"message: Hi\nexpect: []":           "line 2: a check needs at least one expectation",
		"message: Hi\nexpect:\n  says: a":   "line 3: this must be a list",
		"message: Hi\nexpect:\n\t- says: a": "line 3: this is not valid YAML",
		"expect:\n  - says: a":              "line 1: message is missing",
		start + "expects: []":               `line 4: "expects" is not a key of a check`,
		start + "Expect: []":                "line 4: expect is given twice",
		start + "---\n" + start:             "line 4: a second check",
		start + "repeats: 11":               "line 4: repeats must be a number from 1 to 10",
		start + "  -":                       "line 4: an expectation needs exactly one",
		start + "    never_says: b":         "line 3: an expectation needs exactly one",
		start + "    with: {a: b}":          "line 3: with goes only with calls",
		start + "    containing: b":         "line 3: containing goes only with writes",
		start + "  - says:":                 "line 4: says is empty",
		start + "  - says：b":                "line 4: this must be an expectation",
		start + "  - says: [b, c]":          "line 4: this must be text",
		start + "  - says: order #12":       `line 4: "#12" would be read as a comment`,
		start + "  - says: !important b":    "line 4: put quotes around",
		start + "  - says: &b c":            "line 4: put quotes around",
		start + "  - never_says: “b”":       "line 4: use straight quotes",
		start + "  - never_calls: a, b":     `line 4: "a, b" is not the name of one tool`,
		start + "  - matches: (":            "line 4: error parsing regexp",
		start + "  - writes: ../a":          `line 4: the path "../a" has ".."`,

		start + "  - {calls: a, with: {id:4}}":                  `line 4: "id:4" has no value`,
		start + "files: [{path: a}]":                            "line 4: a file needs either text",
		start + "files: [{path: agents.md, text: a}]":           "line 4: AGENTS.md belongs to the definition",
		start + "files: [{path: a, from: ../b.yaml}]":           `line 4: the path "../b.yaml" has ".."`,
		start + "files: [{path: a, text: a, attach: maybe}]":    "line 4: this must be true or false",
		start + "recording: [{tool: read_file, answer: a}]":     `line 4: "read_file" is not a tool that acts outside`,
		start + "recording: [{tool: web_fetch}]":                "line 4: a recorded answer needs either answer or error",
		start + strings.Repeat("  - says: a\n", check.MaxItems): "line 3: this list has 101 items",
	} {
		_, err := check.Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestWriteRefusesWhatCouldNotBeRead(t *testing.T) {
	_, err := check.Write(check.Check{Message: "Hi", Expect: []check.Expectation{{Kind: "sings", Value: "a"}}})
	assert.True(t, fault.Is(err, fault.Invalid), err)
	_, err = check.Write(check.Check{Message: strings.Repeat("a", check.MaxSize), Expect: []check.Expectation{{Kind: check.Says, Value: "a"}}})
	assert.True(t, fault.Is(err, fault.TooLarge), err)
}

func FuzzAnyTextSurvivesWriting(f *testing.F) {
	for _, seed := range []string{"null", "~", "<<", "a: b", "a #1", " a\nb", "\ta\n", "\na", "a \nb\n\n", "a\r\nb", "“a”", "a\x00", "a\n---\nb", "😀\n", "a\u2028b\n", "*a", "a\n\tb"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.TrimSpace(text) == "" || !utf8.ValidString(text) || len(text) > 1000 {
			return
		}
		want := check.Check{
			Message: text, Recording: check.Recording{{Tool: "web_fetch", With: check.Arguments{text: []any{text}}, Answer: text}},
			Expect: []check.Expectation{{Kind: check.Says, Value: text}},
		}
		written, err := check.Write(want)
		require.NoError(t, err)
		parsed, err := check.Parse(written)
		require.NoError(t, err)
		require.Equal(t, want, parsed)
	})
}
