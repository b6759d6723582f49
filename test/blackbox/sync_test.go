package blackbox

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

func (f localFolder) read(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(filepath.Join(f.path, name))
	require.NoError(f.t, err)
	return string(content)
}

func (f localFolder) remove(name string) {
	f.t.Helper()
	require.NoError(f.t, os.Remove(filepath.Join(f.path, name)))
}

// sync runs the real command, which must exit with this code, and returns what it printed.
func (f localFolder) sync(agent *warrentest.Agent, code int, flags ...string) string {
	f.t.Helper()
	process := warrentest.Run(f.t, append([]string{"workspace", "sync", f.path, "--url", agent.URL, "--agent", agent.ID}, flags...), []string{"WARREN_TOKEN=" + agent.Token})
	exit, err := process.Wait(warrentest.Context(f.t))
	require.NoError(f.t, err)
	require.Equal(f.t, code, exit, process.Output())
	return process.Output()
}

func TestWorkspaceSync(t *testing.T) {
	t.Parallel()
	server := warrentest.Start(t, warrentest.Options{})
	token, _ := server.Admin().NewToken("me", "write")
	const settings, denying = ".warren/settings.json", `{"maxSteps": 9, "permissions": {"rules": [{"tool": "execute", "behavior": "deny"}]}}`
	start := func(t *testing.T, instructions string) (*warrentest.Agent, localFolder) {
		folder := localFolder{t, t.TempDir()}
		folder.git("init", "-b", "main")
		return token.Via(t, server.URL).NewAgent(instructions), folder
	}

	t.Run("both ways", func(t *testing.T) {
		agent, folder := start(t, "")
		agent.Put("knowledge/100% 手册?.md", "Theirs")
		agent.Put("MEMORY.md", "Private")
		agent.Put("skills/a/.git/config", "Planted")
		folder.write(zipped{"AGENTS.md": "Mine", "skills/a/run*": "echo", "skills/a/gone.md": "", "skills/a/.env": "KEY=1", "README.md": "Local", settings: denying})
		folder.sync(agent, 0)
		_, draft := exported(agent, "?personal=true")
		assert.Subset(t, draft, zipped{"AGENTS.md": "Mine", "skills/a/run*": "echo", "MEMORY.md": "Private", settings: folder.read(settings)})
		assert.NotRegexp(t, `README|\.env|HEAD`, fmt.Sprint(draft))
		assert.Equal(t, "deny", agent.Get().GetPermissions().GetRules()[0].GetBehavior())
		assert.Equal(t, "Theirs", folder.read("knowledge/100% 手册?.md"))
		assert.NoFileExists(t, filepath.Join(folder.path, "MEMORY.md"))
		assert.NoDirExists(t, filepath.Join(folder.path, "skills/a/.git"))
		assert.NotContains(t, folder.git("status", "--short", "-uall"), "state")
		revisions := len(agent.Revisions(""))
		assert.Equal(t, "The folder and the draft are in step.\n", folder.sync(agent, 0))

		folder.remove("skills/a/gone.md")
		folder.write(zipped{"subagents/b.md": "New"})
		agent.Must(http.MethodDelete, agent.Path("/files/skills/a/run"), nil, nil)
		agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: &warrenv1.AgentSettings{MaxSteps: 11}}, nil)
		assert.Equal(t, "sent: subagents/b.md\ndeleted in the draft: skills/a/gone.md\nreceived: .warren/settings.json\ndeleted here: skills/a/run\n"+
			"The folder and the draft are in step.\nVersion 1 is published.\n", folder.sync(agent, 0, "--publish"))
		assert.Contains(t, folder.read(settings), `"maxSteps": 11`)
		assert.Len(t, agent.Revisions(""), revisions+3)
	})

	t.Run("a conflict keeps both sides until it is resolved", func(t *testing.T) {
		agent, folder := start(t, "Theirs")
		agent.Put("skills/a/SKILL.md", "Theirs")
		folder.write(zipped{"AGENTS.md": "Mine", "skills/a/SKILL.md": "Mine"})
		for range 2 {
			assert.Contains(t, folder.sync(agent, 1, "--publish"), "your version: AGENTS (conflict).md")
		}
		assert.Equal(t, []string{"Theirs", "Theirs", "Mine"}, []string{agent.File("AGENTS.md"), folder.read("AGENTS.md"), folder.read("skills/a/SKILL (conflict).md")})
		assert.Equal(t, []string{"skills/a/SKILL.md"}, agent.Entries("skills/a"))
		assert.Zero(t, agent.Get().GetPublishedVersion())
		folder.remove("AGENTS (conflict).md")
		folder.remove("skills/a/SKILL (conflict).md")
		folder.write(zipped{"AGENTS.md": "Both"})
		folder.sync(agent, 0)
		assert.Equal(t, "Both", agent.File("AGENTS.md"))

		folder.write(zipped{"skills/a/SKILL.md": "Edited"})
		agent.Must(http.MethodDelete, agent.Path("/files/skills/a/SKILL.md"), nil, nil)
		assert.Contains(t, folder.sync(agent, 1), "conflict: skills/a/SKILL.md")
		assert.Equal(t, "Edited", agent.File("skills/a/SKILL.md"))
	})

	t.Run("a refusal changes neither side", func(t *testing.T) {
		agent, folder := start(t, "Before")
		folder.sync(agent, 0)
		folder.write(zipped{"AGENTS.md": "After"})
		for why, bad := range map[string]zipped{
			`unknown field "rules"`: {settings: `{"rules": []}`},
			"${A_API_KEY}":          {"tools.json": `{"mcpServers": {"a": {"command": "a", "env": {"API_KEY": "hunter2hunter2"}}}}`},
			"only in letter case":   {"knowledge/a.md": "a", "knowledge/A.md": "A"},
			"has a backslash":       {`knowledge/a\b.md`: ""},
		} {
			folder.write(bad)
			assert.Contains(t, folder.sync(agent, 1), why)
			for name, text := range bad {
				assert.Equal(t, text, folder.read(name))
				folder.remove(name)
			}
		}
		reader, _ := server.Admin().NewToken("me", "read")
		assert.Contains(t, folder.sync(agent.For(reader), 4), "scope")
		assert.Equal(t, []string{"Before", "After"}, []string{agent.File("AGENTS.md"), folder.read("AGENTS.md")})
		require.NoError(t, os.Symlink("AGENTS.md", filepath.Join(folder.path, "tools.json")))
		assert.Contains(t, folder.sync(agent, 1), "not synced: tools.json: a link")
	})

	t.Run("what git ignores and private keys stay here", func(t *testing.T) {
		agent, repository := start(t, "")
		agent.Put("knowledge/shared.private", "Theirs")
		repository.write(zipped{
			".gitignore": "*.private\ndrafts/\n", "agent/knowledge/pay.private": "No", "agent/knowledge/drafts/a.md": "No", "agent/knowledge/added.private": "Yes",
			"agent/skills/a/.gitignore": "login.json\n", "agent/skills/a/login.json": "No", "agent/skills/a/ca.pem": "Yes", "agent/skills/a/deploy.pem": "-----BEGIN PRIVATE KEY-----",
		})
		repository.git("add", "-f", "agent/knowledge/added.private")
		repository.git("init", "agent/skills/a")
		folder := localFolder{t, filepath.Join(repository.path, "agent")}
		assert.Contains(t, folder.sync(agent, 0), "ignored by git, so not sent: knowledge/pay.private")
		assert.Equal(t, []string{"knowledge/added.private", "knowledge/shared.private"}, agent.Entries("knowledge"))
		assert.Equal(t, []string{"skills/a/.gitignore", "skills/a/ca.pem"}, agent.Entries("skills/a"))
		folder.write(zipped{"knowledge/shared.private": "Mine"})
		assert.Contains(t, folder.sync(agent, 0), "sent: knowledge/shared.private")
		assert.Equal(t, "No", folder.read("knowledge/pay.private"))
	})

	t.Run("comments in the settings are kept", func(t *testing.T) {
		agent, folder := start(t, "")
		folder.write(zipped{"AGENTS.md": "Mine"})
		for steps, flags := range [][]string{{"--ci"}, nil, nil} {
			annotated := fmt.Sprintf("{\r\n  // It's a \"few\r\n  \"maxSteps\": %d,\r\n}", steps+1)
			folder.write(zipped{settings: annotated})
			folder.sync(agent, 0, flags...)
			assert.Equal(t, "The folder and the draft are in step.\n", folder.sync(agent, 0))
			assert.Equal(t, annotated, folder.read(settings))
			assert.EqualValues(t, steps+1, agent.Get().GetSettings().GetMaxSteps())
		}
		agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: &warrenv1.AgentSettings{MaxSteps: 11}}, nil)
		folder.sync(agent, 1)
		assert.Contains(t, folder.read(".warren/settings (conflict).json"), "// It's")
		assert.Contains(t, folder.read(settings), `"maxSteps": 11`)
	})

	t.Run("an edit that lands just before the sync's own is not overwritten", func(t *testing.T) {
		agent, folder := start(t, "Before")
		folder.sync(agent, 0)
		address, err := url.Parse(server.URL)
		require.NoError(t, err)
		var once sync.Once
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				once.Do(func() {
					_, _, err := agent.Raw(r.Context(), http.MethodPut, agent.Path("/files/AGENTS.md"), []byte("Theirs"))
					assert.NoError(t, err)
				})
			}
			httputil.NewSingleHostReverseProxy(address).ServeHTTP(w, r)
		}))
		defer proxy.Close()
		folder.write(zipped{"AGENTS.md": "Mine", "knowledge/a.md": "A"})
		assert.Contains(t, folder.sync(agent.For(token.Via(t, proxy.URL)), 1), "conflict: AGENTS.md")
		assert.Equal(t, []string{"Theirs", "Mine", "A"}, []string{agent.File("AGENTS.md"), folder.read("AGENTS (conflict).md"), agent.File("knowledge/a.md")})
	})

	t.Run("nothing is written through a link", func(t *testing.T) {
		agent, folder := start(t, "Theirs")
		agent.Put("knowledge/a.md", "Theirs")
		outside := localFolder{t, t.TempDir()}
		outside.write(zipped{"a.md": "Outside"})
		require.NoError(t, os.Symlink(outside.path, filepath.Join(folder.path, "knowledge")))
		require.NoError(t, os.Symlink(filepath.Join(outside.path, "a.md"), filepath.Join(folder.path, "AGENTS.md")))
		folder.sync(agent, 1)
		assert.Equal(t, []string{"Outside", "Theirs", "Theirs"}, []string{outside.read("a.md"), folder.read("knowledge/a.md"), agent.File("AGENTS.md")})
	})

	t.Run("more files than a page of the list", func(t *testing.T) {
		agent, folder := start(t, "")
		many := zipped{}
		for i := range 210 {
			many[fmt.Sprintf("knowledge/%03d.md", i)] = fmt.Sprint(i)
		}
		importInto(agent, many)
		folder.sync(agent, 0)
		assert.Equal(t, "209", folder.read("knowledge/209.md"))
	})

	t.Run("from fresh checkouts", func(t *testing.T) {
		agent, origin := start(t, "")
		ci := func(code int) string {
			fresh := localFolder{t, t.TempDir()}
			fresh.git("clone", origin.path, ".")
			return fresh.sync(agent, code, "--ci", "--publish", "--note", "From CI")
		}
		origin.commit(zipped{"README.md": ""})
		assert.Contains(t, ci(1), "not an agent's folder")
		origin.commit(zipped{"AGENTS.md": "One", "knowledge/a.md": "A", settings: denying})
		assert.Contains(t, ci(0), "Version 1 is published.")
		origin.remove("knowledge/a.md")
		origin.commit(zipped{"AGENTS.md": "Two"})
		assert.Contains(t, ci(0), "deleted in the draft: knowledge/a.md")
		origin.git("revert", "--no-edit", "HEAD")
		assert.Contains(t, ci(0), "Version 3 is published.")
		assert.Equal(t, "One", agent.File("AGENTS.md"))

		agent.Put("knowledge/a.md", "From the console")
		origin.commit(zipped{"AGENTS.md": "Three"})
		assert.Contains(t, ci(1), "the draft has changes that this checkout lacks")
		assert.Equal(t, []string{"One", "From the console"}, []string{agent.File("AGENTS.md"), agent.File("knowledge/a.md")})
		origin.commit(zipped{"knowledge/a.md": "From the console"})
		assert.Contains(t, ci(0), "Version 4 is published.")
	})
}

func TestASyncAfterARestoreDeletesNothing(t *testing.T) {
	t.Parallel()
	server := warrentest.Start(t, warrentest.Options{})
	token, _ := server.Admin().NewToken("me", "write")
	agent, folder, backup := token.NewAgent("Old"), localFolder{t, t.TempDir()}, filepath.Join(t.TempDir(), "data")
	server.Stop()
	require.NoError(t, os.CopyFS(backup, os.DirFS(server.Data)))
	server.Restart()
	folder.sync(agent, 0)
	folder.write(zipped{"AGENTS.md": "New", "knowledge/a.md": "A"})
	folder.sync(agent, 0)

	server.Stop()
	require.NoError(t, os.RemoveAll(server.Data))
	require.NoError(t, os.Rename(backup, server.Data))
	server.Restart()
	folder.sync(agent, 1)
	assert.Equal(t, []string{"New", "A", "A"}, []string{folder.read("AGENTS (conflict).md"), folder.read("knowledge/a.md"), agent.File("knowledge/a.md")})
}
