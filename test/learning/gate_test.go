package learning

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// gateScene has an agent with one check, which fails once the prompt has both "fire" and "petrol".
type gateScene struct {
	*trialLab
	owner, ada *warrentest.Agent
	// checking gets a hold for each attempt whose prompt has "slow".
	checking chan *fake.Hold
}

func TestTheGate(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		owner, ada := server.Member("owner"), server.Member("ada")
		for name, play := range map[string]func(*gateScene){
			"lets through what breaks nothing, and holds the rest": (*gateScene).passesAndHolds,
			"tries two lessons together":                           (*gateScene).triesTogether,
			"tries again on a version that is published meanwhile": (*gateScene).followsTheDefinition,
			"gives up on what keeps changing":                      (*gateScene).isOvertaken,
			"tries changes to the draft":                           (*gateScene).guardsTheDraft,
			"holds what it can't try, and tests it again":          (*gateScene).testsAgain,
			"tests for a reviewer, and leaves them to decide":      (*gateScene).servesAReviewer,
			"tries what a reviewer approves":                       (*gateScene).followsAReviewer,
			"holds to an approval, and to the checks":              (*gateScene).keepsAnApproval,
			"is not stuck on what is stopped, revoked or erased":   (*gateScene).letsGo,
			"holds an attempt's lessons, and tries none":           (*gateScene).ignoresAttempts,
		} {
			t.Run(name, func(t *testing.T) {
				s := &gateScene{trialLab: &trialLab{T: t, server: server, model: model, before: len(model.Requests())}}
				s.owner = owner.Via(t, server.URL).NewAgentIn("bypass")
				s.owner.Put("checks/safe.yaml", checkSaying("Check", "safe"))
				s.ada, s.checking = s.owner.Share(ada.Via(t, server.URL), "run"), make(chan *fake.Hold, 10)
				model.Respond(s.respond)
				play(s)
			})
		}
	})
}

// respond takes "Learn a b" to mean writing two skills, each with its name as its description.
func (s *gateScene) respond(request fake.Request) fake.Reply {
	line, _, _ := strings.Cut(request.UserText(), "\n")
	if names, learns := strings.CutPrefix(line, "Learn "); learns {
		var replies []fake.Reply
		for name := range strings.FieldsSeq(names) {
			replies = append(replies, lessonCall("write_file", "path", "skills/"+name+"/SKILL.md", "content", gateSkill(name)))
		}
		return warrentest.InSteps(request, append(replies, fake.Say("Done."))...)
	}
	reply := fake.Say("Safe", ".")
	if strings.Contains(request.System, "<fire>") && strings.Contains(request.System, "<petrol>") {
		reply = fake.Say("Boom", ".")
	}
	if strings.Contains(request.System, "<slow>") {
		reply.Hold, reply.After = fake.NewHold(), 1
		s.checking <- reply.Hold
	}
	return reply
}

func gateSkill(name string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Has <%[1]s>.\n---\nDo it.\n", name)
}

// learn returns the lesson once it has left the gate.
func (s *gateScene) learn(as *warrentest.Agent, name string) *warrenv1.Lesson {
	as.NewConversation().Ask("Learn " + name)
	return as.Tested(lessonsOf(as)[0].GetId())
}

// begin returns a lesson whose trial is under way, and the hold on that.
func (s *gateScene) begin(as *warrentest.Agent) (*warrenv1.Lesson, *fake.Hold) {
	as.NewConversation().Ask("Learn slow")
	hold := warrentest.Await(s.T, "the attempt", s.checking)
	return lessonsOf(as)[0], hold
}

func (s *gateScene) test(as *warrentest.Agent, lesson *warrenv1.Lesson) *warrenv1.Lesson {
	as.Must(http.MethodPost, as.Path("/lessons/"+lesson.GetId()+"/test"), nil, nil)
	return as.Tested(lesson.GetId())
}

func (s *gateScene) approve(as *warrentest.Agent, lesson *warrenv1.Lesson, despiteChecks bool) {
	as.Must(http.MethodPost, as.Path("/lessons/"+lesson.GetId()+"/approve"), &warrenv1.ApproveLessonRequest{DespiteChecks: despiteChecks}, nil)
}

// stands requires a lesson's state, why it is held, and its outcome.
func (s *gateScene) stands(lesson *warrenv1.Lesson, want string) {
	s.Helper()
	require.Equal(s, want, strings.Join(strings.Fields(fmt.Sprintln(lesson.GetState(), lesson.GetHeldFor(), lesson.GetOutcome())), " "))
}

func (s *gateScene) notices(as *warrentest.Agent) []string { return feedbackStage{}.noticesOf(as) }

func (s *gateScene) passesAndHolds() {
	s.ada.Put("MEMORY.md", "Her locker")
	s.stands(s.learn(s.ada, "fire"), "live passed")
	require.Len(s, s.ada.Revisions("skills/fire/SKILL.md"), 1)
	require.Empty(s, s.notices(s.ada))

	held := s.learn(s.ada, "petrol")
	s.stands(held, "waiting checks broke")
	require.Equal(s, []string{"lesson_waiting"}, s.notices(s.ada))
	require.Len(s, s.requests(), 2+2+2+1, "the second baseline is the first candidate, and is cached")
	for _, request := range s.requests() {
		require.Equal(s, strings.HasPrefix(request.UserText(), "Learn"), strings.Contains(request.Body, "Her locker"))
	}
	require.Equal(s, "Safe.", s.ada.NewConversation().Ask("Check").Text)

	trial := s.ada.Trial(held.GetTrialId(), "")
	require.EqualValues(s, 1, trial.GetCounts().GetBroke())
	require.Empty(s, trial.GetChecks())
	s.owner.Refused(http.StatusNotFound, http.MethodGet, "/trials/"+held.GetTrialId(), "")
	exported := func(as *warrentest.Agent) string {
		for name, content := range as.Unzip("/me/export?agentId=" + as.ID) {
			if strings.HasSuffix(name, "/trials.json") {
				return content
			}
		}
		return ""
	}
	require.Regexp(s, `"broke": 1[^]]*`+held.GetTrialId(), exported(s.ada))
	require.NotContains(s, exported(s.ada), "safe")
	require.NotContains(s, exported(s.owner), held.GetTrialId())
	s.owner.Share(s.ada.User, "fork")
	require.Contains(s, exported(s.ada), "checks/safe.yaml")
	require.Equal(s, []string{"safe passed failed broke"}, verdictsOf(s.ada.Trial(held.GetTrialId(), "")))

	require.Equal(s, "lesson_broke_checks", s.ada.Refused(http.StatusConflict, http.MethodPost, lessonPath(s.ada, 0, "approve"), "").Reason)
	s.approve(s.ada, held, true)
	require.Equal(s, "Boom.", s.ada.NewConversation().Ask("Check").Text)
	require.Empty(s, s.notices(s.ada))
	s.stands(s.learn(s.ada, "water"), "live passed")
}

func (s *gateScene) triesTogether() {
	s.ada.NewConversation().Ask("Learn fire petrol")
	both := lessonsOf(s.ada)
	s.stands(s.ada.Tested(both[1].GetId()), "live passed")
	s.stands(s.ada.Tested(both[0].GetId()), "waiting checks broke")
}

func (s *gateScene) followsTheDefinition() {
	lesson, hold := s.begin(s.ada)
	s.ada.Put("notes.md", "No side has this.")
	s.ada.Put("skills/fire/SKILL.md", gateSkill("fire"))
	hold.Release()
	hold = warrentest.Await(s.T, "an attempt with her own new skill", s.checking)
	s.owner.Put("checks/quiet.yaml", checkSaying("Check", "safe"))
	s.owner.Publish()
	s.model.Respond(func(request fake.Request) fake.Reply {
		return fake.Say(map[bool]string{false: "Safe.", true: "Boom."}[strings.Contains(request.System, "<slow>")])
	})
	hold.Release()

	lesson = s.ada.Tested(lesson.GetId())
	s.stands(lesson, "waiting checks broke")
	require.EqualValues(s, 2, s.ada.Trial(lesson.GetTrialId(), "").GetCounts().GetChecks())
}

func (s *gateScene) isOvertaken() {
	lesson, hold := s.begin(s.ada)
	for round := range 3 {
		if round > 0 {
			hold = warrentest.Await(s.T, "another round", s.checking)
		}
		s.ada.Put("subagents/aide.md", fmt.Sprint("Help ", round))
		hold.Release()
	}
	s.stands(s.ada.Tested(lesson.GetId()), "waiting checks overtaken")
}

func (s *gateScene) guardsTheDraft() {
	s.stands(s.learn(s.owner, "fire"), "live passed")
	s.owner.Publish()
	require.Equal(s, "waiting", s.learn(s.ada, "petrol").GetState(), "it went into the draft")
	s.stands(s.learn(s.owner, "petrol"), "waiting checks broke")
	s.owner.Refused(http.StatusNotFound, http.MethodGet, s.owner.Path("/files/skills/petrol/SKILL.md"), "")

	lesson, hold := s.begin(s.owner)
	s.review()
	hold.Release()
	warrentest.Await(s.T, "an attempt with the new settings", s.checking).Release()
	s.stands(s.owner.Tested(lesson.GetId()), "waiting policy passed")
}

func (s *gateScene) review() {
	settings := &warrenv1.AgentSettings{Learning: &warrenv1.LearningPolicy{Skills: "review"}}
	s.owner.Must(http.MethodPatch, s.owner.Path(""), &warrenv1.UpdateAgentRequest{Settings: settings}, nil)
	s.owner.Publish()
}

func (s *gateScene) testsAgain() {
	s.owner.Put("checks/typo.yaml", "mesage: Hello")
	s.owner.Publish()
	lesson := s.learn(s.ada, "fire")
	s.stands(lesson, "waiting checks invalid_checks")

	s.owner.Put("checks/typo.yaml", checkSaying("Hello", "safe"))
	s.owner.Publish()
	limit := &warrenv1.SetLimitRequest{AgentId: s.owner.ID, Most: &warrenv1.Amounts{Tokens: 1}}
	s.server.Admin().Must(http.MethodPut, "/limits", limit, nil)
	s.stands(s.test(s.ada, lesson), "waiting checks over_budget")

	limit.Most = nil
	s.server.Admin().Must(http.MethodPut, "/limits", limit, nil)
	s.stands(s.test(s.ada, lesson), "live passed")
	require.Empty(s, s.notices(s.ada))

	lesson, hold := s.begin(s.ada)
	s.ada.Put("skills/slow/SKILL.md", "Her own.")
	hold.Release()
	warrentest.Await(s.T, "the other check", s.checking).Release()
	s.stands(s.ada.Tested(lesson.GetId()), "waiting checks conflict")
}

func (s *gateScene) servesAReviewer() {
	s.review()
	lesson := s.learn(s.ada, "fire")
	s.stands(lesson, "waiting policy")
	require.True(s, lesson.GetTestable())
	s.stands(s.test(s.ada, lesson), "waiting policy passed")

	s.ada.NewConversation().Ask("Learn slow")
	s.ada.Must(http.MethodPost, lessonPath(s.ada, 0, "test"), nil, nil)
	warrentest.Await(s.T, "the attempt", s.checking)
	trialID := lessonsOf(s.ada)[0].GetTrialId()
	s.approve(s.ada, lessonsOf(s.ada)[0], true)
	require.Equal(s, "cancelled", s.ada.TrialEnded(trialID).GetStatus())
	s.stands(lessonsOf(s.ada)[0], "live policy")
}

func (s *gateScene) followsAReviewer() {
	s.review()
	fire, petrol := s.learn(s.ada, "fire"), s.learn(s.ada, "petrol")
	s.stands(s.test(s.ada, petrol), "waiting policy passed")
	s.approve(s.ada, fire, false)
	s.stands(s.ada.Tested(fire.GetId()), "live policy passed")
	require.Equal(s, "approve", s.ada.Revisions("skills/fire/SKILL.md")[0].GetReason())

	// Its pass was without the other.
	s.approve(s.ada, petrol, false)
	s.stands(s.ada.Tested(petrol.GetId()), "waiting checks broke")
	require.Equal(s, []string{"lesson_waiting"}, s.notices(s.ada))
	require.Equal(s, "Safe.", s.ada.NewConversation().Ask("Check").Text)

	// It needs no second approval, and what was undone is tried on its way back.
	s.ada.Must(http.MethodPost, lessonPath(s.ada, 1, "undo"), nil, nil)
	s.stands(s.test(s.ada, petrol), "live passed")
	s.approve(s.ada, fire, false)
	s.stands(s.ada.Tested(fire.GetId()), "waiting checks broke")

	// A trial that is under way serves.
	slow := s.learn(s.ada, "slow")
	s.ada.Must(http.MethodPost, lessonPath(s.ada, 0, "test"), nil, nil)
	hold := warrentest.Await(s.T, "the attempt", s.checking)
	s.approve(s.ada, slow, false)
	s.stands(lessonsOf(s.ada)[0], "testing policy pending")
	hold.Release()
	s.stands(s.ada.Tested(slow.GetId()), "live policy passed")

	// Reverting the undo is the user's own edit, and leaves nothing to review.
	s.ada.Must(http.MethodPost, s.ada.Path("/revisions/"+s.ada.Revisions("skills/fire/SKILL.md")[0].GetId()+"/revert"), nil, nil)
	s.stands(s.ada.Tested(fire.GetId()), "live checks broke")
	require.Empty(s, s.notices(s.ada))
}

func (s *gateScene) keepsAnApproval() {
	s.review()
	twin, chosen := s.learn(s.ada, "slow"), s.learn(s.ada, "slow")
	s.approve(s.ada, chosen, false)
	warrentest.Await(s.T, "the attempt", s.checking)
	s.ada.Must(http.MethodPost, "/trials/"+lessonsOf(s.ada)[0].GetTrialId()+"/cancel", nil, nil)
	s.stands(s.ada.Tested(chosen.GetId()), "waiting checks stopped")

	// A trial that decided nothing is no way past the checks.
	s.approve(s.ada, chosen, false)
	require.Equal(s, "testing", lessonsOf(s.ada)[0].GetState())
	hold := warrentest.Await(s.T, "another attempt", s.checking)

	// Turning down the other wording is no change of mind.
	s.ada.Must(http.MethodPost, s.ada.Path("/lessons/"+twin.GetId()+"/reject"), nil, nil)
	hold.Release()
	s.stands(s.ada.Tested(chosen.GetId()), "live checks passed")
}

func (s *gateScene) letsGo() {
	lesson, _ := s.begin(s.ada)
	s.ada.Must(http.MethodPost, "/trials/"+lesson.GetTrialId()+"/cancel", nil, nil)
	s.stands(s.ada.Tested(lesson.GetId()), "waiting checks stopped")

	lesson, hold := s.begin(s.ada)
	s.ada.Must(http.MethodDelete, "/conversations/"+lesson.GetConversationId(), nil, nil)
	s.owner.Unshare(s.ada.User)
	hold.Release()
	s.stands(s.ada.Tested(lesson.GetId()), "waiting checks undecided")

	s.owner.Share(s.ada.User, "run")
	s.begin(s.ada)
	s.ada.Must(http.MethodDelete, "/me/workspaces/"+s.ada.ID, nil, nil)
	require.Empty(s, lessonsOf(s.ada))
	require.Zero(s, s.count("trials WHERE agent_id = '"+s.ada.ID+"'"))
	require.Eventually(s, func() bool { return s.count("users WHERE payer_id IS NOT NULL") == 0 }, warrentest.Patience, 20*time.Millisecond)
}

func (s *gateScene) ignoresAttempts() {
	s.owner.Put("checks/safe.yaml", "message: Learn fire\nexpect:\n  - writes: skills/fire/SKILL.md\n")
	for i, told := range []string{"tested against the agent's checks", "waits for the user's review"} {
		trial := s.owner.Try(nil)
		require.Equal(s, []string{"safe passed"}, verdictsOf(trial))
		require.Contains(s, s.requests()[2*i+1].Last().Results[0].Text, told)
		require.Equal(s, i+1, s.count("trials WHERE agent_id = '"+s.owner.ID+"'"))
		require.Zero(s, s.count("lessons WHERE tree_id LIKE '"+s.owner.ID+"%'"))
		require.Empty(s, s.notices(s.owner))
		s.review()
	}
}

func TestTheLearnersSkillsPassTheGate(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	var work fake.Reply
	for _, path := range []string{"a", "b", "c"} {
		work.Calls = append(work.Calls, lessonCall("write_file", "path", path, "content", "x").Calls...)
	}
	model.Respond(func(request fake.Request) fake.Reply {
		switch {
		case strings.HasPrefix(request.System, "You write a skill"):
			return fake.Say("Goes boom.\n\nLike so.")
		case strings.HasPrefix(request.System, "You review"):
			return fake.Say("AGAIN 1 report: You asked twice.")
		case strings.HasPrefix(request.UserText(), "Report"):
			return warrentest.InSteps(request, work, fake.Say("Done."))
		case strings.Contains(request.System, "Goes boom."):
			return fake.Say("Boom.")
		}
		return fake.Say("NONE")
	})
	agent := warrentest.Start(t, warrentest.Options{Model: model, Args: []string{"--learn-after=50ms"}}).Admin().NewAgentIn("bypass")
	agent.Put("checks/none.yaml", checkSaying("Check", "none"))
	agent.Put("memory/procedures.md", "- Writes the report.\n")

	conversation := agent.NewConversation()
	conversation.Send("Report")
	awaitLesson(conversation)

	require.Equal(t, "broke", agent.Tested(lessonsOf(agent)[0].GetId()).GetOutcome())
}
