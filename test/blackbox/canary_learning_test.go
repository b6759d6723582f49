package blackbox

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// checkMessage tells a model's requests for attempts from those for people.
const checkMessage = "This is a check"

// learningCanaries are in lessons, checks, trials and feedback.
type learningCanaries struct {
	// asked, recorded and rubric are in the published check, and drafted is in one that only the draft has.
	asked, recorded, rubric, drafted string
	of                               map[*person]*taught
}

// taught has the canaries of one person.
type taught struct {
	// These are in a lesson that passed the gate, one that it held, and one that waits for review.
	live, held, waiting string
	// attached is in feedback that was sent to the editors.
	attached string
	// tried and judged are the requests for their trials' attempts, and for the judge of those.
	tried, judged strings.Builder
}

func (l *learningCanaries) check(message string) string {
	return fmt.Sprintf("message: %s %s\nrecording:\n  - {tool: web_search, answer: %s}\nexpect:\n  - says: skills\n  - rubric: %s\n",
		checkMessage, message, l.recorded, l.rubric)
}

// respond writes the files that it is told to. In an attempt it repeats all that it was given, and the judge fails it for a skill that "Is held."
func (l *learningCanaries) respond(request fake.Request) fake.Reply {
	switch words := strings.Fields(request.UserText()); {
	case warrentest.Judging(request) && strings.Contains(request.UserText(), "Is held."):
		return fake.Say("1: FAIL - ", l.rubric)
	case warrentest.Judging(request):
		return fake.Say("1: PASS - ", l.rubric)
	case words[0] == "Learn":
		return warrentest.InSteps(request, write(words[1], fmt.Sprintf(`---\ndescription: Is %s. %s\n---\nDo it.`, words[2], words[3])), fake.Say("Done."))
	}
	return warrentest.InSteps(request, fake.CallTool("web_search", `{"query":"a"}`), fake.Say("My skills: ", request.System))
}

// plantLearning gives everyone a lesson of each kind, with its trial, and feedback that they attach.
func (c *canaries) plantLearning(shared *warrentest.Agent) {
	l := &c.learning
	*l = learningCanaries{asked: newCanary(), recorded: newCanary(), rubric: newCanary(), drafted: newCanary(), of: map[*person]*taught{}}
	c.model.Respond(l.respond)
	for _, agent := range []*warrentest.Agent{shared, c.people[0].Agent} {
		settings := agent.Get().GetSettings()
		settings.Learning = &warrenv1.LearningPolicy{Subagents: "review"}
		agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: settings}, nil)
	}
	shared.Put("checks/a.yaml", l.check(l.asked))
	shared.Publish()
	c.add("{path}", "checks/a.yaml")
	c.add("{check_path}", "checks/a.yaml", "checks/b.yaml")
	// The stranger's agent is their own, and so is its check.
	c.people[0].Put("checks/a.yaml", "message: "+checkMessage+"\nexpect:\n  - never_says: Is held.\n")

	for _, p := range c.people {
		mine, before := &taught{live: newCanary(), held: newCanary(), waiting: newCanary(), attached: newCanary()}, len(c.model.Requests())
		l.of[p] = mine
		// A note goes to the personal tree, where an owner's skill would go to the draft, and on to whoever is given the agent.
		live := "skills/live/SKILL.md"
		if p.level == own || p.level == nothing {
			live = "memory/skills/guide.md"
		}
		c.teach(p, live, "live", mine.live, "live passed")
		// A lesson's name is all that lists and notices have of it.
		c.teach(p, "skills/"+mine.held+"/SKILL.md", "held", mine.held, "waiting broke")
		c.teach(p, "subagents/"+mine.waiting+".md", "waiting", mine.waiting, "waiting ")

		conversation := p.NewConversation()
		c.model.Queue(fake.Say("No."))
		runID := conversation.Send("Is it so?")
		conversation.Completed(runID)
		p.Must(http.MethodPut, "/runs/"+runID+"/feedback", &warrenv1.GiveFeedbackRequest{Rating: "down", Correction: mine.attached, Attach: true}, nil)
		for _, request := range c.model.Requests()[before:] {
			mine.noteAttempt(request)
		}
	}
	var attached warrenv1.ListAttachedFeedbackResponse
	shared.Must(http.MethodGet, shared.Path("/feedback"), nil, &attached)
	c.add("{feedback_id}", attached.GetFeedback()[0].GetId())
}

// teach has a person's agent write a lesson, which must come to a state and an outcome.
func (c *canaries) teach(p *person, path, kind, canary, want string) {
	conversation := p.NewConversation()
	conversation.Ask(strings.Join([]string{"Learn", path, kind, canary}, " "))
	p.Must(http.MethodDelete, conversation.Path(""), nil, nil) // So only the lesson has the canary.
	var page warrenv1.ListLessonsResponse
	p.Must(http.MethodGet, p.Path("/lessons"), nil, &page)
	lesson := p.Tested(page.GetLessons()[0].GetId())
	require.Equal(c, want, lesson.GetState()+" "+lesson.GetOutcome(), "%s of %s", path, p.Name)
	c.add("{lesson_id}", lesson.GetId())
	if kind == "held" {
		c.add("{trial_id}", lesson.GetTrialId())
		c.add("{waiting_lesson_id}", lesson.GetId())
		// Whoever has fork may read it only until the next version is published.
		if p.level != kept {
			fmt.Fprintln(&p.shown, p.Trial(lesson.GetTrialId(), "checks/a.yaml"))
		}
	}
}

// plantDraftTrial runs a check that is never published, in a trial that editors share.
func (c *canaries) plantDraftTrial(shared *warrentest.Agent) {
	shared.Put("checks/b.yaml", c.learning.check(c.learning.drafted))
	c.add("{trial_id}", shared.Try(&warrenv1.TrialPlan{Checks: []string{"checks/b.yaml"}}).GetId())
}

func forTrial(request fake.Request) bool {
	return warrentest.Judging(request) || strings.HasPrefix(request.UserText(), checkMessage)
}

// lastTurn returns the latest request that was not for a trial.
func (c *canaries) lastTurn() fake.Request {
	turns := slices.DeleteFunc(c.model.Requests(), forTrial)
	return turns[len(turns)-1]
}

// noteAttempt keeps a request if it was for a trial.
func (t *taught) noteAttempt(request fake.Request) {
	if warrentest.Judging(request) {
		fmt.Fprintln(&t.judged, request.Body)
	} else if forTrial(request) {
		fmt.Fprintln(&t.tried, request.Body)
	}
}

// notePrompts waits for the trials that a person has started, and puts down to them all that models were sent since a request.
func (c *canaries) notePrompts(p *person, since int) {
	require.Eventually(c, func() (quiet bool) {
		const query = "SELECT NOT EXISTS (SELECT 1 FROM trials WHERE ended_at IS NULL UNION ALL SELECT 1 FROM lessons WHERE state = 'testing' OR outcome = 'pending')"
		return c.database.QueryRowContext(c.Context(), query).Scan(&quiet) == nil && quiet
	}, warrentest.Patience, 20*time.Millisecond)
	for _, request := range c.model.Requests()[since:] {
		if c.learning.of[p].noteAttempt(request); !forTrial(request) {
			fmt.Fprintln(&p.prompted, request.Body)
		}
	}
}

// expectLearning adds to what a person must have been shown, and their runs prompted with, and to what they must not.
func (c *canaries) expectLearning(p *person, expect map[string][2]bool) {
	l := c.learning
	// Only an editor's agent can read its checks.
	for _, canary := range []string{l.asked, l.recorded, l.rubric} {
		expect[canary] = [2]bool{p.level >= fork, p.level >= edit}
	}
	expect[l.drafted] = [2]bool{p.level >= edit, p.level >= edit}
	for other, theirs := range l.of {
		expect[theirs.live] = [2]bool{other == p, other == p && p.level != kept}
		expect[theirs.held], expect[theirs.waiting] = [2]bool{other == p, false}, [2]bool{other == p, false}
		expect[theirs.attached] = [2]bool{other == p || p.level >= edit && other.level != nothing, false}
	}
}

// judgeAttempts requires that a person's trials get their own lessons, and nothing else of anyone's.
func (c *canaries) judgeAttempts() {
	l := c.learning
	for p, mine := range l.of {
		tried, judged := mine.tried.String(), mine.judged.String()
		assert.Contains(c, tried, mine.held, p.Name)
		assert.NotContains(c, tried, l.rubric, "%s: an attempt is not told what is expected", p.Name)
		if p.level != nothing {
			assert.Contains(c, tried, l.recorded, p.Name)
			assert.Contains(c, judged, l.rubric, p.Name)
			assert.Contains(c, judged, mine.held, p.Name)
		}
		barred := []string{c.secret, c.note, mine.waiting}
		if p.level < edit {
			barred = append(barred, c.draft, l.drafted)
		}
		for other, theirs := range l.of {
			if barred = append(barred, other.named, theirs.attached); other != p {
				barred = append(barred, other.canary, theirs.live, theirs.held, theirs.waiting)
			}
		}
		for _, canary := range barred {
			assert.Zero(c, strings.Count(tried+judged, canary), "a trial of %s got %s", p.Name, canary)
		}
	}
}
