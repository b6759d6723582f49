package filetool_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
	"warren/pkg/model"
	"warren/pkg/store/storetest"
	"warren/pkg/tool"
	"warren/pkg/tool/filetool"
	"warren/pkg/workspace/workspacetest"
)

type args = map[string]any

type bench struct {
	*workspacetest.Workspace
	t *testing.T
}

func newBench(t *testing.T) bench {
	t.Helper()
	t.Parallel()
	return bench{Workspace: workspacetest.New(t, storetest.SQLite(t)), t: t}
}

var tools = filetool.All()

// call returns the result, or the mistake after "Error: ".
func (b bench) call(name string, arguments args) string {
	b.t.Helper()
	encoded, err := json.Marshal(arguments)
	require.NoError(b.t, err)
	invocation, err := tools.Prepare(model.Call{Tool: name, Arguments: string(encoded)})
	require.NoError(b.t, err)
	stage := b.Stage()
	result, err := invocation.Run(b.t.Context(), tool.Env{Files: stage, Sight: &tool.Sight{Pinned: b.File}})
	if err != nil {
		var mistake *fault.Error
		require.ErrorAs(b.t, err, &mistake)
		return "Error: " + mistake.Message
	}
	require.NoError(b.t, b.Commit(stage.Changes()))
	require.Less(b.t, len(result), 33<<10)
	return result
}

const utf16Lines = "\xff\xfeo\x00n\x00e\x00\r\x00\n\x00t\x00w\x00o\x00\r\x00\n\x00"

func TestReadFileAsPeopleSaveThem(t *testing.T) {
	b := newBench(t)
	for _, content := range []string{"one\ntwo\n", "one\r\ntwo\r\n", "\uFEFFone\r\ntwo\n", utf16Lines} {
		b.Write("a.txt", content)
		require.Equal(t, "one\ntwo\n", b.call("read_file", args{"path": "a.txt"}), "%q", content)
		require.Equal(t, "a.txt:2:two", b.call("grep_files", args{"pattern": "tw"}), "%q", content)
	}
}

func TestReadFileSaysWhatItCannotShow(t *testing.T) {
	b := newBench(t)
	for content, want := range map[string]string{
		"":                          "[The file is empty.]",
		"PK\x03\x04\x00\x00":        "[a is not text: application/zip, 6 B.]",
		"%PDF-1.7\n":                "Error: can't read a: the file is damaged",
		"\x89PNG\r\n\x1a\n\x00\x00": "[a is not text: image/png, 10 B.]",
		"caf\xe9":                   "caf\uFFFD\n[Part of this file is not UTF-8",
		"BMW,Audi":                  "BMW,Audi",
		"\x1b[31mred\x1b[0m\a":      "\x1b[31mred",
	} {
		b.Write("a", content)
		require.True(t, strings.HasPrefix(b.call("read_file", args{"path": "a"}), want), "%q", content)
	}
	b.Write("a", "a real \uFFFD")
	require.Equal(t, "a real \uFFFD", b.call("read_file", args{"path": "a"}))
	b.Write("folder/b", "one\ntwo")
	require.Contains(t, b.call("read_file", args{"path": "folder"}), "is a folder")
	require.Contains(t, b.call("read_file", args{"path": "missing"}), "does not exist")
	require.Contains(t, b.call("read_file", args{"path": "folder/b", "offset": 2}), "the file has 2 lines")
	require.Contains(t, b.call("read_file", args{"path": "folder/b", "limit": -1}), "negative")
	require.Equal(t, "one\n\n[The file goes on. Continue with offset=1.]", b.call("read_file", args{"path": "folder/b", "limit": 1}))
	require.Equal(t, "two", b.call("read_file", args{"path": "folder/b", "offset": 1, "limit": 1}))
}

func TestFollowingThePagesReadsEveryByte(t *testing.T) {
	b := newBench(t)
	content := strings.Repeat("short\n", 3000) + strings.Repeat("很长的一行", 9000) + "\n" + strings.Repeat(strings.Repeat("y", 999)+"\n", 80)
	b.Write("big.txt", content)
	more := regexp.MustCompile(`\n\[The \w+ goes on. Continue with offset=(\d+)(?: and column=(\d+))?\.\]$`)

	var read strings.Builder
	for offset, column := 0, 0; ; {
		page := b.call("read_file", args{"path": "big.txt", "offset": offset, "column": column})
		next := more.FindStringSubmatch(page)
		read.WriteString(more.ReplaceAllString(page, ""))
		if next == nil {
			break
		}
		offset, _ = strconv.Atoi(next[1])
		column, _ = strconv.Atoi(next[2])
	}
	require.Equal(t, content, read.String())
}

func TestWriteFile(t *testing.T) {
	b := newBench(t)
	require.Equal(t, "Created a/b.md (3 B).", b.call("write_file", args{"path": "a/b.md", "content": "one"}))
	require.Equal(t, "Replaced a/b.md (0 B).", b.call("write_file", args{"path": "a/b.md", "content": ""}))
	require.Empty(t, b.Read("a/b.md"))
	require.Contains(t, b.call("write_file", args{"path": "a", "content": "x"}), "is a folder")
	require.Contains(t, b.call("write_file", args{"path": "/tmp/a", "content": "x"}), "absolute")
}

func TestEditFile(t *testing.T) {
	b := newBench(t)
	for _, test := range []struct{ name, file, old, replacement, want string }{
		{"CRLF", "one\r\ntwo\r\n", "one\ntwo", "one\n2", "one\r\n2\r\n"},
		{"new lines end like their neighbours", "a\nb\r\nc\n", "b", "b\nb2", "a\nb\r\nb2\r\nc\n"},
		{"a match across mixed endings", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "A\nb\nc\nD", "A\r\nb\nc\r\nD\n"},
		{"the model sends CRLF", "a\nb\n", "a\r\nb", "a\r\nc", "a\nc\n"},
		{"deleting a line", "a\r\nb\r\nc\r\n", "b\n", "", "a\r\nc\r\n"},
		{"an unended last line", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"},
		{"a BOM and bytes that are not UTF-8", "\uFEFFone caf\xe9 two", "one", "1", "\uFEFF1 caf\xe9 two"},
		{"spaces at the end of a line", "a  \nb\t\r\nc\n", "a\nb\nc", "a\nb\nC", "a  \nb\t\r\nC\n"},
		{"an exact match beats a loose one", "a \nb\na\nb\n", "a\nb", "x", "a \nb\nx\n"},
		{"a loose match keeps the spaces that were asked for", "a \nb\n", "a\nb", "a\nline  \nb", "a \nline  \nb\n"},
		{"neighbouring lines keep their own ends", "a\r\nb\nc\r\n", "a\nb\nc\n", "A\nB\nC\n", "A\r\nB\nC\r\n"},
		{"Chinese", "周五开会", "周五", "周六", "周六开会"},
	} {
		b.Write("a", test.file)
		require.Equal(t, "Edited a.", b.call("edit_file", args{"path": "a", "old_string": test.old, "new_string": test.replacement}), test.name)
		require.Equal(t, test.want, b.Read("a"), test.name)
	}

	b.Write("a", "one\r\ntwo\r\nthree\nfour\n")
	shown := strings.SplitAfter(b.call("read_file", args{"path": "a"}), "\n")
	for _, copied := range []string{shown[0] + shown[1], shown[2] + shown[3]} {
		require.Equal(t, "Edited a.", b.call("edit_file", args{"path": "a", "old_string": copied, "new_string": strings.ToUpper(copied)}))
	}
	require.Equal(t, "ONE\r\nTWO\r\nTHREE\nFOUR\n", b.Read("a"))

	b.Write("a", "x\r\nx\nx")
	require.Equal(t, "Edited a in 3 places.", b.call("edit_file", args{"path": "a", "old_string": "x", "new_string": "y\nz", "replace_all": true}))
	require.Equal(t, "y\r\nz\r\ny\nz\ny\nz", b.Read("a"))
}

func TestEditFileNeverGuesses(t *testing.T) {
	b := newBench(t)
	for _, test := range []struct{ file, old, replacement, why string }{
		{"a a", "a", "b", "more than once"},
		{"aaa", "aa", "b", "more than once"},
		{"a\r\nb a\nb", "a\nb", "c", "more than once"},
		{"\tif x {\n\t\ty\n", "if x {\ny", "z", "not in the file"},
		{"a", "", "b", "is empty"},
		{"a", "a", "a", "the same"},
		{"a\x00b", "a", "c", "not text"},
		{utf16Lines, "o", "x", "UTF-16"},
	} {
		b.Write("a", test.file)
		require.Contains(t, b.call("edit_file", args{"path": "a", "old_string": test.old, "new_string": test.replacement}), test.why)
		require.Equal(t, test.file, b.Read("a"))
	}

	b.Write("a", strings.Repeat("x", 1<<20))
	require.Contains(t, b.call("edit_file", args{"path": "a", "old_string": "x", "new_string": strings.Repeat("y", 1<<20), "replace_all": true}), "would grow past")
}

func TestListAndGlob(t *testing.T) {
	b := newBench(t)
	require.Equal(t, "The folder is empty.", b.call("list_files", args{}))
	b.WriteMany("x", "a.md", "docs/b.md", "docs/c.txt", "docs/deep/d.md", "skills/e.md")

	require.Equal(t, "[FILE] a.md (1 B)\n[DIR] docs/\n[DIR] skills/", b.call("list_files", args{"path": "."}))
	require.Contains(t, b.call("list_files", args{"path": "a.md"}), "is a file")
	for _, test := range [][3]string{
		{"*.md", "", "a.md docs/b.md docs/deep/d.md skills/e.md"},
		{"docs/*.{md,txt}", "", "docs/b.md docs/c.txt"},
		{"./docs/**/d.*", "", "docs/deep/d.md"},
		{"deep/*", "docs", "docs/deep/d.md"},
		{"docs/deep/*", "docs", "docs/deep/d.md"},
		{"missing/*", "", "No file matches."},
	} {
		found := b.call("glob_files", args{"pattern": test[0], "path": test[1]})
		require.Equal(t, test[2], strings.NewReplacer(" (1 B)", "", "\n", " ").Replace(found), test[0])
	}
	require.Contains(t, b.call("glob_files", args{"pattern": "[a"}), "unclosed")
	require.Contains(t, b.call("glob_files", args{"pattern": "../*"}), `".."`)
}

func TestGrep(t *testing.T) {
	b := newBench(t)
	b.Write("a.md", "no\na.c here, a.c again\nabc\n")
	b.Write("b.txt", "a.c")
	b.Write("c.bin", "a.c\x00")
	require.Equal(t, "a.md:2:a.c here, a.c again\nb.txt:1:a.c", b.call("grep_files", args{"pattern": "a.c"}))
	require.Equal(t, "b.txt:1:a.c", b.call("grep_files", args{"pattern": "a.c", "glob": "*.txt"}))
	require.Equal(t, "b.txt:1:a.c", b.call("grep_files", args{"pattern": "a.c", "path": "b.txt"}))
	require.Equal(t, "No line matches.", b.call("grep_files", args{"pattern": "A.C"}))

	b.Write("long", strings.Repeat("x", 4093)+"needle"+strings.Repeat("x", 100_000)+"\nneedle")
	require.Regexp(t, `^long:1:…x{150}needlex{150}…\nlong:2:needle$`, b.call("grep_files", args{"pattern": "needle"}))
}

func TestLongListsSayThatTheyWereCut(t *testing.T) {
	b := newBench(t)
	var many []string
	for i := range 501 {
		many = append(many, fmt.Sprintf("%03d", i))
	}
	b.WriteMany("x", many...)
	require.Contains(t, b.call("list_files", args{}), "499 (1 B)\n[Only the first 500 are shown.")
	require.Contains(t, b.call("glob_files", args{"pattern": "*"}), "[Only the first 500 are shown.")
	require.Contains(t, b.call("grep_files", args{"pattern": "x"}), "[Only the first 200 are shown.")
}

func TestAPatternCannotStandForMillions(t *testing.T) {
	b := newBench(t)
	b.Write("a.md", "A")
	many := "{" + strings.Repeat("x,", 100) + "md}"
	require.Contains(t, b.call("glob_files", args{"pattern": "*." + many}), "a.md")
	require.Contains(t, b.call("glob_files", args{"pattern": strings.Repeat(many, 3)}), "at most 48 commas")
}
