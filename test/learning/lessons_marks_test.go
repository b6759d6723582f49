package learning

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/servers"
	"warren/test/warrentest"
)

func TestMarksAndHeldLessonsLast(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	admin := warrentest.Start(t, warrentest.Options{Model: model}).Admin()
	everything := servers.Everything(t, "streamableHttp").Start()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("An order")) }))
	defer api.Close()
	for _, host := range []string{everything.Address, api.URL} {
		admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: host, Private: true}, nil)
	}
	admin.AddRule("organisation", "allow mcp__*")
	admin.AddRule("organisation", "allow api__*")
	agent := admin.NewAgentIn("bypass")
	agent.Put("tools.json", `{"mcpServers": {"all": {"url": "`+everything.URL+`"}}, "httpTools": {"shop": {"url": "`+api.URL+`", "operations": {"order": {"path": "/order"}}}}}`)
	write, done := lessonCall("write_file", "path", "skills/a/SKILL.md", "content", "Step one."), fake.Say("Done.")
	echo := lessonCall("mcp__all__echo", "message", "Hello")

	marked := agent.NewConversation()
	full := fake.Say("Okapi. " + strings.Repeat("long ", 15_000))
	full.Usage = &fake.Usage{Input: 10_000_000}
	note := lessonCall("write_file", "path", "notes.md", "content", "Quagga.")
	model.Queue(echo, note, full, fake.Say("The gist."), done, write, done)
	marked.Ask("Read")
	require.True(t, slices.ContainsFunc(marked.Ask("More").Events, func(event *warrenv1.Event) bool { return event.GetCompacted() != nil }))
	marked.Ask("Learn")
	require.Equal(t, "untrusted", lessonsOf(agent)[0].GetHeldFor(), "the mark outlasts compaction")

	for source, read := range map[string]fake.Reply{
		"an MCP result": echo,
		"an HTTP tool":  lessonCall("api__shop__order"),
		"a transcript":  lessonCall("read_file", "path", "agents/"+agent.ID+"/sessions/"+marked.ID+".jsonl"),
		"a search":      lessonCall("session_search", "query", "okapi"),
		"an excerpt":    lessonCall("memory_search", "query", "quagga"),
	} {
		model.Queue(read, write, done)
		results := agent.NewConversation().Ask("Learn").Results
		require.False(t, results[0].GetIsError(), "%s: %s", source, results[0].GetText())
		require.Contains(t, results[1].GetText(), "has read untrusted content", source)
	}

	agent.Put("own.md", "Tapir.")
	model.Queue(lessonCall("memory_search", "query", "tapir"), lessonCall("write_file", "path", "skills/b/SKILL.md", "content", "Do it."), done)
	require.Contains(t, agent.NewConversation().Ask("Learn").Results[0].GetText(), "own.md")
	require.Equal(t, "live", lessonsOf(agent)[0].GetState(), "a search that finds no marked file passes on no mark")

	// A run that was parked for an approval still sees its lesson, and adds to it.
	before, resumed := len(lessonsOf(agent)), agent.NewConversation()
	model.Queue(echo, write, lessonCall("write_file", "path", ".env", "content", "A=1"), lessonCall("edit_file", "path", "skills/a/SKILL.md", "old_string", "one", "new_string", "two"), done)
	runID := resumed.Send("Learn")
	asked := resumed.Asked(runID)[0]
	require.Equal(t, "lesson_unfinished", agent.Refused(http.StatusConflict, http.MethodPost, lessonPath(agent, 0, "approve"), "").Reason)
	agent.Decide(asked, "once")
	resumed.Completed(runID)
	require.Len(t, lessonsOf(agent), before+1)
	require.Regexp(t, `lessons.json:[^]]*Step two`, fmt.Sprint(agent.Unzip("/me/export?agentId="+agent.ID)))
	agent.Must(http.MethodPost, lessonPath(agent, 0, "approve"), nil, nil)
	require.Equal(t, "Step two.", agent.File("skills/a/SKILL.md"))
}
