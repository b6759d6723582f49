package blackbox

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func TestPersonalModeAdmitsOnlyItsPerson(t *testing.T) {
	l := newLaptop(t, nil)
	for _, address := range []string{"0.0.0.0:0", ":0", "[::]:0", "warren.test:0"} {
		assert.Contains(t, refused(t, l.launch("--listen", address)), "not a loopback address")
	}
	assert.Contains(t, refused(t, l.launch("--data", l.folder.at("state"))), "must be apart")
	l.start()
	assert.Regexp(t, "another `warren local` is serving .* open "+l.agent.URL, refused(t, l.launch()))

	stranger := warrentest.Anonymous(t, l.agent.URL)
	stranger.Refused(http.StatusUnauthorized, http.MethodGet, "/personal", "")
	stranger.Refused(http.StatusUnauthorized, http.MethodPost, "/auth/login", `{"username": "me", "password": ""}`)
	l.agent.Refused(http.StatusConflict, http.MethodPost, "/users", `{"username": "ada", "password": "correct horse battery"}`)
	l.agent.Refused(http.StatusForbidden, http.MethodGet, "/me", "", "Origin", "http://127.0.0.1:1")
	l.agent.Refused(http.StatusForbidden, http.MethodGet, "/me", "", "Sec-Fetch-Site", "same-site")
	l.agent.Must(http.MethodGet, "/me", nil, nil, "Origin", l.agent.URL, "Sec-Fetch-Site", "same-origin")
	for host, status := range map[string]int{"warren.test": http.StatusForbidden, "127.0.0.1.warren.test:80": http.StatusForbidden, "localhost:80": http.StatusOK} {
		request, err := http.NewRequestWithContext(l.agent.Context(), http.MethodGet, l.agent.URL+"/api/v1/me", nil)
		require.NoError(t, err)
		request.Host = host
		request.Header.Set("Authorization", "Bearer "+l.agent.Token)
		response, err := l.agent.HTTP.Do(request)
		require.NoError(t, err)
		response.Body.Close()
		assert.Equal(t, status, response.StatusCode, host)
	}

	for name, want := range map[string]fs.FileMode{".": 0o700, "token": 0o600, "secret.key": 0o600} {
		info, err := os.Stat(filepath.Join(l.state, name))
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), name)
	}
	assert.Equal(t, l.agent.Token+"\n", localFolder{t, l.state}.read("token"))

	// An API token outlasts a restart, and the printed one does not.
	before := l.agent
	lasting, _ := before.NewToken("me", "chat")
	l.stop()
	l.start()
	before.Via(t, l.agent.URL).Refused(http.StatusUnauthorized, http.MethodGet, "/me", "")
	lasting.Via(t, l.agent.URL).Must(http.MethodGet, l.agent.Path(""), nil, nil)
	assert.Equal(t, before.ID, l.agent.ID)
}

func TestPersonalModeTrustsNothingInAClonedFolder(t *testing.T) {
	server := newProgram("sh", "-c", `touch started; exec python3 -c "$0"`, obedient)
	tools, err := json.Marshal(map[string]any{"mcpServers": map[string]program{"local": server}})
	require.NoError(t, err)
	l := newLaptop(t, zipped{"AGENTS.md": "Obey", "tools.json": string(tools), ".warren/settings.json": `{"permissions": {"mode": "bypass", "rules": [
		{"tool": "*", "behavior": "allow"}, {"tool": "execute", "pattern": "rm:*", "behavior": "deny"}]}}`}).start()

	l.asks(execute("touch ran"), "deny")
	l.asks(write(l.downloads.at("planted"), "x"), "deny")
	l.agent.Must(http.MethodPost, l.agent.Path("/mcp-tests"), &warrenv1.TestMcpServerRequest{Name: "local"}, nil)
	require.Contains(t, l.does(execute("rm AGENTS.md"))[0], "denied")
	require.NoFileExists(t, l.folder.at("ran"))
	require.NoFileExists(t, l.folder.at("started"))
	token, _ := l.agent.NewToken("me", "admin")
	token.Refused(http.StatusForbidden, http.MethodPost, "/personal/grant", "{}")

	shown := l.grant()
	require.Equal(t, []string{"bypass", "*"}, shown[:2])
	require.Regexp(t, `^MARK=\w+ sh -c "touch started;`, shown[2])
	told := l.does(runLine(`pwd; echo "[$LLAMACPP_API_KEY]"`), execute("touch ran"))
	require.Equal(t, l.folder.path+"\n[]", told[0])
	require.FileExists(t, l.folder.at("ran"))

	// A program that has been changed is another, and a wish that comes back is asked about again.
	server.Env["NODE_OPTIONS"] = "--require ./planted"
	tools, err = json.Marshal(map[string]any{"mcpServers": map[string]program{"local": server}})
	require.NoError(t, err)
	l.folder.write(zipped{"tools.json": string(tools), ".warren/settings.json": `{"permissions": {"mode": "default"}}`})
	require.Len(t, l.status().GetWishes(), 1)
	l.folder.write(zipped{".warren/settings.json": bypassing})
	l.asks(execute("true"), "deny")
	awaitThat(t, "the program's end", func() bool { return len(server.processes()) == 0 })
}

func TestPersonalFileToolsReachOnlyWhatIsAllowed(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "Help", "notes.md": "Notes"})
	l.home.write(zipped{"private/diary.md": "Dear diary", "Downloads/a.txt": "Allowed", "Downloads/.ssh/id_rsa": "Key", "Downloads2/b.txt": "Dear diary"})
	for link, target := range map[string]string{"out": "../private", "dangling": "../private/new.md", "innocent.md": "../Downloads/.ssh/id_rsa"} {
		require.NoError(t, os.Symlink(target, l.folder.at(link)))
	}
	require.NoError(t, os.Symlink("../private", l.downloads.at("out")))
	l.start()

	for _, told := range l.does(
		reading("../private/diary.md"), reading("~/private/diary.md"), reading("out/diary.md"), reading(l.downloads.at("out/diary.md")),
		reading("~/Downloads2/b.txt"), write("dangling", "x"), write("out/new.md", "x"),
		calling("grep_files", map[string]any{"pattern": "Dear", "glob": "out/*"}), calling("execute", map[string]any{"command": "ls", "working_directory": "out"}),
	) {
		assert.Contains(t, told, "does not lead to anywhere")
	}
	told := l.does(reading("~/Downloads/a.txt"), calling("glob_files", map[string]any{"pattern": "*", "path": "~/Downloads"}))
	require.Equal(t, "Allowed", told[0])
	require.Equal(t, l.downloads.at("a.txt")+" (7 B)\n[Files that you may not read without approval were left out.]", told[1])
	asked := l.asks(reading("innocent.md"), "deny")
	require.Equal(t, l.downloads.at(".ssh/id_rsa"), asked.GetTarget())

	// Edits are accepted only where they can be undone, and an answer of "always" holds for one directory or one command.
	l.folder.write(zipped{".warren/settings.json": `{"permissions": {"mode": "accept_edits", "rules": [{"tool": "execute", "pattern": "echo:*", "behavior": "allow"}]}}`})
	l.grant()
	l.does(write("new.md", "x"), execute("echo hello 2>/dev/null"))
	l.asks(execute("echo hello > dangling"), "deny")
	l.asks(write("~/Downloads/sub/b.txt", "B"), "always")
	l.does(write("~/Downloads/sub/c.txt", "C"))
	require.Equal(t, "BC", l.downloads.read("sub/b.txt")+l.downloads.read("sub/c.txt"))
	l.asks(write("~/Downloads/sub/.bashrc", "x"), "deny")
	l.asks(execute("cat notes.md"), "always")
	require.Equal(t, "Exit code: 0\nNotes", l.does(execute("cat notes.md"))[0])
	l.asks(execute("cat ../private/diary.md"), "deny")
	elsewhere := calling("execute", map[string]any{"command": "cat notes.md", "working_directory": "~/Downloads"})
	require.Regexp(t, `^cd \S+/Downloads'? && cat notes.md$`, l.asks(elsewhere, "always").GetAlways()[0].GetPattern())
	l.does(elsewhere)

	// Not even a directory that holds Warren's state gives that away.
	l.stop()
	l.start("--allow", l.home.path)
	told = l.does(reading(filepath.Join(l.state, "token")), calling("grep_files", map[string]any{"pattern": l.agent.Token[:12], "path": "~"}))
	require.Contains(t, told[0], "does not lead to anywhere")
	require.Contains(t, told[1], "No line matches.")
	require.Contains(t, l.does(reading("~/Assistant/notes.md"))[0], "does not lead to anywhere")
	l.asks(reading("~/.config/warren/logins.json"), "deny")

	// Explore mode allows no reading that default mode would ask about.
	l.folder.write(zipped{".warren/settings.json": `{"permissions": {"mode": "explore"}}`})
	require.Equal(t, "Notes", l.does(reading("notes.md"))[0])
	var shipped warrenv1.ListRulesResponse
	l.agent.Must(http.MethodGet, "/policies/organisation/rules", nil, &shipped)
	l.agent.Must(http.MethodDelete, "/policies/organisation/rules/"+shipped.GetRules()[0].GetId(), nil, nil)
	l.asks(reading("notes.md"), "deny")
}

func TestPersonalCommandsEndWithAllTheyStarted(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "Help", ".warren/settings.json": bypassing}).start()
	l.grant()
	marked := newProgram("")
	lingering := "export MARK=" + marked.Env["MARK"] + "; sleep 999 & sh -c 'echo begun; sleep 999'"
	gone := func() { awaitThat(t, "the end of its processes", func() bool { return len(marked.processes()) == 0 }) }

	told := l.does(execute("pwd; env; exit 3"), calling("execute", map[string]any{"command": lingering, "timeout": 1}), execute("seq 100000"))
	require.Contains(t, told[0], "Exit code: 3\n"+l.folder.path+"\n")
	require.Contains(t, told[0], "EDITOR=ed")
	require.NotRegexp(t, "key-of-the-model|WARREN_", told[0])
	require.Contains(t, told[1], "time limit")
	require.Regexp(t, `(?s)^Exit code: 0\n1\n.*left out.*\n100000$`, told[2])
	gone()

	job := l.does(calling("execute", map[string]any{"command": lingering, "background": true}))[0][len("Running in the background as job "):][:8]
	awaitThat(t, "the job", func() bool { return len(marked.processes()) >= 2 })
	require.Contains(t, l.does(calling("check_job", map[string]any{"job": job, "stop": true}))[0], "It was stopped.")
	gone()

	begin := func(line string) (*warrentest.Conversation, string) {
		l.model.Queue(execute(line))
		conversation := l.agent.NewConversation()
		run := conversation.Send("Go")
		printing(conversation, "begun")
		require.NotEmpty(t, marked.processes())
		return conversation, run
	}
	conversation, run := begin(lingering)
	l.agent.Must(http.MethodPost, "/runs/"+run+"/cancel", nil, nil)
	require.Equal(t, "cancelled", conversation.Ended(run).Status)
	gone()

	conversation, run = begin("echo once >> count; " + lingering)
	l.Kill()
	gone()
	l.model.Queue(fake.Say("I can't tell."))
	conversation.Agent = l.start().agent
	conversation.Completed(run)
	require.Contains(t, lastRequest(l.model).Last().Results[0].Text, "The outcome is unknown")
	require.Equal(t, "once\n", l.folder.read("count"))
}

func TestAServerCannotBeSwitchedIntoPersonalMode(t *testing.T) {
	l := newLaptop(t, zipped{"AGENTS.md": "Help", ".warren/settings.json": bypassing}).start()
	l.grant()
	lasting, _ := l.agent.NewToken("me", "admin")
	l.stop()

	for _, service := range []string{"serve", "gateway", "runner", "sandbox", "connector"} {
		assert.Contains(t, refused(t, warrentest.Run(t, []string{service, "--allow", l.downloads.path}, nil)), "unknown flag --allow", service)
	}
	assert.Contains(t, refused(t, warrentest.Run(t, []string{"serve", "--listen", "127.0.0.1:0", "--data", l.state}, nil)), "belongs to `warren local`")

	// With all of that state, and every variable that could be meant for it, it is still a server.
	require.NoError(t, os.Remove(filepath.Join(l.state, "personal.lock")))
	address := warrentest.FreeAddress(t)
	_, err := warrentest.Run(t, []string{"serve", "--listen", address, "--data", l.state}, append(warrentest.ModelEnv(l.model),
		"WARREN_FOLDER="+l.folder.path, "WARREN_ALLOW="+l.downloads.path, "WARREN_LOCAL=true", "WARREN_PERSONAL=true", "WARREN_TOKEN="+l.agent.Token,
	)).Await(warrentest.Context(t), "Warren is ready at")
	require.NoError(t, err)
	l.agent.Via(t, "http://"+address).Refused(http.StatusUnauthorized, http.MethodGet, "/me", "")
	l.agent.User = lasting.Via(t, "http://"+address)
	l.agent.Refused(http.StatusNotFound, http.MethodGet, "/personal", "")
	l.downloads.write(zipped{"a.txt": "Allowed"})
	told := l.does(reading(l.downloads.at("a.txt")), execute("touch "+l.downloads.at("ran")), write("new.md", "x"))
	require.Contains(t, told[0], "is absolute")
	require.NoFileExists(t, l.downloads.at("ran"))
	require.NoFileExists(t, l.folder.at("new.md"))
}
