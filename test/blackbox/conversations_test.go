package blackbox

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func bodyOf(user *warrentest.User, path string) string {
	body, _, err := user.Raw(user.Context(), http.MethodGet, path, nil)
	user.Check(err)
	return string(body)
}

// findConversations returns each hit as its title and its text.
func findConversations(agent *warrentest.Agent, query string) (hits []string) {
	var found warrenv1.SearchConversationsResponse
	agent.Must(http.MethodGet, agent.Path("/conversations/search?q="+url.QueryEscape(query)), nil, &found)
	for _, hit := range found.GetHits() {
		hits = append(hits, hit.GetTitle()+": "+hit.GetText())
	}
	return hits
}

func findPinAndExport(t *testing.T, user *warrentest.User, model *fake.Server) {
	agent := user.NewAgent("")
	budget, trip := agent.NewConversation(), agent.NewConversation()
	model.Queue(write("plan.md", "A"), fake.Say("第三季度的预算已经批准。"), fake.Say("The budgets cover trains."), fake.Say("![map](https://example.com/a)"))
	budget.Ask("Quarterly ＢＵＤＧＥＴ")
	last := trip.Ask("Trip").Events[0].GetRunId()
	for query, want := range map[string][]string{
		"预算": {"Quarterly ＢＵＤＧＥＴ: 第三季度的预算已经批准。"}, "第三季度": {"Quarterly ＢＵＤＧＥＴ: 第三季度的预算已经批准。"}, "第四季度": nil,
		"quart": {"Quarterly ＢＵＤＧＥＴ: "}, "train budget": {"Trip: The budgets cover trains."}, "train ferry": nil, "%": nil,
		"budget": {"Quarterly ＢＵＤＧＥＴ: Quarterly ＢＵＤＧＥＴ", "Trip: The budgets cover trains."},
	} {
		require.Equal(t, want, findConversations(agent, query), query)
	}

	var pinned warrenv1.ListConversationsResponse
	agent.Must(http.MethodPatch, budget.Path(""), &warrenv1.UpdateConversationRequest{Pinned: new(true)}, nil)
	agent.Must(http.MethodPatch, budget.Path(""), &warrenv1.UpdateConversationRequest{Title: new("Money")}, nil)
	agent.Must(http.MethodGet, agent.Path("/conversations?pinned=true"), nil, &pinned)
	require.Len(t, pinned.GetConversations(), 1)
	require.Equal(t, "Money", pinned.GetConversations()[0].GetTitle())

	require.Regexp(t, "^# Money\n\n## User, .+ UTC\n\nQuarterly ＢＵＤＧＥＴ\n\n## Agent\n\n> Called `write_file`\n\n> Changed `plan.md`\n\n第三季度的预算已经批准。\n$",
		bodyOf(user, budget.Path("/export")))
	agent.Refused(http.StatusBadRequest, http.MethodGet, budget.Path("/export?format=pdf"), "")

	var activity warrenv1.Activity
	user.Must(http.MethodGet, "/me/activity", nil, &activity)
	require.Equal(t, []string{last, "Trip"}, []string{activity.GetEnded()[0].GetRunId(), activity.GetEnded()[0].GetConversationTitle()})

	trip.Ask("Draw it")
	require.Contains(t, bodyOf(user, trip.Path("/export")), "\n&#33;[map](https://example.com/a)\n", "a viewer would load an image")

	agent.Must(http.MethodDelete, trip.Path(""), nil, nil)
	require.Empty(t, findConversations(agent, "trains"))
	require.NotContains(t, bodyOf(user, "/me/activity"), "Trip")
}

func exportConcealed(t *testing.T, owner, caller *warrentest.User, model *fake.Server) {
	owners := owner.NewAgent("The recipe has saffron.")
	conversation := owners.Share(caller, "run").NewConversation()
	answer := fake.Say("It is a secret.")
	answer.Reasoning = []string{"saffron"}
	model.Queue(fake.CallTool("read_file", `{"path":"AGENTS.md"}`), answer)
	conversation.Ask("What is in it?")
	require.Contains(t, fmt.Sprint(lastRequest(model).Last()), "saffron")

	for _, format := range []string{"markdown", "jsonl"} {
		exported := bodyOf(caller, conversation.Path("/export?format="+format))
		require.Contains(t, exported, "It is a secret.")
		require.NotContains(t, exported, "saffron")
	}
	require.Len(t, findConversations(conversation.Agent, "secret"), 1)
	require.Empty(t, findConversations(conversation.Agent, "saffron"))
	require.Empty(t, findConversations(owners, "secret"))
	require.NotContains(t, bodyOf(owner, "/me/activity"), conversation.ID)
}
