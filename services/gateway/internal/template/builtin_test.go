package template

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryFolderIsOfferedInBothLanguages(t *testing.T) {
	entries, err := folders.ReadDir("builtin")
	require.NoError(t, err)
	require.Len(t, entries, len(builtInIDs))
	for language, script := range map[string]string{"fr": `^\P{Han}+$`, "zh-CN": `\p{Han}`} {
		all, err := builtIn(language)
		require.NoError(t, err)
		for _, one := range all {
			require.NotEmpty(t, one.Settings.StarterPrompts, one.ID)
			for _, text := range append(one.Settings.StarterPrompts, one.Name, one.Description) {
				assert.Regexp(t, script, text, one.ID)
			}
		}
	}
}

// Whoever starts from one is its sole author, so a wider rule would be consent that they never gave.
func TestNoneAllowsMoreThanItsOwnScriptsAndSubagents(t *testing.T) {
	all, err := builtIn("")
	require.NoError(t, err)
	for _, one := range all {
		assert.Regexp(t, `^(default|accept_edits)$`, string(one.Settings.Permissions.Mode), one.ID)
		for _, rule := range one.Settings.Permissions.Rules {
			assert.Regexp(t, `^(agent_spawn |execute python3 skills/[\w/-]+\.py:\*)$`, rule.Tool+" "+rule.Pattern, one.ID)
		}
	}
}

func TestEachChoosesWhatItMayLearn(t *testing.T) {
	all, err := builtIn("")
	require.NoError(t, err)
	for _, one := range all {
		policy := one.Settings.Learning
		assert.NotContains(t, []string{string(policy.Memory), string(policy.Skills), string(policy.Subagents)}, "", one.ID)
	}
}

// A search finds a passage without the heading that calls it an example, and the agent would give it as its owner's word.
func TestNoneComesWithKnowledge(t *testing.T) {
	found, err := fs.Glob(folders, "builtin/*/definition/knowledge")
	require.NoError(t, err)
	assert.Empty(t, found)
}

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.String()
}

// use is one run of a script, whose input is in the file "in".
type use struct {
	input string
	args  []string
	want  string
	fails bool
}

func TestScriptsDoTheirWorkWithTheStandardLibraryAlone(t *testing.T) {
	sample := func(path string) string {
		content, err := folders.ReadFile("builtin/" + path)
		require.NoError(t, err)
		return string(content)
	}
	orders := sample("data-analyst/definition/skills/analyse-table/sample/orders.csv")
	sum := func(options ...string) []string { return append(options, "--sql", `SELECT sum(n) AS s FROM "in"`) }
	uses := map[string][]use{
		"agenda.py": {{
			input: "\ufeff# Tasks\r\n- [ ] Call due:2030-03-06\r\n* [ ] 预算 due：2030-03-08 !\r\n- [x] Done due:2030-01-01\r\n- [ ] Tax due:2030-03-01\r\n- [ ] Read\r\n- [ ] Odd due:3/4",
			args:  []string{"--today", "2030-03-04"},
			want: "Overdue:\n- Tax (due 2030-03-01, 3 d late)\nNext 7 days:\n- 预算 ! (due Fri 2030-03-08)\n- Call (due Wed 2030-03-06)\n" +
				"No date:\n- Read\nDate not understood:\n- Odd due:3/4\n",
		}, {
			input: "1. [ ] One\n-[ ] Two\n- Three\n  - a note\n2. [x] Done\n-  [X] Done\n- [ ]\n",
			args:  []string{"--today", "2030-03-04"},
			want:  "No date:\n- One\n- Three\n- Two\n",
		}},
		"table.py": {
			{input: orders, want: "13 rows, 1 repeated"},
			{input: orders, args: []string{"--sql", `SELECT region, sum(quantity * unit_price) AS r FROM (SELECT DISTINCT * FROM "in") GROUP BY 1 ORDER BY 2 DESC LIMIT 2`}, want: "region,r\nNorth,1093.0\nSouth,912.0\n"},
			{input: "\ufeffsep=;\r\nzip;\"a;b\";n\r\n007;1,5;2\r\n\r\n010;=1+1\r\n", args: []string{"--text", "a;b", "--sql", `SELECT *, typeof(n) AS t FROM "in"`}, want: "zip,a;b,n,t\n007,\"1,5\",2,integer\n010,'=1+1,,null\n"},
			{input: "a\n\xb1\xb1\xbe\xa9\n", want: "--encoding", fails: true},
			{input: "a\n\xb1\xb1\xbe\xa9\n", args: []string{"--encoding", "gbk"}, want: "北京"},
			{input: "a,b\n1,200,3\n", want: "Line 2 of in has 3 cells", fails: true},
			{input: "n;x\n1.200,5;a\n2,5;b\n", args: sum(), want: "line 2 has '1.200,5'", fails: true},
			{input: "n;x\n1.200,5;a\n2,5;b\n", args: sum("--decimal", ","), want: "s\n1203.0\n"},
			{input: "n\n\"1,200.5\"\n−2\n１\n", args: sum("--decimal", "."), want: "s\n1199.5\n"},
			{input: "n\n1.200\n30\n", args: sum(), want: "may mean thousands", fails: true},
			{input: "n\n$4\n5 kg\n", args: sum(), want: "line 2 has '$4'", fails: true},
			{input: "n\n4\nn/a\n5\n", args: sum(), want: "line 3 has 'n/a'", fails: true},
			{input: "n\n4\nn/a\n5\n", args: sum("--missing", "n/a"), want: "s\n9\n"},
			{input: "x,n\n$4,1\n$5,2\n", args: sum(), want: "s\n3\n"},
			{input: "d\n06.01.2030\n", args: []string{"--sql", `SELECT d FROM "in"`}, want: "06.01.2030"},
			{input: "x,n\n\"a\nb\",4\n\n合计,4\n", args: sum(), want: "--skip in:5", fails: true},
			{input: "Sales, all\nx;n\na;4\nTotal;4\n", args: sum("--skip", "in:1,4"), want: "s\n4\n"},
			{input: "Sales,,\nx,y,n\na,b,4\n", want: "--skip in:1", fails: true},
			{input: "x\nNorth\nnorth.\n", want: "both 'North' and 'north.'"},
		},
		"diffmap.py": {
			{input: sample("code-reviewer/definition/skills/review-change/sample/refund.diff"), want: "shop/refunds.py: +7 -4\n  11: # TODO: let support staff refund too  [unfinished]\n  16: except:  [swallowed error]\n  18: db.execute("},
			{input: "--- a/x_test.sql\r\n+++ b/x_test.sql\r\n@@ -3,2 +3,2 @@\r\n\r\n--- old\r\n+++ new\r\n--- a/y\r\n+++ /dev/null\r\n@@ -1 +0,0 @@\r\n-z\r\n", args: []string{"--lines"}, want: "x_test.sql: +1 -1\n  4: ++ new\ny (deleted): +0 -1\n"},
			{input: "Binary files a/k.p12 and b/k.p12 differ\n--- a/y\n+++ b/y\n@@ -1 +1 @@\n-a\n+b\n", want: "b/k.p12 differ\ny: +1 -1"},
			{input: "--- a/y\n+++ b/y\n@@@ -1 -1 +1 @@@\n++b\n", want: "no changed lines", fails: true},
			{input: "Hello", want: "no changed lines", fails: true},
		},
		"patterns.py": {
			{input: sample("operations-triage/definition/skills/triage-logs/sample/checkout.txt"), want: "2x ERROR database pool exhausted, 14 waiting\n   first line 5 at 2030-03-04T10:01:12Z, last line 8 at 2030-03-04T10:01:44Z\n4x ERROR order 5122"},
			{input: gzipped(t, `{"level":"error","id":"9f8e7d6c5b4a"}`+"\n"+`{"level":"info"}`+"\n"+`{"level":"error","id":"0a1b2c3d4e5f"}`), want: "3 lines, 2 with a warning or an error\n2x "},
			{input: `"GET /a/1 HTTP/1.1" 200 5` + "\n" + `"GET /a/2 HTTP/1.1" 502 7`, args: []string{"--all"}, want: `1x "GET /a/2 HTTP/1.1" 502`},
		},
		"citations.py": {
			{input: "Fast [1, 2], as `a[7]` shows.\n\n[1] Docs. https://example.com/a\n- [2] Report, page 3. uploads/年报.pdf\n", want: "all 2 sources agree"},
			{input: "Fast [1-2].\n\n[1] I recall\n[3] https://example.com\n", fails: true, want: "Line 1: [2] is not among the sources.\nSource [1] has neither an address nor a file.\nSource [3] is never cited.\n"},
		},
	}

	scripts, err := fs.Glob(folders, "builtin/*/definition/skills/*/scripts/*")
	require.NoError(t, err)
	require.Len(t, scripts, len(uses))
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			absolute, err := filepath.Abs(script)
			require.NoError(t, err)
			require.NotEmpty(t, uses[filepath.Base(script)])
			for _, use := range uses[filepath.Base(script)] {
				// -I and -S leave out every installed package.
				command := exec.CommandContext(t.Context(), "python3", append([]string{"-I", "-S", "-X", "utf8", absolute, "in"}, use.args...)...)
				command.Dir = t.TempDir()
				require.NoError(t, os.WriteFile(filepath.Join(command.Dir, "in"), []byte(use.input), 0o600))
				output, err := command.CombinedOutput()
				assert.Equal(t, use.fails, err != nil, "%v: %s", err, output)
				assert.Contains(t, string(output), use.want)
				assert.NotContains(t, strings.ToLower(string(output)), "traceback")
			}
		})
	}
}
