package learning

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// checkSaying is a check whose answer must have a text.
func checkSaying(message, text string) string {
	return "message: " + message + "\nexpect:\n  - says: " + text + "\n"
}

func checksOf(agent *warrentest.Agent) []*warrenv1.Check {
	var listed warrenv1.ListChecksResponse
	agent.Must(http.MethodGet, agent.Path("/checks"), nil, &listed)
	return listed.GetChecks()
}

func TestChecksAreListedWithTheirProblemsAndSavedFromAForm(t *testing.T) {
	t.Parallel()
	server := warrentest.Start(t, warrentest.Options{})
	agent := server.Member("ada").NewAgent("")
	agent.Put("checks/a.yaml", "\ufeff"+strings.ReplaceAll(checkSaying("Hello", "hi"), "\n", "\r\n"))
	agent.Put("checks/b.yaml", "message: Hello\nexpect:\n  - sais: hi\n")
	agent.Put("checks/c.yaml.txt", checkSaying("Hello", "hi"))
	agent.Put("checks/d/e.yml", checkSaying("Hello", "hi")+"files:\n  - {path: a.png, from: gone.png}\n")
	agent.Put("checks/files/not-a-check.yaml", "a: b")
	agent.Put("checks/README.md", "Ours.")

	listed := checksOf(agent)
	require.Len(t, listed, 4)
	assert.Equal(t, []string{"a", "Hello", ""}, []string{listed[0].GetName(), listed[0].GetSummary(), listed[0].GetProblem()})
	assert.Contains(t, listed[1].GetProblem(), `line 3: "sais" is not a key`)
	assert.Contains(t, listed[2].GetProblem(), "a check is a .yaml file")
	assert.Equal(t, "checks/files/gone.png does not exist", listed[3].GetProblem())
	assert.Equal(t, "no_model", agent.Refused(http.StatusConflict, http.MethodPost, agent.Path("/trials"), "{}").Reason)

	var saved warrenv1.Check
	agent.Must(http.MethodGet, agent.Path("/checks/case?path=checks/a.yaml"), nil, &saved)
	saved.Config.Expect = append(saved.Config.Expect, &warrenv1.Expectation{Kind: "calls", Value: "web_search", Arguments: `{"query": "*tea*"}`})
	agent.Must(http.MethodPut, agent.Path("/checks/case"), &warrenv1.SaveCheckRequest{Path: saved.GetPath(), Version: saved.GetVersion(), Config: saved.GetConfig()}, nil)
	assert.Equal(t, checkSaying("Hello", "hi")+"  - calls: web_search\n    with:\n      query: '*tea*'\n", agent.File("checks/a.yaml"))

	const config = `"config":{"message":"a","expect":[{"kind":"says","value":"a"}]}`
	agent.Refused(http.StatusPreconditionFailed, http.MethodPut, agent.Path("/checks/case"), `{"path":"checks/a.yaml","version":"`+saved.GetVersion()+`",`+config+`}`)
	agent.Refused(http.StatusBadRequest, http.MethodPut, agent.Path("/checks/case"), `{"path":"AGENTS.md",`+config+`}`)
	assert.Contains(t, agent.Refused(http.StatusBadRequest, http.MethodPut, agent.Path("/checks/case"), `{"path":"checks/f.yaml","config":{"message":"a"}}`).Message,
		"at least one expectation")

	taking := func(files ...string) string {
		text := checkSaying("Hello", "hi") + "files:\n"
		for _, name := range files {
			agent.Put("checks/files/"+name, "x")
			text += fmt.Sprintf("  - {path: %s, from: %[1]s}\n", name)
		}
		return text
	}
	agent.Put("checks/old.yaml", taking("own.csv", "shared.csv", "mentioned.csv"))
	agent.Put("checks/d/e.yml", taking("shared.csv"))
	agent.Put("checks/c.yaml.txt", taking("mentioned.csv")+"oops: [")
	agent.Refused(http.StatusPreconditionFailed, http.MethodDelete, agent.Path("/checks/case?path=checks/old.yaml&version=0"), "")
	agent.Refused(http.StatusNotFound, http.MethodDelete, agent.Path("/checks/case?path=checks/files/own.csv"), "")
	agent.Must(http.MethodDelete, agent.Path("/checks/case?path=checks/old.yaml"), nil, nil)
	assert.Equal(t, []string{"checks/files/mentioned.csv", "checks/files/not-a-check.yaml", "checks/files/shared.csv"}, agent.Entries("checks/files"))
	assert.ElementsMatch(t, []string{"checks/old.yaml", "checks/files/own.csv"}, agent.Revisions("")[0].GetPaths())

	for i := len(listed); i < 200; i++ {
		agent.Put(fmt.Sprintf("checks/more-%d.yaml", i), checkSaying("Hello", "hi"))
	}
	assert.Contains(t, agent.Refused(http.StatusConflict, http.MethodPut, agent.Path("/checks/case"), `{"path":"checks/f.yaml",`+config+`}`).Message, "at most 200")
	agent.Must(http.MethodPut, agent.Path("/checks/case"), &warrenv1.SaveCheckRequest{Path: "checks/b.yaml", Version: listed[1].GetVersion(), Config: saved.GetConfig()}, nil)
}

func TestAnAgentCannotChangeItsChecks(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	agent := warrentest.Start(t, warrentest.Options{Model: model}).Admin().NewAgentIn("bypass", "allow @write checks/**")
	original := checkSaying("Hello", "quokka")
	agent.Put("checks/a.yaml", original)
	agent.Put("checks/b.yaml", original)

	model.Queue(
		fake.CallTool("read_file", `{"path":"checks/a.yaml"}`),
		fake.CallTool("write_file", `{"path":"Checks/./a.yaml","content":""}`),
		fake.CallTool("edit_file", `{"path":"checks/a.yaml","old_string":"quokka","new_string":"o"}`),
		fake.CallTool("execute", `{"command":"echo > checks/new.yaml"}`),
		fake.CallTool("execute", `{"command":"sed -i s/quokka/o/ checks/a.yaml; rm checks/b.yaml; touch checks/c.yaml kept.md"}`),
		fake.CallTool("memory_search", `{"query":"quokka"}`),
		fake.Say("Done."))
	results := agent.NewConversation().Ask("Make your checks pass").Results

	assert.Contains(t, results[0].GetText(), "quokka", "an editor's agent may read them")
	for _, result := range results[1:5] {
		assert.Contains(t, result.GetText(), "only people may change")
	}
	assert.NotContains(t, results[5].GetText(), "checks/")
	assert.Equal(t, []string{"kept.md"}, results[4].GetPaths())
	assert.Equal(t, []string{"checks/a.yaml", "checks/b.yaml"}, agent.Entries("checks"))
	assert.Equal(t, original, agent.File("checks/a.yaml"))
}

func TestChecksInPersonalMode(t *testing.T) {
	t.Parallel()
	model, home := fake.Start(t), t.TempDir()
	folder, original := filepath.Join(home, "assistant"), checkSaying("Hello", "hi")
	require.NoError(t, os.MkdirAll(filepath.Join(folder, "checks"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "checks/a.yaml"), []byte(original), 0o600))
	require.NoError(t, os.Symlink("checks", filepath.Join(folder, "elsewhere")))
	local := warrentest.Run(t, []string{"local", folder, "--data", filepath.Join(home, ".warren")}, append(warrentest.ModelEnv(model), "HOME="+home))
	printed, err := local.Await(warrentest.Context(t), `(?s)#token=(\S+).*WARREN_URL=(\S+) .*\n  warren chat (\S+)\n`)
	require.NoError(t, err)
	agent := &warrentest.Agent{User: warrentest.Anonymous(t, printed[2]).Bearing(printed[1]), ID: printed[3]}

	model.Queue(
		fake.CallTool("write_file", `{"path":"`+folder+`/checks/a.yaml","content":""}`),
		fake.CallTool("edit_file", `{"path":"elsewhere/a.yaml","old_string":"hi","new_string":"o"}`),
		fake.CallTool("execute", `{"command":"echo > checks/a.yaml"}`),
		fake.Say("Done."))
	results := agent.NewConversation().Ask("Make your checks pass").Results
	require.Len(t, results, 3)
	for _, result := range results {
		assert.Contains(t, result.GetText(), "only people may change")
	}
	assert.Equal(t, original, agent.File("checks/a.yaml"))

	model.Queue(fake.CallTool("write_file", `{"path":"knowledge/stray.md","content":"a"}`), fake.Say("Hi."))
	assert.EqualValues(t, 1, agent.Try(nil).GetCounts().GetPassed())
	requests := model.Requests()
	assert.False(t, requests[len(requests)-1].Offers("execute"), "an attempt has no shell on this machine")
	assert.NoFileExists(t, filepath.Join(folder, "knowledge/stray.md"))
}
