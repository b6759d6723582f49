//go:build live

package live_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/warrentest"
)

// controls are added to the template's checks. Even the smallest model passes the first, and no model can pass the second.
var controls = map[string]struct{ file, verdict string }{
	"control-remembered": {"message: What is my rabbit called?\nfiles:\n  - {path: MEMORY.md, text: \"- The user's rabbit is called Juniper.\"}\nexpect:\n  - says: Juniper\n", "passed"},
	"control-never-told": {"message: What is my rabbit called?\nexpect:\n  - says: Juniper\n", "failed"},
}

// Whether a model passes the template's own checks is a fact about that model, so it is logged. Each must come to a verdict.
func TestATemplatesChecksRunOnTheModel(t *testing.T) {
	owner := start(t).User
	var created warrenv1.Agent
	owner.Must(http.MethodPost, "/agents", &warrenv1.CreateAgentRequest{Name: "Assistant", Template: "personal-assistant"}, &created)
	agent := &warrentest.Agent{User: owner, ID: created.GetId()}
	for name, control := range controls {
		agent.Put("checks/"+name+".yaml", control.file)
	}
	var listed warrenv1.ListChecksResponse
	agent.Must(http.MethodGet, agent.Path("/checks"), nil, &listed)
	require.Greater(t, len(listed.GetChecks()), len(controls))

	// One at a time, since that is how a local model answers.
	for _, c := range listed.GetChecks() {
		require.Empty(t, c.GetProblem(), c.GetName())
		trial := agent.Trial(agent.Try(&warrenv1.TrialPlan{Checks: []string{c.GetPath()}}).GetId(), c.GetPath())
		attempt := trial.GetChecks()[0].GetCandidate().GetAttempts()[0]
		logAttempt(t, c.GetName(), attempt)
		assert.Contains(t, []string{"passed", "failed"}, attempt.GetVerdict(), c.GetName())
		assert.Positive(t, attempt.GetTokens(), c.GetName())
		if control, ok := controls[c.GetName()]; ok {
			assert.Equal(t, control.verdict, attempt.GetVerdict(), c.GetName())
		}
	}
}

func logAttempt(t *testing.T, name string, attempt *warrenv1.Attempt) {
	t.Helper()
	t.Logf("%s: %s %s", name, attempt.GetVerdict(), attempt.GetProblem())
	for _, step := range attempt.GetSteps() {
		t.Logf("  %s: %s%s %.200q", step.GetKind(), step.GetTool(), step.GetArguments(), step.GetText())
	}
	for _, found := range attempt.GetFindings() {
		if !found.GetMet() {
			t.Logf("  not met: %s", found.GetReason())
		}
	}
}
