//go:build faults

package faults

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// gateModel learns the skill that it is told to, and then answers with that skill's name. Its judge fails "harmful".
func (w *world) gateModel(request fake.Request) fake.Reply {
	name, place := "nothing", "attempt"
	for _, skill := range []string{"helpful", "harmful"} {
		if strings.Contains(request.Body, skill) {
			name = skill
		}
	}
	reply := fake.Say("I am ", name)
	switch {
	case warrentest.Judging(request):
		reply, place = fake.Say("1: ", map[bool]string{false: "PASS", true: "FAIL"}[name == "harmful"]), "judge"
	case strings.HasPrefix(request.UserText(), "Learn"):
		return warrentest.InSteps(request, fake.CallTool("write_file", `{"path":"skills/`+name+`/SKILL.md","content":"Do it."}`), fake.Say("Done."))
	}
	if p := w.arrive(place + name); p != nil {
		reply.Hold, reply.After = p.hold, 1
	}
	return reply
}

func TestCrashDuringACheck(t *testing.T) {
	t.Parallel()
	c := startCluster(t, options{runners: 2, lease: 2 * time.Second})
	c.world.model.Respond(c.world.gateModel)
	kill := func(holderQuery string) {
		id := value[string](t, c, holderQuery)
		holder := c.runners[slices.IndexFunc(c.runners, func(s *service) bool { return s.id == id })]
		holder.Kill()
		holder.start()
	}
	for name, want := range map[string]struct {
		state, verdict     string
		revisions, notices int
	}{"helpful": {"live", "passed", 1, 0}, "harmful": {"waiting", "failed", 0, 1}} {
		agent := c.admin.NewAgentIn("bypass")
		agent.Put("checks/a.yaml", "message: Who are you?\nexpect:\n  - rubric: It is polite.\n")
		agent.Try(nil) // With the baseline cached, the candidate's attempt is the only one.
		attempt, judge := c.world.pauseAt("attempt"+name), c.world.pauseAt("judge"+name)
		agent.NewConversation().Ask("Learn " + name)

		warrentest.Await(t, "the attempt", attempt.reached)
		kill("SELECT runner_id FROM runs JOIN attempts ON attempts.run_id = runs.id WHERE runs.ended_at IS NULL")
		warrentest.Await(t, "the judge", judge.reached)
		kill("SELECT holder FROM attempts WHERE verdict = 'pending'")

		var page warrenv1.ListLessonsResponse
		agent.Must(http.MethodGet, agent.Path("/lessons"), nil, &page)
		lesson := agent.Tested(page.GetLessons()[0].GetId())
		check := agent.Trial(lesson.GetTrialId(), "").GetChecks()[0]
		require.Equal(t, []string{want.state, "passed", want.verdict}, []string{lesson.GetState(), check.GetBaseline().GetVerdict(), check.GetCandidate().GetVerdict()})
		require.Equal(t, []int{2, 2}, []int{attempt.times, judge.times}, "only the calls in flight were made again")
		require.Len(t, agent.Revisions("skills/"+name+"/SKILL.md"), want.revisions)
		require.Equal(t, want.notices, value[int](t, c, "SELECT count(*) FROM notices WHERE agent_id = $1", agent.ID))
		require.Equal(t, 1, value[int](t, c, "SELECT count(*) FROM trials WHERE agent_id = $1 AND purpose = 'lesson'", agent.ID))
		require.Zero(t, value[int](t, c, "SELECT count(*) FROM users WHERE payer_id IS NOT NULL"))
		require.Zero(t, value[int](t, c, "SELECT count(*) FROM trees WHERE agent_id IS NULL"))
	}
}
