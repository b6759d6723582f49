package blackbox

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// sample is a call of a tool, with a text that its result has if it ran.
type sample struct {
	fake.Reply
	shows string
}

// confirmed is the tools that no rule can allow.
var confirmed = []string{"plan_exit", "schedule_manage"}

// samples has one for each tool. Each can be made again and again.
func samples(t *testing.T, admin *warrentest.User, web *site) map[string]sample {
	all := map[string]sample{
		"read_file":  {fake.CallTool("read_file", `{"path":"a.md"}`), "apple"},
		"list_files": {fake.CallTool("list_files", `{}`), "a.md"},
		"glob_files": {fake.CallTool("glob_files", `{"pattern":"*.md"}`), "a.md"},
		"grep_files": {fake.CallTool("grep_files", `{"pattern":"app"}`), "apple"},
		"write_file": {write("b.md", "B"), "b.md"},
		"edit_file":  {fake.CallTool("edit_file", `{"path":"a.md","old_string":"apple","new_string":"apple pie"}`), "Edited"},
		"web_fetch":  {fetch(web.URL), "hello"},
		"execute":    {execute("cat a.md"), "apple"},
		"check_job":  {fake.CallTool("check_job", `{"job":"none"}`), "no background command"},

		"memory_save":             {fake.CallTool("memory_save", `{"content":"Likes tea"}`), "(Saved 1|knew that)"},
		"memory_forget":           {fake.CallTool("memory_forget", `{"content":"Likes coffee"}`), "no entry reads"},
		"load_skill_through_path": {fake.CallTool("load_skill_through_path", `{"skillId":"tea"}`), "no usable skill"},
		"skill_manage":            {fake.CallTool("skill_manage", `{"action":"note","name":"tea","content":"Boil"}`), "no skill named"},
		"todo_write":              {fake.CallTool("todo_write", `{"todos":[{"content":"Boil","status":"pending"}]}`), "Boil"},
		"plan_enter":              {fake.CallTool("plan_enter", `{}`), "plan mode"},
		"plan_write":              {fake.CallTool("plan_write", `{"content":"Boil"}`), "PLAN.md"},
		"plan_exit":               {fake.CallTool("plan_exit", `{}`), "approved"},
		"agent_generate":          {fake.CallTool("agent_generate", `{"name":"a","description":"d","prompt":"p"}`), "subagents/a.md"},
		"agent_spawn":             {fake.CallTool("agent_spawn", `{"agent_id":"nobody","task":"Go"}`), "no usable subagent"},
		"agent_send":              {fake.CallTool("agent_send", `{"agent_key":"none","message":"Go"}`), "no task"},
		"task_output":             {fake.CallTool("task_output", `{"task_id":"none"}`), "no task"},
		"task_cancel":             {fake.CallTool("task_cancel", `{"task_id":"none"}`), "no task"},
		"task_list":               {fake.CallTool("task_list", `{}`), "no tasks"},
		"memory_search":           {fake.CallTool("memory_search", `{"query":"apples"}`), "a.md#1: apple"},
		"memory_get":              {fake.CallTool("memory_get", `{"path":"a.md","startLine":1,"endLine":1}`), "apple"},

		"schedule_list":   {fake.CallTool("schedule_list", `{}`), "(no schedules|Tea)"},
		"schedule_manage": {fake.CallTool("schedule_manage", `{"action":"create","name":"Tea","prompt":"Boil","cron":"`+rarely+`"}`), `"Tea" is active`},

		"session_search":  {fake.CallTool("session_search", `{"query":"go session_search"}`), "USER: "},
		"session_list":    {fake.CallTool("session_list", `{}`), " UTC: "},
		"session_history": {fake.CallTool("session_history", `{"sessionId":"none"}`), "no conversation"},
	}
	var listed warrenv1.ListToolsResponse
	admin.Must(http.MethodGet, "/tools", nil, &listed)
	require.Len(t, listed.GetTools(), len(all), listed.GetSandbox())
	for _, tool := range listed.GetTools() {
		require.Contains(t, all, tool.GetName(), "every tool needs a sample")
	}
	return all
}

func TestEveryToolCanBeAllowedAskedAboutAndDenied(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin := server.Admin()
		web, agent := newSite(t, hello).open(admin), admin.NewAgentIn("dont_ask")
		agent.Put("a.md", "apple")
		agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Permissions: &warrenv1.AgentPermissions{Mode: "default"}}, nil)
		for name, sample := range samples(t, admin, web) {
			for _, behavior := range []string{"allow", "ask", "deny"} {
				conversation := agent.NewConversation()
				if admin.AddRule(conversation.ID, behavior+" "+name); slices.Contains(confirmed, name) && behavior == "allow" {
					behavior = "ask"
				}
				var check warrenv1.CheckCallResponse
				admin.Must(http.MethodPost, agent.Path("/permission-checks"),
					&warrenv1.CheckCallRequest{Tool: name, Arguments: sample.Calls[0].Arguments, ConversationId: conversation.ID}, &check)
				require.Equal(t, behavior, check.GetDecision().GetBehavior(), name)

				model.Queue(sample.Reply, fake.Say("Done."))
				runID := conversation.Send("Go")
				if behavior == "ask" {
					admin.Decide(conversation.Asked(runID)[0], "once")
				}

				result := conversation.Completed(runID).Results[0].GetText()
				if behavior == "deny" {
					require.Contains(t, result, "a rule of the conversation forbids", name)
				} else {
					require.Regexp(t, sample.shows, result, "%s %s", behavior, name)
				}
			}
		}
		require.Len(t, web.seen(), 2)
	})
}

// A trigger refuses the commit of each call's result, and the server is killed when it has tried.
func TestEveryToolRecoversFromACrashBeforeItsResultIsStored(t *testing.T) {
	t.Parallel()
	server, model, exec := onPostgres(t)
	admin := server.Admin()
	web, agent := newSite(t, hello).open(admin), admin.NewAgentIn("bypass")
	agent.Put("a.md", "apple")
	exec(`CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE EXCEPTION ''lost the result''; END';
		CREATE TRIGGER lose BEFORE INSERT ON events FOR EACH ROW WHEN (position('"toolResult":' IN NEW.body) > 0) EXECUTE FUNCTION lose()`)
	all, conversations, runs := samples(t, admin, web), map[string]*warrentest.Conversation{}, map[string]string{}
	model.Respond(func(request fake.Request) fake.Reply {
		if name, _, _ := strings.Cut(request.Messages[0].Text, "\n"); len(request.Messages) == 1 {
			return all[name].Reply
		}
		return fake.Say("Done.")
	})
	for name := range all {
		conversations[name] = agent.NewConversation()
	}
	for name := range all {
		runs[name] = conversations[name].Send(name)
	}
	for _, name := range confirmed {
		admin.Decide(conversations[name].Asked(runs[name])[0], "once")
	}
	for _, runID := range runs {
		_, err := server.Await(warrentest.Context(t), runID+".*lost the result")
		require.NoError(t, err)
	}

	server.Kill()
	exec("DROP TRIGGER lose ON events")
	server.Restart()

	for name, sample := range all {
		results := conversations[name].Completed(runs[name]).Results
		require.Len(t, results, 1, name)
		if slices.Contains([]string{"web_fetch", "execute", "check_job"}, name) {
			require.True(t, results[0].GetOutcomeUnknown(), "%s: %v", name, results[0])
		} else {
			require.Regexp(t, sample.shows, results[0].GetText(), name)
		}
	}
	require.Equal(t, "apple pie", agent.File("a.md"))
	require.Len(t, agent.Revisions("b.md"), 1)
	require.Len(t, web.seen(), 1)

	// Whatever the mode, only a person can have it done again.
	model.Queue(all["web_fetch"].Reply)
	again := conversations["web_fetch"]
	asked := again.Asked(again.Send("Again"))[0]
	require.Equal(t, "may_repeat", asked.GetAsked().GetReason())
	admin.Decide(asked, "once")
	again.Completed(asked.GetRunId())
	require.Len(t, web.seen(), 2)
}

func TestUserCanMakeAnAgentStricterAndNeverLooser(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, ada := server.Admin(), server.Member("ada")
		agent := admin.NewAgentIn("accept_edits", "deny @write contracts/**", "deny read_file private/**")
		hers := agent.Share(ada, "run")
		hers.Put("private/a.md", "needle")
		ada.AddRule("me", "allow *")
		try := func(mode string, reply fake.Reply) *warrenv1.ToolResult {
			conversation := hers.NewConversation()
			hers.Must(http.MethodPatch, conversation.Path(""), &warrenv1.UpdateConversationRequest{PermissionMode: &mode}, nil)
			model.Queue(reply, fake.Say("Done."))
			return conversation.Ask("Go").Results[0]
		}

		denied := try("bypass", write("./Contracts//a.md", "A")).GetDecision()
		require.Equal(t, "deny agent, ", denied.GetBehavior()+" "+denied.GetRule().GetSource()+", "+denied.GetRule().GetPattern())
		require.Equal(t, "explore", try("explore", write("a.md", "A")).GetDecision().GetReason())
		try("", together(fake.CallTool("grep_files", `{"pattern":"needle"}`), execute("grep -r needle .")))
		require.NotContains(t, fmt.Sprint(lastRequest(model).Messages[2].Results), "needle")

		// Changing a limit drops no rule, and undoing a change to the rules keeps the limit.
		agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Permissions: &warrenv1.AgentPermissions{Mode: "bypass"}}, nil)
		loosened := agent.Revisions("")[0].GetId()
		agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: &warrenv1.AgentSettings{MaxSteps: 7}}, nil)
		require.Equal(t, "bypass", agent.Get().GetPermissions().GetMode())
		agent.Must(http.MethodPost, agent.Path("/revisions/"+loosened+"/revert"), nil, nil)
		require.Equal(t, "7 2", fmt.Sprint(agent.Get().GetSettings().GetMaxSteps(), len(agent.Get().GetPermissions().GetRules())))
	})
}

func TestReadingIsARuleThatCanBeRemoved(t *testing.T) {
	t.Parallel()
	conversation, model := startConversation(t)
	admin := conversation.Agent
	var shipped warrenv1.ListRulesResponse
	admin.Must(http.MethodGet, "/policies/organisation/rules", nil, &shipped)
	admin.Must(http.MethodDelete, "/policies/organisation/rules/"+shipped.GetRules()[0].GetId(), nil, nil)

	model.Queue(fake.CallTool("list_files", "{}"))
	require.Equal(t, "list_files", conversation.Asked(conversation.Send("Look"))[0].GetTool())
}

func TestWebFetchReachesOnlyPrivateHostsThatAreListed(t *testing.T) {
	t.Parallel()
	model, inner := fake.Start(t), newSite(t, hello)
	listed := newSite(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, inner.URL, http.StatusFound) })
	admin := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--egress-allow", listed.Listener.Addr().String()}}).Admin()
	conversation := admin.NewAgentIn("bypass").NewConversation()

	model.Queue(together(fetch(inner.URL), fetch(strings.Replace(inner.URL, "127.0.0.1", "localhost", 1)), fetch(listed.URL)), fake.Say("Done."))
	for _, result := range conversation.Ask("Fetch").Results {
		require.Contains(t, result.GetText(), "private or local address")
	}
	require.Len(t, listed.seen(), 1)
	require.Empty(t, inner.seen())

	inner.open(admin)
	model.Queue(fetch(listed.URL), fake.Say("Done."))
	require.Equal(t, "hello", conversation.Ask("Again").Results[0].GetText())
}
