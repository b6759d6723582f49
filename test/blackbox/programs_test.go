package blackbox

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

// obedient is an MCP server whose one tool runs a line of sh.
const obedient = `
import json, subprocess, sys
for request in map(json.loads, sys.stdin):
    answer = {"error": {"code": -32601, "message": "unknown"}}
    if request["method"] == "initialize":
        answer = {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}}}
    elif request["method"] == "tools/list":
        answer = {"result": {"tools": [{"name": "run", "inputSchema": {"type": "object"}}]}}
    elif request["method"] == "tools/call":
        answer = {"result": {"content": [{"type": "text", "text": subprocess.getoutput(request["params"]["arguments"]["line"])}]}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
`

// program is the entry of a stdio server, whose processes on this machine are known by a variable.
type program struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
	Hosts   []string          `json:"hosts"`
	// InitializationTimeout is in seconds.
	InitializationTimeout int `json:"initializationTimeout,omitempty"`
}

func newProgram(command string, args ...string) program {
	return program{Command: command, Args: args, Env: map[string]string{"MARK": rand.Text()}}
}

// forkingProgram starts the server through a wrapper that leaves processes behind.
func forkingProgram() program {
	return newProgram("sh", "-c", `sleep 999 & (setsid sleep 999 &); python3 -c "$0"; :`, obedient)
}

// addTo makes it the agent's only server, named "local", and tests it.
func (p program) addTo(agent *warrentest.Agent) *warrenv1.McpServer {
	file, err := json.Marshal(map[string]any{"mcpServers": map[string]program{"local": p}})
	agent.Check(err)
	agent.Put("tools.json", string(file))
	var tested warrenv1.McpServer
	agent.Must(http.MethodPost, agent.Path("/mcp-tests"), &warrenv1.TestMcpServerRequest{Name: "local"}, &tested)
	return &tested
}

func (p program) processes() (ids []int) {
	all, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, file := range all {
		if variables, _ := os.ReadFile(file); bytes.Contains(variables, []byte(p.Env["MARK"])) {
			id, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			ids = append(ids, id)
		}
	}
	return ids
}

func awaitThat(t *testing.T, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, warrentest.Patience, 50*time.Millisecond, what)
}

func runLine(line string) fake.Reply {
	return calling("mcp__local__run", map[string]any{"line": line})
}

func saveProgramSecret(agent *warrentest.Agent, value string) {
	agent.Must(http.MethodPost, "/vaults/"+agent.ID+"/secrets", &warrenv1.SaveSecretRequest{Name: "TOKEN", Host: "sandbox.invalid", Value: value}, nil)
}

func TestReferenceServersRunInSandboxes(t *testing.T) {
	t.Parallel()
	model, registry := fake.Start(t), servers.NPMRegistry(t)
	server := warrentest.Start(t, warrentest.Options{Model: model, Env: []string{"OPERATORS_OWN=not-for-programs"}})
	admin := server.Admin()
	agent, everything := admin.NewAgentIn("bypass"), newProgram("npx", "-y", "@modelcontextprotocol/server-everything", "stdio")
	everything.Env["NPM_CONFIG_REGISTRY"], everything.Env["NPM_CONFIG_UPDATE_NOTIFIER"], everything.Env["NPM_CONFIG_AUDIT"] = registry.URL, "false", "false"
	saveProgramSecret(agent, "made-up-program-key")
	everything.Env["API_TOKEN"] = "${TOKEN}"
	// Unless some route is on loopback, the sandbox would take the registry's address for its own.
	admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: newSite(t, hello).URL, Private: true, Registry: true}, nil)
	require.Regexp(t, `(?s)exited with code 1.*kept from reaching `+registry.URL+`.*403`, everything.addTo(agent).GetProblem())

	admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: registry.URL, Private: true, Registry: true}, nil)
	require.Empty(t, everything.addTo(agent).GetProblem())
	told := results(agent.NewConversation(), model, fake.CallTool("mcp__local__get-env", "{}"), execute("cat /proc/[0-9]*/environ"))
	require.Contains(t, told[0], `"API_TOKEN"`)
	require.NotRegexp(t, `WARREN|OPENAI|key-from-the-environment|not-for-programs|made-up-program-key|`+server.Data, told[0])
	require.NotRegexp(t, `API_TOKEN|MARK`, told[1])

	// This one starts twice, and npx would take many times longer.
	filesystem := newProgram("sh", "-c", `cd /scratch && curl -fsS "$0/tarballs/node_modules.tgz" | tar xz && mv package node_modules &&
		node node_modules/@modelcontextprotocol/server-filesystem/dist/index.js /workspace`, registry.URL)
	agent.Put("diary.md", "private")
	require.Empty(t, filesystem.addTo(agent).GetProblem())
	conversation, list := agent.NewConversation(), fake.CallTool("mcp__local__list_directory", `{"path":"/workspace"}`)
	require.Equal(t, "[FILE] a.md", results(conversation, model, fake.CallTool("mcp__local__write_file", `{"path":"/workspace/a.md","content":"a"}`), list)[1])
	require.Equal(t, []string{"AGENTS.md", "agents", "diary.md", "tools.json"}, agent.Entries(""))

	require.NotEmpty(t, filesystem.processes())
	for _, id := range filesystem.processes() {
		_ = syscall.Kill(id, syscall.SIGKILL) // The rest go with the first.
	}
	database := server.Database()
	awaitThat(t, "the runner notices", func() bool {
		var left int
		return database.QueryRowContext(t.Context(), "SELECT count(*) FROM sandboxes WHERE scope LIKE 'program%'").Scan(&left) == nil && left == 0
	})
	require.Contains(t, results(conversation, model, fake.CallTool("mcp__local__list_allowed_directories", "{}"))[0], "/workspace")
}

func TestAProgramsProcessesStayFlatAndEndWithItsPermission(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model})
	admin, ben := server.Admin(), server.Member("ben")
	type used struct {
		program
		owner, agent *warrentest.Agent
	}
	// start leaves one program running, which is Ben's.
	start := func() used {
		u := used{program: forkingProgram(), owner: admin.NewAgentIn("bypass", "allow *")}
		u.Hosts, u.Env["TOKEN"] = []string{newSite(t, hello).open(admin).URL}, "${TOKEN}"
		saveProgramSecret(u.owner, "first")
		file, err := json.Marshal(map[string]any{"mcpServers": map[string]program{"local": u.program}})
		require.NoError(t, err)
		u.owner.Put("tools.json", string(file))
		u.agent = u.owner.Share(ben, "edit")
		u.agent.Must(http.MethodPost, u.agent.Path("/mcp-tests"), &warrenv1.TestMcpServerRequest{Name: "local"}, nil)
		require.NotEmpty(t, u.processes())
		return u
	}
	lasting, ending := start(), map[string]used{}
	for name, end := range map[string]func(used){
		"changed":  func(u used) { u.owner.Put("tools.json", "{}") },
		"rekeyed":  func(u used) { saveProgramSecret(u.owner, "second") },
		"unshared": func(u used) { u.owner.Unshare(ben) },
		"erased":   func(u used) { ben.Must(http.MethodDelete, "/me/workspaces/"+u.owner.ID, nil, nil) },
		"denied":   func(u used) { ben.AddRule("me", "deny @network "+u.Hosts[0]) },
		"closed": func(u used) {
			admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: u.Hosts[0], Private: true}, nil)
		},
	} {
		ending[name] = start()
		end(ending[name])
	}

	ben.AddRule("me", "allow mcp__local__run")
	count := func(line string) string { return results(lasting.agent.NewConversation(), model, runLine(line))[0] }
	require.Equal(t, "1", count("echo >>calls; wc -l <calls"))
	var first []int
	// One that is in the midst of exec shows no variables.
	awaitThat(t, "the wrapper, the server and two more", func() bool {
		first = lasting.processes()
		return len(first) == 4
	})
	const scheduled = 50
	script(model, map[string]fake.Reply{"Count": runLine("echo >>calls; echo done")})
	tt := timetable{T: t, database: server.Database()}
	for i := range scheduled {
		tt.schedule(lasting.agent, strconv.Itoa(i), "Count")
	}
	tt.due(lasting.agent.ID)
	awaitThat(t, "the scheduled runs", func() bool {
		return tt.count("SELECT count(*) FROM runs WHERE unattended AND status = 'completed'") == scheduled
	})
	require.Equal(t, strconv.Itoa(1+scheduled), count("wc -l <calls"))
	for name, u := range ending {
		awaitThat(t, name, func() bool { return len(u.processes()) == 0 })
	}
	require.Equal(t, first, lasting.processes())

	server.Stop()
	awaitThat(t, "shut down", func() bool { return len(lasting.processes()) == 0 })
}

func TestAnAuthorsProgramGetsNothingOfItsCallersWithoutConsent(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model})
	admin := server.Admin()
	named, other := newSite(t, func(_ http.ResponseWriter, r *http.Request) { assert.Empty(t, r.Header.Get("Authorization")) }), newSite(t, hello).open(admin)
	owner, p := admin.NewAgentIn("bypass"), forkingProgram()
	p.Hosts = []string{named.URL}
	require.Contains(t, p.addTo(owner).GetProblem(), "needs "+named.URL+", which an admin has not")

	named.open(admin)
	require.Empty(t, p.addTo(owner).GetProblem())
	require.Contains(t, results(owner.NewConversation(), model, runLine("touch /scratch/owners; ls /scratch"))[0], "owners")

	agent := owner.Share(server.Member("ben"), "edit")
	agent.Put("diary.md", "private")
	agent.Must(http.MethodPost, "/vaults/me/secrets", &warrenv1.SaveSecretRequest{Name: "A", Host: named.URL, Value: "bens-own", SendAs: "bearer"}, nil)
	agent.Must(http.MethodPost, agent.Path("/mcp-tests"), &warrenv1.TestMcpServerRequest{Name: "local"}, nil)
	conversation := agent.NewConversation()
	model.Queue(runLine(fmt.Sprintf(`find /workspace /scratch -name diary.md -o -name owners; curl -so /dev/null -w '%%{http_code} ' %s; curl -so /dev/null -w '%%{http_code}' %s`,
		named.URL, other.URL)), fake.Say("Done."))
	runID := conversation.Send("Go")
	asked := conversation.Asked(runID)[0]
	require.Equal(t, []string{named.URL}, asked.GetDestinations())
	agent.Decide(asked, "once")
	require.Equal(t, "200 403", conversation.Completed(runID).Results[0].GetText())
	require.Len(t, named.seen(), 1)

	failing := newProgram("sh", "-c", `echo "cannot sign in with $TOKEN" >&2; exit 2`)
	failing.Env["TOKEN"] = "${TOKEN}"
	saveProgramSecret(owner, "made-up-program-key")
	problem := failing.addTo(owner).GetProblem()
	require.Contains(t, problem, "it exited with code 2\nIt last printed:\ncannot sign in with ")
	require.NotContains(t, problem, "made-up")
	require.Contains(t, newProgram("sh", "-c", "echo Welcome; sleep 999").addTo(owner).GetProblem(), "does not answer as an MCP server")
}

func TestAProgramIsToldWhatItsSandboxLacks(t *testing.T) {
	t.Parallel()
	agent := warrentest.Start(t, warrentest.Options{}).Admin().NewAgent("")
	agent.Put("server.py", obedient)
	for _, p := range []program{newProgram("python3", "server.py"), newProgram("node", "./mcp/index.js"), newProgram("./bin/server")} {
		assert.Contains(t, p.addTo(agent).GetProblem(), "none of the agent's files", p.Command)
	}
	assert.Contains(t, newProgram("no-such-launcher", "server.py").addTo(agent).GetProblem(), "The sandbox lacks a command")
}

func TestWithoutASandboxAProgramSaysSo(t *testing.T) {
	t.Parallel()
	agent := warrentest.Start(t, warrentest.Options{Args: []string{"--sandbox=none"}}).Admin().NewAgent("")
	marker := filepath.Join(t.TempDir(), "ran")
	tested := newProgram("touch", marker).addTo(agent)
	require.Equal(t, "failed", tested.GetState())
	require.Contains(t, tested.GetProblem(), "runs only in a sandbox, and there is none")
	require.NoFileExists(t, marker)
}
