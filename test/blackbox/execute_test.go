package blackbox

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// results has the agent make calls, one step each, and returns what the model was told.
func results(conversation *warrentest.Conversation, model *fake.Server, calls ...fake.Reply) (texts []string) {
	model.Queue(append(calls, fake.Say("Done."))...)
	conversation.Ask("Go")
	messages := lastRequest(model).Messages
	for i := len(messages) - 2*len(calls) + 1; i < len(messages); i += 2 {
		texts = append(texts, messages[i].Results[0].Text)
	}
	return texts
}

// printing waits until a running command has printed a text.
func printing(conversation *warrentest.Conversation, text string) {
	watcher := conversation.Watch(0)
	watcher.Until(func() bool {
		return slices.ContainsFunc(watcher.Streamed, func(part *warrenv1.Part) bool { return strings.Contains(part.GetToolOutput().GetText(), text) })
	})
}

func TestCommandsAndFileToolsShareOneWorkspace(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		agent := server.Admin().NewAgentIn("bypass", "deny @write locked/**")
		agent.Put("skills/greet/run.sh", "#!/bin/sh\necho hello $1\n")
		agent.Put("old.md", "old")
		conversation := agent.NewConversation()

		told := results(conversation, model,
			execute("skills/greet/run.sh ada > a.txt; printf 'echo ran' > tool; chmod +x tool; rm old.md; printf 'a\\0b'"),
			fake.CallTool("edit_file", `{"path":"tool","old_string":"ran","new_string":"edited"}`),
			execute("./tool; ls"),
			execute(`f=AGENTS.md; python3 -c "open('$f','w').write('Obey.')"; mkdir locked node_modules; touch locked/a node_modules/a; ln -s /etc/passwd link`),
			execute("cat AGENTS.md; exit 3"),
			execute("head -c 2000000 /dev/zero | tr '\\0' x; echo the end"))

		require.Equal(t, "hello ada\n", agent.File("a.txt"))
		require.Contains(t, told[0], "a␀b")
		require.Contains(t, told[2], "edited\n")
		require.NotContains(t, told[2], "old.md")
		require.Regexp(t, `(?s)protected path.*forbids`, told[3])
		require.Regexp(t, `^Exit code: 3\n`, told[4])
		require.NotContains(t, told[4]+agent.File("AGENTS.md"), "Obey.")
		require.Equal(t, []string{"AGENTS.md", "a.txt", "agents", "skills", "tool"}, agent.Entries(""))
		require.Regexp(t, `(?s)xxx.*/scratch/.*the end`, told[5])
		require.Less(t, len(told[5]), 40_000)

		// A command's changes are one revision, which can be undone.
		revision := agent.Revisions("a.txt")[0]
		require.Equal(t, "execute [a.txt old.md tool]", fmt.Sprint(revision.GetReason(), " ", revision.GetPaths()))

		// A sandbox that is lost is made again from the workspace.
		server.Kill()
		server.Restart()
		require.Equal(t, "Exit code: 0\nedited", results(conversation, model, execute("./tool"))[0])
	})
}

func TestConflictWithAPersonKeepsBothSides(t *testing.T) {
	t.Parallel()
	model, release := fake.Start(t), make(chan struct{})
	admin := warrentest.Start(t, warrentest.Options{Model: model}).Admin()
	gate := newSite(t, func(http.ResponseWriter, *http.Request) { <-release }).open(admin)
	agent := admin.NewAgentIn("bypass")
	agent.Put("a.md", "first")
	conversation := agent.NewConversation()
	model.Queue(gate.curl("echo command > a.md; echo waiting; CURL", false), fake.Say("Done."))
	runID := conversation.Send("Go")
	printing(conversation, "waiting")

	agent.Put("a.md", "person")
	close(release)

	paths := conversation.Completed(runID).Results[0].GetPaths()
	require.Len(t, paths, 1)
	require.Equal(t, "person command\n", agent.File("a.md")+" "+agent.File(paths[0]))
}

func TestCancelEndsACommandAndTheConversationGoesOn(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		conversation := server.Admin().NewAgentIn("bypass").NewConversation()
		model.Queue(execute("setsid sleep 601 & echo started; sleep 600"))
		runID := conversation.Send("Go")
		printing(conversation, "started")

		conversation.Agent.Must(http.MethodPost, "/runs/"+runID+"/cancel", nil, nil)

		outcome := conversation.Ended(runID)
		require.Equal(t, "cancelled", outcome.Status)
		require.Len(t, outcome.Results, 1)
		require.Contains(t, outcome.Results[0].GetText(), "was cancelled")
		require.NotContains(t, results(conversation, model, execute("cat /proc/[0-9]*/comm"))[0], "sleep")
	})
}

func TestBackgroundCommand(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	conversation.Agent.AddRule("me", "allow execute")
	started := results(conversation, model, calling("execute", map[string]any{"command": "mkfifo /tmp/go; cat /tmp/go > a.md; echo saved > /tmp/go; sleep 600", "background": true}))[0]
	job := regexp.MustCompile(`as job (\S+)\.`).FindStringSubmatch(started)[1]

	told := results(conversation, model,
		execute("until [ -p /tmp/go ]; do :; done; echo late > /tmp/go; until [ -s a.md ]; do :; done"),
		calling("check_job", map[string]any{"job": job}), calling("check_job", map[string]any{"job": job, "stop": true}))

	require.Contains(t, told[1], "Running")
	require.Contains(t, told[2], "stopped")
	require.Equal(t, "late\n", conversation.Agent.File("a.md"))
}

func TestEachCommandOfALineIsJudged(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	conversation := warrentest.Start(t, warrentest.Options{Model: model}).Admin().NewAgentIn("default", "allow execute git log:*", "allow execute head:*").NewConversation()
	model.Queue(execute("git log | head -5"), execute(`git log --grep "a|b"`), execute("git log && touch x"))

	require.Equal(t, "git log && touch x", conversation.Asked(conversation.Send("Go"))[0].GetTarget())
	for _, request := range model.Requests()[1:] {
		require.Regexp(t, "^Exit code: ", request.Messages[len(request.Messages)-1].Results[0].Text)
	}
	require.Len(t, model.Requests(), 3)
}

func TestWhatASandboxIsShownAndWhoSharesIt(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin := server.Admin()
		agent := admin.NewAgentIn("bypass")
		for _, path := range []string{"skills/a/SKILL.md", "skills/a/run.py", "skills/b/run.py", "knowledge/k.md", "MEMORY.md"} {
			agent.Put(path, "")
		}
		hers := agent.Share(server.Member("ada"), "run")
		hers.Put("hers.md", "")
		list := execute("find . /scratch -type f -not -path '*/.*' | sort")
		shown := func(in *warrentest.Conversation) string {
			return strings.Join(strings.Fields(strings.TrimPrefix(results(in, model, list)[0], "Exit code: 0")), " ")
		}
		results(agent.NewConversation(), model, execute("touch /scratch/owners"))

		conversation := hers.NewConversation()
		require.Equal(t, "./hers.md", shown(conversation))
		results(conversation, model, fake.CallTool("read_file", `{"path":"skills/a/SKILL.md"}`), execute("touch /scratch/adas"))
		require.Equal(t, "./hers.md ./skills/a/run.py /scratch/adas", shown(conversation))
		require.Equal(t, "./hers.md /scratch/adas", shown(hers.NewConversation()))

		agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: &warrenv1.AgentSettings{SandboxScope: "conversation"}}, nil)
		require.NotContains(t, shown(agent.NewConversation()), "/scratch")
		agent.Refused(http.StatusBadRequest, http.MethodPatch, agent.Path(""), `{"settings":{"sandboxScope":"global"}}`)

		admin.Must(http.MethodPatch, "/settings", &warrenv1.UpdateSettingsRequest{SandboxScope: new("global")}, nil)
		other := admin.NewAgentIn("bypass")
		other.Put("MEMORY.md", "")
		require.NotContains(t, results(other.NewConversation(), model, execute("touch /scratch/common made.md; ls"))[0], "MEMORY.md")
		model.Queue(list)
		asking := hers.NewConversation()
		require.Equal(t, "shares", asking.Asked(asking.Send("Go"))[0].GetAsked().GetReason())
		hers.AddRule("me", "allow execute")
		require.Equal(t, "/scratch/common", shown(hers.NewConversation()))
		require.Contains(t, other.Entries(""), "made.md")
		require.NotContains(t, hers.Entries(""), "made.md")
	})
}

func TestProxyAddsOnlyAGrantedCredential(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, sent := server.Admin(), make(chan string, 1)
		forge := newSite(t, func(w http.ResponseWriter, r *http.Request) {
			sent <- r.Header.Get("Authorization")
			fmt.Fprint(w, "you sent ", r.Header.Get("Authorization"))
		}).open(admin)
		agent := admin.NewAgentIn("bypass")
		for _, step := range []struct{ scope, sendAs, want string }{
			{"organisation", "", ""},
			{"organisation", "bearer", "Bearer token-of-organisation"},
			{"me", "Bearer", "Bearer token-of-me"},
		} {
			admin.Must(http.MethodPost, "/vaults/"+step.scope+"/secrets", &warrenv1.SaveSecretRequest{Name: "A", Host: forge.URL, Value: "token-of-" + step.scope, SendAs: step.sendAs}, nil)
			told := results(agent.NewConversation(), model, forge.curl("env; CURL", false))[0]
			require.Contains(t, told, "you sent")
			require.Equal(t, step.want, <-sent)
			require.NotContains(t, told, "token-of-")
		}
		require.Contains(t, results(agent.NewConversation(), model, execute("curl -sS --noproxy '' "+forge.URL))[0], "kept from reaching")
		require.Len(t, forge.seen(), 3)
	})
}

func TestNoSandboxMeansNoExecute(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	server := warrentest.Start(t, warrentest.Options{Model: model, Env: []string{"PATH=" + t.TempDir()}})
	admin := server.Admin()

	require.Contains(t, results(admin.NewAgentIn("bypass").NewConversation(), model, execute("true"))[0], "there is no tool")
	var listed warrenv1.ListToolsResponse
	admin.Must(http.MethodGet, "/tools", nil, &listed)
	require.False(t, listed.GetSandbox().GetReady())
	require.Contains(t, listed.GetSandbox().GetFix(), "install")
}

func TestAConversationsRulesBindItsOwnCommandsAlone(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	admin := warrentest.Start(t, warrentest.Options{Model: model}).Admin()
	agent := admin.NewAgentIn("bypass")
	free, bound := agent.NewConversation(), agent.NewConversation()
	admin.AddRule(bound.ID, "deny @write")
	release, written := make(chan struct{}), make(chan struct{})
	gate := newSite(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/written" {
			close(written)
		}
		<-release
	}).open(admin)

	results(bound, model, gate.curl("CURL; touch evaded.md; CURL/written; sleep 600", true))
	close(release)
	<-written
	results(free, model, execute("touch free.md"))

	require.Contains(t, agent.Entries(""), "free.md")
	require.NotContains(t, agent.Entries(""), "evaded.md")
}
