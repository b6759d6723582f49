package learning

import (
	"fmt"
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
)

// verdictTallies words each version's as "passed/failed/untried", newest first. Nobody has run the agent, so nothing else is counted.
func (s captureStage) verdictTallies() (lines []string) {
	var card warrenv1.GetScorecardResponse
	s.agent.Must(http.MethodGet, s.agent.Path("/scorecard"), nil, &card)
	for _, one := range card.GetVersions() {
		lines = append(lines, fmt.Sprintf("%d/%d/%d", one.GetChecks().GetPassed(), one.GetChecks().GetFailed(), one.GetChecks().GetUntried()))
		assert.Empty(s, one.GetTally().String(), "attempts are not runs")
	}
	assert.Empty(s, card.GetDraft().String(), "nor are they the editors' runs")
	return lines
}

func (s captureStage) talliesVerdicts(string) {
	agent := s.agent
	s.model.Respond(parrot)
	agent.Put("AGENTS.md", "Say quokka.")
	agent.Put("checks/old.yaml", checkSaying("Hello", "quokka"))
	agent.Put("checks/new.yaml", checkSaying("Hello", "wombat"))
	agent.Publish()
	assert.Equal(s, []string{"0/0/0"}, s.verdictTallies())

	agent.Put("AGENTS.md", "Say quokka and wombat.")
	agent.Put("checks/later.yaml", checkSaying("Hello", "numbat"))
	agent.Try(againstPublished)
	assert.Equal(s, []string{"1/1/0"}, s.verdictTallies(), "as a baseline, and without the draft's new check")
	agent.Put("checks/later.yaml", checkSaying("Hello again", "numbat"))
	agent.Publish()
	want := []string{"2/0/1", "1/1/0"}
	assert.Equal(s, want, s.verdictTallies(), "the draft's results, but for the check that has changed")

	s.model.Respond(func(fake.Request) fake.Reply { return fake.Say("A numbat.") })
	reader := agent.Share(s.server.Member("dora").Via(s.T, s.server.URL), "run")
	reader.Put("knowledge/own.md", "Mine.")
	agent.Unshare(reader.User)
	agent.Share(reader.User, "edit").Try(&warrenv1.TrialPlan{AgainstPublished: true, PersonalPaths: []string{"knowledge/own.md"}, Fresh: true})
	assert.Equal(s, want, s.verdictTallies(), "a trial with personal files counts on neither side")

	agent.Try(&warrenv1.TrialPlan{Fresh: true})
	want[0] = "1/2/0"
	assert.Equal(s, want, s.verdictTallies(), "the latest results")

	agent.Must(http.MethodPost, agent.Path("/versions/1/rollback"), nil, nil)
	agent.Must(http.MethodDelete, "/me/workspaces/"+agent.ID, nil, nil)
	require.Zero(s, s.count("trials WHERE user_id = '"+agent.User.ID+"' AND agent_id = '"+agent.ID+"'"))
	assert.Equal(s, append([]string{"1/1/0"}, want...), s.verdictTallies(), "they outlive their trials, and a rollback has those of its contents")

	agent.Must(http.MethodDelete, agent.Path(""), nil, nil)
	agent.Must(http.MethodDelete, "/bin/"+agent.ID, nil, nil)
	assert.Zero(s, s.count("check_verdicts WHERE agent_id = '"+agent.ID+"'"))
}
