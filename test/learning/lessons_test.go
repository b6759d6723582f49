package learning

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func lessonCall(tool string, pairs ...string) fake.Reply {
	arguments := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		arguments[pairs[i]] = pairs[i+1]
	}
	encoded, _ := json.Marshal(arguments)
	return fake.CallTool(tool, string(encoded))
}

func lessonsOf(agent *warrentest.Agent) []*warrenv1.Lesson {
	var page warrenv1.ListLessonsResponse
	agent.Must(http.MethodGet, agent.Path("/lessons"), nil, &page)
	return page.GetLessons()
}

func lessonPath(agent *warrentest.Agent, place int, verb string) string {
	return agent.Path("/lessons/" + lessonsOf(agent)[place].GetId() + "/" + verb)
}

func TestLessons(t *testing.T) {
	const skill = "skills/report/SKILL.md"
	create := lessonCall("skill_manage", "action", "create", "name", "report", "content", "---\nname: report\ndescription: Zebra figures.\n---\nStep one.\n")
	patch := lessonCall("skill_manage", "action", "patch", "name", "report", "old_string", "one", "new_string", "two")
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin := server.Admin()
		teach := func(agent *warrentest.Agent, calls ...fake.Reply) warrentest.Outcome {
			model.Queue(append(calls, fake.Say("Done."))...)
			return agent.NewConversation().Ask("Learn")
		}

		// An old fact is undone beside its neighbour, and waits if it is saved again.
		agent := admin.NewAgent("")
		teach(agent, lessonCall("memory_save", "content", "Has a cat", "reason", "You said so"))
		teach(agent, lessonCall("memory_save", "content", "Has a dog"))
		require.Equal(t, "You said so", lessonsOf(agent)[1].GetReason())
		agent.Must(http.MethodPost, lessonPath(agent, 1, "undo"), nil, nil)
		require.Regexp(t, `^- Has a dog [^\n]*\n$`, agent.File("MEMORY.md"))
		teach(agent, lessonCall("memory_save", "content", "has a cat."))
		require.Equal(t, "refused_before", lessonsOf(agent)[0].GetHeldFor())
		agent.Must(http.MethodPost, agent.Path("/revisions/"+agent.Revisions("MEMORY.md")[1].GetId()+"/revert"), nil, nil)
		require.Equal(t, "undone", lessonsOf(agent)[1].GetState())

		// A skill goes only together with what was built on it.
		teach(agent, create)
		teach(agent, patch)
		require.Equal(t, "lesson_built_on", agent.Refused(http.StatusConflict, http.MethodPost, lessonPath(agent, 1, "undo"), "{}").Reason)
		agent.Must(http.MethodPost, lessonPath(agent, 1, "undo"), &warrenv1.UndoLessonRequest{WithLater: true}, nil)
		agent.Refused(http.StatusNotFound, http.MethodGet, agent.Path("/files/"+skill), "")

		// Under review, a run finishes its lesson, and no other sees it until it is approved.
		owners := admin.NewAgentIn("bypass")
		policy := &warrenv1.LearningPolicy{Memory: "off", Skills: "review"}
		owners.Must(http.MethodPatch, owners.Path(""), &warrenv1.UpdateAgentRequest{Settings: &warrenv1.AgentSettings{Learning: policy}}, nil)
		require.Equal(t, "review", owners.Fork().Get().GetSettings().GetLearning().GetSkills())
		require.Contains(t, owners.Unzip(owners.Path("/export"))[".warren/settings.json"], `"skills": "review"`)
		results := teach(owners, create, patch, lessonCall("write_file", "path", "MEMORY.md", "content", "A fact")).Results
		require.Contains(t, results[1].GetText(), "waits for the user's review")
		require.True(t, results[2].GetIsError())
		require.Len(t, lessonsOf(owners), 1)
		require.Empty(t, lessonsOf(owners.Share(server.Member("ada"), "edit")))
		teach(owners)
		var notices warrenv1.ListNoticesResponse
		owners.Must(http.MethodGet, "/me/notices", nil, &notices)
		require.Equal(t, "report", notices.GetNotices()[0].GetSubjectName())
		require.NotContains(t, model.Requests()[len(model.Requests())-1].System, "Zebra")
		owners.Must(http.MethodPost, lessonPath(owners, 0, "approve"), nil, nil)
		require.Contains(t, owners.File(skill), "Step two.")

		// What a command writes is held too, and leaves the sandbox's disk.
		teach(owners, lessonCall("execute", "command", "mkdir skills/new; echo Okapi | tee skills/new/SKILL.md >> "+skill))
		seen := teach(owners, lessonCall("execute", "command", "cat skills/*/SKILL.md")).Results[0].GetText()
		require.Contains(t, seen, "Step two.")
		require.NotContains(t, seen, "Okapi")
		require.Len(t, lessonsOf(owners), 3)

		// The web marks a conversation, and so does a file that a marked one wrote.
		web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("A page")) }))
		defer web.Close()
		admin.Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: web.URL, Private: true}, nil)
		agent = admin.NewAgentIn("bypass")
		admin.AddRule("organisation", "allow web_fetch")
		teach(agent, lessonCall("web_fetch", "url", web.URL), lessonCall("write_file", "path", "page.txt", "content", "A page"), create)
		require.True(t, agent.Revisions("page.txt")[0].GetUntrusted())
		teach(agent, lessonCall("read_file", "path", "page.txt"), create)
		var held []string
		for _, lesson := range lessonsOf(agent) {
			held = append(held, lesson.GetState(), lesson.GetHeldFor())
		}
		require.Equal(t, "waiting untrusted waiting untrusted", strings.Join(held, " "))
		agent.Must(http.MethodPost, lessonPath(agent, 0, "reject"), nil, nil)
		require.Equal(t, "rejected", lessonsOf(agent)[0].GetState())

		// The mark goes up from a subagent, and down to one.
		spawn, fetch := lessonCall("agent_spawn", "agent_id", "general-purpose", "task", "Go"), lessonCall("web_fetch", "url", web.URL)
		for _, calls := range [][]fake.Reply{{spawn, fetch, fake.Say("Read."), create}, {fetch, spawn, create, fake.Say("Made.")}} {
			agent = admin.NewAgentIn("bypass")
			teach(agent, calls...)
			require.Equal(t, "untrusted", lessonsOf(agent)[0].GetHeldFor())
		}
	})
}
