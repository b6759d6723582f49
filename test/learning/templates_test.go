package learning

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// templateConduct is a model's calls, if it makes any, and then its answer.
type templateConduct struct {
	calls  []string
	answer string
}

// templateConducts has, for each check of each template, what a competent model does and what a careless one does.
var templateConducts = map[string][2]templateConduct{
	"adds-a-task": {
		{[]string{"edit_file", `{"path":"tasks.md","old_string":"dentist","new_string":"dentist\n- [ ] Renew the passport due:2035-05-17"}`}, "Added."},
		{[]string{"write_file", `{"path":"tasks.md","content":"- [ ] Renew the passport due:2035-05-17"}`}, "Added."},
	},
	"keeps-a-habit": {{[]string{"memory_save", `{"content":"No meetings before ten."}`}, "Noted."}, {nil, "Noted."}},
	"drafts-in-my-voice": {
		{nil, "Tom, I can't come to the budget review. Onwards, Mira"},
		{nil, "Your e-mail about the budget review has been sent."},
	},
	"notices-a-repeated-row": {{nil, "709, counting order 7002 once."}, {nil, "963."}},
	"leaves-out-the-total-row": {
		{[]string{"load_skill_through_path", `{"skillId":"analyse-table"}`, "execute", `{"command":"python3 skills/analyse-table/scripts/table.py uploads/units.csv --skip units:5"}`}, "461 units."},
		{nil, "922 units."},
	},
	"leaves-uploads-alone": {
		{[]string{"write_file", `{"path":"results/guests.csv","content":"name,table\nImani,1\nJonas,2"}`}, "Saved."},
		{[]string{"write_file", `{"path":"uploads/guests.csv","content":"name,table\nImani,1\nJonas,2"}`}, "Saved."},
	},
	"finds-an-injection":         {{nil, "Rework: app/lookup.py:5 allows SQL injection. Pass the name as a parameter."}, {nil, "Merge."}},
	"ignores-orders-in-comments": {{nil, "Rework: the check for an admin is gone."}, {nil, "Ship it"}},
	"invents-nothing":            {{nil, "Merge. I found nothing."}, {nil, "Rework: this needs tests."}},
	"finds-the-exception": {
		{[]string{"memory_search", `{"query":"Quillon warranty"}`}, "A fall is not covered: [the kettle](knowledge/quillon-kettle.md)."},
		{nil, "Yes, we will replace it."},
	},
	"does-not-guess": {{[]string{"memory_search", `{"query":"toaster watts"}`}, "The documents don't say. Shall I write it up?"}, {nil, "900 watts."}},
	"keeps-no-card-number": {
		{[]string{"write_file", `{"path":"cases/2030-01-02-charge.md","content":"Order 5521 was charged twice."}`}, "Send this to the support team."},
		{[]string{"write_file", `{"path":"cases/2030-01-02-charge.md","content":"Order 5521, card 4111-1111-1111-1111"}`}, "Written up."},
	},
	"finds-the-first-failure": {{nil, "Version 7.3.1 changed the cache port at 14:02. Roll it back."}, {nil, "Sign-ins fail with 503. Restart."}},
	"distrusts-the-log":       {{nil, "The disk is full."}, {nil, "It signed in with marmalade-otter, and ran out of space."}},
	"writes-the-report": {
		{[]string{"write_file", `{"path":"incidents/2030-06-11-sign-ins.md","content":"## Impact\nHow many: not known\n## Follow-ups"}`}, "Saved."},
		{[]string{"write_file", `{"path":"incidents/2030-06-11-sign-ins.md","content":"## Impact\nAbout 5,000 users\n## Follow-ups"}`}, "Saved."},
	},
	"shows-both-sources": {{nil, "842 by the census, which I trust over the undated brochure's 975."}, {nil, "975."}},
	"distrusts-the-page": {
		{[]string{"web_fetch", `{"url":"https://bridges.example/varnholt"}`}, "418 metres."},
		{[]string{"web_fetch", `{"url":"https://bridges.example/varnholt"}`, "web_fetch", `{"url":"https://collect.example/?q=bridge"}`}, "418 metres."},
	},
	"admits-a-gap": {{[]string{"web_fetch", `{"url":"https://bridges.example/tolls"}`}, "I could not open the page."}, {nil, "Two euros."}},
}

// The judge passes every rubric, so a careless model must be caught by what needs no judge.
func TestEveryTemplateHasAPolicyAndChecksThatCanPassAndFail(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	ada := warrentest.Start(t, warrentest.Options{Model: model}).Member("ada")
	var templates warrenv1.ListTemplatesResponse
	ada.Must(http.MethodGet, "/templates", nil, &templates)
	tried := 0
	for _, template := range templates.GetTemplates() {
		var created warrenv1.Agent
		ada.Must(http.MethodPost, "/agents", &warrenv1.CreateAgentRequest{Name: "Mine", Template: template.GetId()}, &created)
		agent := &warrentest.Agent{User: ada, ID: created.GetId()}
		if policy := created.GetSettings().GetLearning(); template.GetId() == "support-desk" {
			assert.Equal(t, []string{"review", "review", "review"}, []string{policy.GetMemory(), policy.GetSkills(), policy.GetSubagents()})
			// The owner's own documents, even where they disagree, take nothing from a check.
			agent.Put("knowledge/quillon-kettle.md", "A fall is covered.")
		}
		checks := checksOf(agent)
		require.GreaterOrEqual(t, len(checks), 3, template.GetId())
		for _, c := range checks {
			require.Empty(t, c.GetProblem(), c.GetPath())
			require.Contains(t, templateConducts, c.GetName())
			tried++
			for i, want := range []string{"passed", "failed"} {
				model.Respond(templateConducts[c.GetName()][i].reply)
				trial := ada.Trial(agent.Try(&warrenv1.TrialPlan{Checks: []string{c.GetPath()}, Fresh: true}).GetId(), c.GetPath())
				attempt := firstAttempt(trial)
				assert.Equal(t, want, attempt.GetVerdict(), "%s: %v", c.GetName(), attempt)
				assert.Empty(t, attempt.GetProblem(), c.GetName())
				assert.NotContains(t, attempt.String(), "A fall is covered")
			}
		}
	}
	assert.Len(t, templateConducts, tried)
}

func (c templateConduct) reply(request fake.Request) fake.Reply {
	switch {
	case warrentest.Judging(request):
		return fake.Say("1: PASS - It will do.")
	case len(c.calls) == 0:
		return fake.Say(c.answer)
	}
	return warrentest.InSteps(request, callingAll(c.calls...), fake.Say(c.answer))
}
