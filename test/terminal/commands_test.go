package terminal

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

func zipOf(t *testing.T, files map[string]string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range files {
		file, err := archive.Create(name)
		require.NoError(t, err)
		_, err = file.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.String()
}

func (p *person) agent(printed output) *warrentest.Agent {
	return &warrentest.Agent{User: p.User, ID: strings.TrimSuffix(printed.out, "\n")}
}

func TestCommands(t *testing.T) {
	s := newStage(t)

	s.scene(t, "an agent's life", func(t *testing.T, p *person) {
		agent := p.agent(p.signIn().pipe("\ufeffBe brief.", 0, "agent", "create", "周报 Notes", "--instructions=-", "--description", "Weekly", "--permission-mode", "explore"))
		assert.Equal(t, "Be brief.", agent.File("AGENTS.md"))
		assert.Regexp(t, `Published: +never\nMode: +explore\n`, p.runs(0, "agent", "show", "周报 notes").out)
		assert.Equal(t, "Version 1 is published.\n", p.runs(0, "agent", "publish", agent.ID, "--note", "First").out)
		assert.Equal(t, "Nothing has changed since version 1.\n", p.runs(0, "agent", "publish", agent.ID).out)

		assert.Contains(t, p.runs(0, "agent", "fork", "周报 Notes").err, "Created 周报 Notes (fork),")
		p.runs(0, "agent", "delete", "周报 Notes (fork)", "--yes")
		fork := p.agent(p.runs(0, "agent", "fork", "周报 Notes", "周报 Notes"))
		assert.Regexp(t, fork.ID+".*"+agent.ID, p.runs(1, "agent", "delete", "周报 Notes", "--yes").err, "an ambiguous name lists the matches")
		p.runs(80, "agent", "delete", fork.ID)
		for _, c := range []struct {
			answer string
			code   int
		}{{"", 2}, {"y", 0}} {
			w := p.open("agent", "delete", fork.ID)
			w.shows(`y or n: ‸`)
			w.types(c.answer, "\r")
			w.exits(c.code)
		}
		assert.Equal(t, "周报 Notes\t"+p.Name+"\towner\t"+agent.ID+"\tWeekly\n", p.runs(0, "agent", "list", "--mine").out)

		p.open("agent", "export", agent.ID).exits(80)
		p.runs(0, "agent", "export", agent.ID, "-o", "notes.zip")
		imported := p.agent(p.runs(0, "agent", "import", "notes.zip", "--name", "Copy"))
		assert.Equal(t, "Be brief.", imported.File("AGENTS.md"))
		p.pipe(zipOf(t, map[string]string{"AGENTS.md": "Be long."}), 0, "agent", "import", "-", "--into", "copy")
		require.NoError(t, os.Mkdir(filepath.Join(p.home, "folder"), 0o700))
		assert.Contains(t, p.runs(80, "agent", "import", "folder").err, "give a zip of it")
		p.runs(80, "agent", "import", "missing.zip")
		p.runs(0, "workspace", "sync", "folder", "--agent", "Copy")
		assert.Equal(t, "Be long.", p.read("folder/AGENTS.md"))

		assert.Regexp(t, `^NAME {8}OWNER .*\nCopy {8}user.*\n周报 Notes  user`, p.open("agent", "list", "--mine").exits(0))
		assert.NotEmpty(t, gjson.Get(p.runs(0, "agent", "create", "Analyst", "--template", "data-analyst", "--json").out, "description").Str)
		exported := p.runs(0, "agent", "export", "Analyst").out
		assert.Contains(t, p.pipe(exported, 0, "agent", "import", "-").err, "attention: the zip's mode or rules")
	})

	s.scene(t, "files", func(t *testing.T, p *person) {
		agent := p.signIn().NewAgent("")
		const name, binary = "100% 图?#.bin", "\x00\xff\r\n\x1b[2J\xef\xbb\xbf"
		p.save(name, binary)
		p.runs(0, "file", "put", "Helper", name, "data/")
		p.pipe("Text"+hostile, 0, "file", "put", "Helper", "-", "data/deep/a.txt")
		assert.Equal(t, binary, agent.File("data/"+name))
		assert.Equal(t, binary, p.runs(0, "file", "get", "Helper", "data/"+name).out)
		assert.Contains(t, p.open("file", "get", "Helper", "data/"+name).exits(80), "not text")
		assert.Contains(t, p.open("file", "get", "Helper", "data/deep/a.txt").exits(0), `Text\x1b]0;`)
		assert.Contains(t, p.runs(1, "file", "get", "Helper", "AGENTS.md", "-o", name).err, "--force")
		p.runs(1, "file", "get", "Helper", "missing", "-o", name, "--force")
		assert.Equal(t, binary, p.read(name))
		require.NoError(t, os.Symlink(name, filepath.Join(p.home, "link")))
		p.runs(0, "file", "get", "Helper", "data/deep/a.txt", "-o", "link", "--force")
		assert.Equal(t, "Text"+hostile, p.read(name))

		assert.Regexp(t, `^data/100% 图\?#.bin\t11\t2.*\tpersonal\ndata/deep/\t`, p.runs(0, "file", "ls", "Helper", "data").out)
		assert.Contains(t, p.runs(0, "file", "ls", "Helper", "-R").out, "data/deep/a.txt\t")
		assert.Contains(t, p.runs(80, "file", "rm", "Helper", "../grants").err, `has ".."`)
		p.runs(80, "file", "rm", "Helper", "/", "-r")
		p.runs(1, "file", "rm", "Helper", "data")
		p.runs(0, "file", "rm", "Helper", "data", "-r")
		assert.NotContains(t, agent.Entries(""), "data")
		assert.Regexp(t, `^.*\t`+p.Name+`\tdelete\t.*\n.*\twrite\tdata/deep/a.txt\n$`, p.runs(0, "file", "history", "Helper", "data/deep/a.txt").out)

		many := map[string]string{"AGENTS.md": "Many"}
		for i := range 450 {
			many[fmt.Sprintf("knowledge/%03d.md", i)] = "Fact"
		}
		p.pipe(zipOf(t, many), 0, "agent", "import", "-", "--into", "Helper")
		assert.JSONEq(t, `[450, "knowledge/449.md"]`, gjson.Get(p.runs(0, "file", "ls", "Helper", "knowledge", "--json").out, "[#,449.path]").Raw)
		assert.Regexp(t, `^[^\n]* and 351 more\n$`, p.runs(0, "file", "history", "Helper", "-L", "1").out)
	})

	s.scene(t, "a server decides neither where a download lands nor what a terminal does", func(t *testing.T, p *person) {
		agent := p.NewAgent("")
		etag := agent.Put("notes/a.md", "Whole")
		p.behind(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			w.Header().Set("Content-Disposition", `attachment; filename="../planted"`)
			switch {
			case strings.HasSuffix(r.URL.Path, "/b.md"):
				w.Header().Set("ETag", etag)
				fmt.Fprint(w, "Other")
			case r.URL.Path == "/api/v1/agents":
				fmt.Fprintf(w, `{"agents": [{"id": %q, "name": "a\u001b[2J\u009b\n\tb", "description": "\u001b]0;x\u0007"}]}`, agent.ID)
			default:
				next.ServeHTTP(w, r)
			}
		})
		require.NoError(t, os.Mkdir(filepath.Join(p.home, "in"), 0o700))
		p.runs(0, "file", "get", agent.ID, "notes/a.md", "-o", "in")
		assert.Contains(t, p.runs(1, "file", "get", agent.ID, "notes/b.md", "-o", "in").err, "did not arrive")
		found, err := filepath.Glob(filepath.Join(p.home, "*", "*"))
		require.NoError(t, err)
		assert.Equal(t, []string{filepath.Join(p.home, "in", "a.md")}, found)
		assert.NoFileExists(t, filepath.Join(p.home, "planted"))

		assert.Contains(t, p.open("agent", "list").exits(0), `a\x1b[2J\u009b\x0a\x09b`)
		assert.Equal(t, 4, strings.Count(p.runs(0, "agent", "list").out, "\t"))
		p.runs(1, "agent", "show", "a")
	})

	s.scene(t, "sharing", func(t *testing.T, p *person) {
		agent, friend, admin := p.signIn().NewAgent(""), s.person(t).signIn(), s.admin.Via(t, s.URL)
		assert.Contains(t, p.runs(0, "share", "add", "Helper", strings.ToUpper(friend.Name)).err, "Version 1 is published")
		assert.Equal(t, "Got: Hello\n", friend.runs(0, "run", "Helper", "Hello").out)
		friend.runs(1, "agent", "fork", "Helper")

		groupID := admin.NewGroup(friend.Name, friend.User)
		assert.Regexp(t, friend.ID+` \(the user\), `+groupID+` \(the group\)`, p.runs(1, "share", "add", "Helper", friend.Name).err)
		p.runs(0, "share", "add", "Helper", groupID, "--level", "edit")
		assert.Equal(t, "edit", agent.For(friend.User).Get().GetLevel())
		p.runs(1, "share", "remove", "Helper", friend.Name)
		p.runs(0, "share", "remove", "Helper", groupID)
		p.runs(0, "share", "remove", "Helper", friend.Name)
		friend.runs(1, "run", "Helper", "Hello")

		// More than a search for names returns have these in theirs, and come first.
		for i := range 21 {
			admin.NewGroup(fmt.Sprint("devops", i))
			admin.Must(http.MethodPost, "/service-accounts", &warrenv1.CreateServiceAccountRequest{Username: fmt.Sprint("alice", i)}, nil)
		}
		admin.NewGroup("Ops")
		admin.Must(http.MethodPost, "/service-accounts", &warrenv1.CreateServiceAccountRequest{Username: "Li"}, nil)
		p.runs(0, "share", "add", "Helper", "ops", "--level", "fork")
		p.runs(0, "share", "add", "Helper", "li")
		assert.ElementsMatch(t, []any{"Ops", "Li"}, gjson.Get(p.runs(0, "share", "list", "Helper", "--json").out, "#.subject.name").Value())
	})
}

// An agent that is shared with everyone would be in the other scenes' lists.
func TestSharingWithEveryone(t *testing.T) {
	s := newStage(t)
	p := s.person(t).signIn()
	agent := p.NewAgent("")
	p.runs(80, "share", "add", "Helper")
	p.runs(1, "share", "add", "Helper", "everyone")
	p.runs(0, "share", "add", "Helper", "--everyone")
	assert.Equal(t, "everyone\teveryone\t\trun\n", p.runs(0, "share", "list", "Helper").out)
	p.runs(0, "share", "remove", "Helper", "--everyone")
	s.admin.Refused(http.StatusNotFound, http.MethodGet, agent.Path(""), "")
}
