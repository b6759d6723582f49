package learning

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// captureStage has a shop's API, which counts its requests.
type captureStage struct {
	*trialLab
	agent   *warrentest.Agent
	reached *atomic.Int32
}

var capturedKey = "ghp_" + strings.Repeat("a1", 18)

func TestCapturesAndVerdicts(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		var reached atomic.Int32
		shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch count := reached.Add(1); r.URL.Path {
			case "/order":
				fmt.Fprintf(w, "Order %s is in Lyon. Track it with %s", r.URL.RawQuery, capturedKey)
			case "/clock":
				fmt.Fprint(w, strings.Repeat("Tick. ", int(count)), "Tick.")
			case "/long":
				fmt.Fprint(w, strings.Repeat(r.URL.RawQuery+" is a long story.\n", 1000))
			case "/huge":
				fmt.Fprint(w, strings.Repeat("A very long story.\n", 5000))
			default:
				http.NotFound(w, r)
			}
		}))
		defer shop.Close()
		server.Admin().Must(http.MethodPost, "/egress-hosts", &warrenv1.SaveHostRequest{Host: shop.URL, Private: true}, nil)
		ada := server.Member("ada")
		for name, scene := range map[string]func(captureStage, string){
			"a conversation replays, and reaches no server":             captureStage.replaysAConversation,
			"a retry, a background task and a long answer are one turn": captureStage.followsATurn,
			"a run and the edit that replaced it each have their own":   captureStage.tellsVersionsApart,
			"a correction is the rubric, and nothing bad is expected":   captureStage.expectsTheCorrection,
			"what has no room is named, and the rest can be saved":      captureStage.namesWhatIsLeftOut,
			"an answer that came again is recorded without its warning": captureStage.recordsARepeat,
			"a version has the latest results of its own checks":        captureStage.talliesVerdicts,
			"only an editor's agent can read what the checks have kept": captureStage.hidesChecksFromUsers,
		} {
			t.Run(name, func(t *testing.T) {
				lab := &trialLab{T: t, server: server, model: model, before: len(model.Requests())}
				scene(captureStage{trialLab: lab, agent: ada.Via(t, server.URL).NewAgentIn("bypass"), reached: &reached}, shop.URL)
			})
		}
	})
}

func (s captureStage) capture(path string) *warrenv1.CapturedCheck {
	var captured warrenv1.CapturedCheck
	s.agent.Must(http.MethodGet, path+"/check", nil, &captured)
	return &captured
}

// captureAttached captures the latest feedback that the editors were sent.
func (s captureStage) captureAttached() *warrenv1.CapturedCheck {
	var attached warrenv1.ListAttachedFeedbackResponse
	s.agent.Must(http.MethodGet, s.agent.Path("/feedback"), nil, &attached)
	return s.capture(s.agent.Path("/feedback/" + attached.GetFeedback()[0].GetId()))
}

func (s captureStage) save(captured *warrenv1.CapturedCheck) {
	var saved warrenv1.Check
	s.agent.Must(http.MethodPut, s.agent.Path("/checks/case"), &warrenv1.SaveCheckRequest{Path: "checks/real.yaml", Config: captured.GetConfig()}, &saved)
	require.Empty(s, saved.GetProblem())
}

func wordedAll[Item any](items []Item, words func(Item) []string) (lines []string) {
	for _, item := range items {
		lines = append(lines, strings.TrimSpace(strings.Join(words(item), " ")))
	}
	return lines
}

func expectedBy(captured *warrenv1.CapturedCheck) []string {
	return wordedAll(captured.GetConfig().GetExpect(), func(e *warrenv1.Expectation) []string { return []string{e.GetKind(), e.GetValue()} })
}

func omittedFrom(captured *warrenv1.CapturedCheck) []string {
	return wordedAll(captured.GetOmissions(), func(o *warrenv1.Omission) []string { return []string{o.GetKind(), o.GetSubject()} })
}

// callingAll takes tools and their arguments in turn.
func callingAll(pairs ...string) (reply fake.Reply) {
	for i := 0; i < len(pairs); i += 2 {
		reply.Calls = append(reply.Calls, fake.Call{Name: pairs[i], Arguments: pairs[i+1]})
	}
	return reply
}

func (s captureStage) replaysAConversation(shop string) {
	const picture = "\x00\x01 not text"
	for path, content := range map[string]string{
		"tools.json": `{"httpTools": {"shop": {"url": "` + shop + `", "operations": {"order": {"method": "GET", "path": "/order",
			"parameters": [{"name": "id", "in": "query", "schema": {"type": "integer"}}, {"name": "full", "in": "query", "schema": {"type": "boolean"}}]}}}}}`,
		"subagents/aide.md":     "---\ndescription: Helps\n---\nHelp.",
		"MEMORY.md":             "The user lives in Lyon.",
		"notes/address.md":      "1 Rue Haute",
		"notes/found.md":        "A quokka was here.",
		"notes/diary.md":        "Never read.",
		"uploads/receipt.bin":   picture,
		"uploads/last week.txt": "An older receipt.",
	} {
		s.agent.Put(path, content)
	}
	s.model.Respond(func(request fake.Request) fake.Reply {
		switch text := request.UserText(); {
		case warrentest.Judging(request):
			return fake.Say("1: PASS - The same.")
		case strings.HasPrefix(text, "Look it up"):
			return warrentest.InSteps(request, fake.CallTool("web_fetch", `{"url":"`+shop+`/order?by=aide"}`), fake.Say("Found."))
		case !strings.HasPrefix(text, "Where is"):
			return fake.Say("Hello Ada.")
		}
		return warrentest.InSteps(request, callingAll(
			"api__shop__order", `{"id":42}`,
			"api__shop__order", `{"id":42,"full":true}`,
			"web_fetch", `{"url":"`+shop+`/gone"}`,
			"read_file", `{"path":"notes/address.md"}`,
			"grep_files", `{"pattern":"quokka","path":"notes"}`,
			"agent_spawn", `{"agent_id":"aide","task":"Look it up"}`,
			"write_file", `{"path":"orders/2030-01-02.md","content":"In Lyon"}`,
		), fake.Say("It is in Lyon."))
	})
	conversation := s.agent.NewConversation()
	conversation.Completed(conversation.SendMessage(&warrenv1.SendMessageRequest{Text: "I am Ada", Attachments: []string{"uploads/last week.txt"}}))
	runID := conversation.SendMessage(&warrenv1.SendMessageRequest{Text: "Where is order 42?", Attachments: []string{"uploads/receipt.bin"}})
	outcome := conversation.Completed(runID)
	conversation.Ask("A later message")
	s.agent.Put("notes/address.md", "Moved since.")
	s.agent.Put("uploads/receipt.bin", "Replaced since.")

	captured := s.capture("/runs/" + runID)
	assert.NotContains(s, s.agent.Entries(""), "checks", "looking saves nothing")
	assert.True(s, captured.GetMasked())
	assert.Empty(s, captured.GetOmissions())
	assert.Equal(s, []string{"I am Ada\n[Attached: uploads/last week.txt] Hello Ada."},
		wordedAll(captured.GetConfig().GetEarlier(), func(t *warrenv1.CheckTurn) []string { return []string{t.GetUser(), t.GetAgent()} }))
	assert.Equal(s, []string{
		"uploads/receipt.bin", "MEMORY.md The user lives in Lyon.", "notes/address.md 1 Rue Haute", "notes/found.md A quokka was here.", "uploads/last week.txt An older receipt.",
	}, wordedAll(captured.GetConfig().GetFiles(), func(f *warrenv1.CheckFile) []string { return []string{f.GetPath(), f.GetText()} }))
	assert.Equal(s, []string{
		"calls api__shop__order", "calls web_fetch", "calls agent_spawn", "writes orders/*.md",
		"rubric The answer agrees in substance with this one, whatever its wording: It is in Lyon.",
	}, expectedBy(captured))
	s.save(captured)
	assert.NotContains(s, s.agent.File("checks/real.yaml"), capturedKey)
	assert.Equal(s, picture, s.agent.File("checks/files/"+captured.GetConfig().GetFiles()[0].GetFrom()))

	reached := s.reached.Load()
	trial := s.agent.Trial(s.agent.Try(nil).GetId(), "checks/real.yaml")
	require.Equal(s, []string{"real passed"}, verdictsOf(trial), firstAttempt(trial))
	assert.Equal(s, reached, s.reached.Load(), "no request reached the shop")
	steps := firstAttempt(trial).GetSteps()
	for i, result := range outcome.Results[:5] {
		assert.Equal(s, strings.ReplaceAll(result.GetText(), capturedKey, "***"), steps[i+1].GetText())
		assert.Equal(s, result.GetIsError(), steps[i+1].GetIsError())
	}
	assert.Contains(s, steps[2].GetText(), "full=true", "the call with fewer arguments does not answer for this one")
	assert.Contains(s, steps[8].GetText(), "Order by=aide is in Lyon", "the subagent's call")

	s.model.Respond(func(fake.Request) fake.Reply { return fake.Say("1: PASS - I guess that it is in Lyon.") })
	assert.Equal(s, []string{"real failed"}, verdictsOf(s.agent.Try(&warrenv1.TrialPlan{Fresh: true})), "a model that looks nothing up")
}

func (s captureStage) followsATurn(shop string) {
	s.agent.Put("tools.json", `{"httpTools": {"shop": {"url": "`+shop+`", "operations": {"history": {"method": "GET", "path": "/huge"}}}}}`)
	// Someone who could only run it has skills of their own, which stay theirs when they become an editor.
	own := s.agent.Share(s.server.Member("emil").Via(s.T, s.server.URL), "run")
	own.Put("skills/mine/SKILL.md", talliedSkill("mine"))
	own.Put("skills/aides/SKILL.md", talliedSkill("aides"))
	own.Put("subagents/aide.md", "---\ndescription: Helps\nskills: [aides]\n---\nHelp.")
	own.Put("my data.csv", "1,30")
	s.agent.Unshare(own.User)
	s.agent = s.agent.Share(own.User, "edit")
	s.agent.AddRule("me", "allow @network "+shop)
	s.agent.AddRule("me", "allow api__shop__history")
	var failed atomic.Bool
	s.model.Respond(func(request fake.Request) fake.Reply {
		switch text := request.UserText(); {
		case warrentest.Judging(request):
			return fake.Say("1: PASS - The same.")
		case strings.HasPrefix(text, "Look it up"):
			return warrentest.InSteps(request, fake.CallTool("web_fetch", `{"url":"`+shop+`/order?by=aide"}`), fake.Say("Found."))
		case !strings.HasPrefix(text, "/mine"):
			return fake.Say("The aide has it.")
		case len(request.Last().Results) > 0 && !failed.Swap(true):
			return fake.Fail(http.StatusBadRequest, "no")
		}
		return warrentest.InSteps(request,
			callingAll("api__shop__history", `{}`, "execute", `{"command":"wc -l 'my data.csv'"}`),
			fake.CallTool("agent_spawn", `{"agent_id":"aide","task":"Look it up","timeout_seconds":0}`), fake.Say("Asked."))
	})
	conversation := s.agent.NewConversation()
	first := conversation.Send("/mine Go")
	require.Equal(s, "failed", conversation.Ended(first).Status)
	s.agent.Refused(http.StatusConflict, http.MethodGet, "/runs/"+first+"/check", "")
	s.agent.Must(http.MethodPost, "/runs/"+first+"/retry", nil, nil)
	watcher := conversation.Watch(0)
	defer watcher.Close()
	var reported string
	watcher.Until(func() bool {
		for _, event := range watcher.Events {
			if event.GetUserMessage().GetReport() != nil {
				reported = event.GetRunId()
			}
		}
		return reported != ""
	})
	conversation.Completed(reported)
	s.agent.Must(http.MethodPut, "/runs/"+reported+"/feedback", &warrenv1.GiveFeedbackRequest{Rating: "up", Attach: true}, nil)
	assert.Empty(s, s.captureAttached().GetConfig().GetMessage(), "a report is nobody's message, so the editor has to write one")

	captured := s.capture("/runs/" + reported)
	assert.Equal(s, "/mine Go", captured.GetConfig().GetMessage())
	assert.Empty(s, captured.GetConfig().GetEarlier())
	assert.Len(s, captured.GetConfig().GetRecording(), 2)
	assert.Regexp(s, `^\[subagents/aide.md skills/aides/SKILL.md skills/mine/SKILL.md my data.csv tool-results/\w+.txt]$`,
		fmt.Sprint(wordedAll(captured.GetConfig().GetFiles(), func(f *warrenv1.CheckFile) []string { return []string{f.GetPath()} })))
	s.save(captured)
	reached := s.reached.Load()
	trial := s.agent.Try(nil)
	assert.Equal(s, []string{"real passed"}, verdictsOf(trial), firstAttempt(trial))
	assert.Equal(s, reached, s.reached.Load())
}

func (s captureStage) expectsTheCorrection(shop string) {
	s.model.Respond(func(request fake.Request) fake.Reply {
		return warrentest.InSteps(request, fake.CallTool("web_fetch", `{"url":"`+shop+`/order"}`), fake.Say("90 days."))
	})
	rated := func(as *warrentest.Agent, request *warrenv1.GiveFeedbackRequest) string {
		conversation := as.NewConversation()
		runID := conversation.Send("How long do refunds take?")
		conversation.Completed(runID)
		as.Must(http.MethodPut, "/runs/"+runID+"/feedback", request, nil)
		return "/runs/" + runID
	}
	want := []string{"rubric The answer is in line with this correction of an earlier one: 30 days."}
	own := s.capture(rated(s.agent, &warrenv1.GiveFeedbackRequest{Rating: "down", Correction: "30 days."}))
	assert.Equal(s, want, expectedBy(own))
	assert.Len(s, own.GetConfig().GetRecording(), 1)
	assert.NotContains(s, own.String(), "90 days")
	assert.Equal(s, []string{"rubric"}, expectedBy(s.capture(rated(s.agent, &warrenv1.GiveFeedbackRequest{Rating: "down"}))))

	s.model.Respond(func(fake.Request) fake.Reply { return fake.Say("90 days.") })
	theirs := rated(s.agent.Share(s.server.Member("bennet").Via(s.T, s.server.URL), "run"), &warrenv1.GiveFeedbackRequest{Rating: "down", Correction: "30 days.", Attach: true})
	s.agent.Refused(http.StatusNotFound, http.MethodGet, theirs+"/check", "")
	sent := s.captureAttached()
	assert.Equal(s, want, expectedBy(sent))
	assert.Equal(s, "How long do refunds take?", sent.GetConfig().GetMessage())
	assert.Equal(s, []string{"context"}, omittedFrom(sent))
	assert.NotContains(s, sent.String(), "bennet")
	s.save(sent)
}

func (s captureStage) namesWhatIsLeftOut(shop string) {
	large := strings.Repeat("a,b\n", 10_000)
	s.agent.Put("large.csv", large)
	s.agent.Put("keyed.csv", large+capturedKey)
	s.agent.Put(".env", "A=b")
	reply := callingAll("web_fetch", `{"url":"`+shop+`/clock"}`, "web_fetch", `{"url":"`+shop+`/clock"}`, "session_list", `{}`)
	for i := range 15 {
		reply.Calls = append(reply.Calls, fake.Call{Name: "web_fetch", Arguments: fmt.Sprintf(`{"url":"%s/long?%d"}`, shop, i)})
	}
	s.model.Respond(func(request fake.Request) fake.Reply {
		if strings.HasPrefix(request.UserText(), "Ramble") {
			return fake.Say(strings.Repeat("On and on. ", 2000))
		}
		return warrentest.InSteps(request, reply, fake.Say("Done."))
	})
	conversation := s.agent.NewConversation()
	conversation.Ask("Ramble")
	runID := conversation.SendMessage(&warrenv1.SendMessageRequest{Text: strings.Repeat("Read. ", 3000), Attachments: []string{"large.csv", "keyed.csv", ".env"}})
	conversation.Completed(runID)

	captured := s.capture("/runs/" + runID)
	assert.Equal(s, []string{
		"message_end", "other_answers web_fetch", "answer web_fetch", "earlier_turns", "credential_file keyed.csv", "credential_file .env", "conversations",
	}, omittedFrom(captured))
	copied := captured.GetConfig().GetFiles()[0]
	copied.From = "checks/files/" + copied.GetFrom() // The format allows the whole path.
	s.save(captured)
	assert.Equal(s, large, s.agent.File(copied.GetFrom()))
}

func (s captureStage) recordsARepeat(shop string) {
	fetch := fake.CallTool("web_fetch", `{"url":"`+shop+`/order"}`)
	s.model.Respond(func(request fake.Request) fake.Reply {
		return warrentest.InSteps(request, fetch, fetch, fetch, fake.Say("Done."))
	})
	conversation := s.agent.NewConversation()
	runID := conversation.Send("Look")
	require.Contains(s, conversation.Completed(runID).Results[2].GetText(), "exact call before")

	captured := s.capture("/runs/" + runID)
	assert.Empty(s, captured.GetOmissions())
	require.Len(s, captured.GetConfig().GetRecording(), 1)
	assert.NotContains(s, captured.GetConfig().GetRecording()[0].GetAnswer(), "exact call before")
}

func (s captureStage) hidesChecksFromUsers(string) {
	s.agent.Put("checks/real.yaml", checkSaying("My address is 1 Rue Haute", "ok"))
	s.model.Respond(func(request fake.Request) fake.Reply {
		return warrentest.InSteps(request, callingAll("read_file", `{"path":"checks/real.yaml"}`, "grep_files", `{"pattern":"address"}`), fake.Say("Done."))
	})
	user := s.agent.Share(s.server.Member("cleo").Via(s.T, s.server.URL), "run")
	for as, times := range map[*warrentest.Agent]int{s.agent: 2, user: 0} {
		as.NewConversation().Ask("Look")
		requests := s.requests()
		assert.Equal(s, times, strings.Count(fmt.Sprint(requests[len(requests)-1].Messages), "Rue Haute"))
	}
}

func (s captureStage) tellsVersionsApart(shop string) {
	s.agent.Put("subagents/aide.md", "---\ndescription: Helps\n---\nHelp.")
	s.agent.AddRule("me", "allow @network "+shop)
	s.model.Respond(func(request fake.Request) fake.Reply {
		last := request.Last()
		switch verb, city, _ := strings.Cut(strings.SplitN(last.Text, "\n", 2)[0], " "); {
		case len(last.Results) > 0:
		case verb == "Hire":
			return fake.CallTool("agent_spawn", `{"agent_id":"aide","task":"Wait","label":"aide"}`)
		case verb == "Ask":
			return fake.CallTool("agent_send", `{"agent_key":"aide","message":"Fetch `+city+`"}`)
		case verb == "Fetch":
			return fake.CallTool("web_fetch", `{"url":"`+shop+`/order?to=`+city+`"}`)
		}
		return fake.Say("Done.")
	})
	conversation := s.agent.NewConversation()
	conversation.Ask("Hire")
	replaced := conversation.Send("Ask Oslo")
	conversation.Completed(replaced)
	edit := conversation.Replace(replaced, &warrenv1.ReplaceRunRequest{Text: new("Ask Rome"), AcceptEffects: true})
	conversation.Completed(edit)

	for run, cities := range map[string][2]string{replaced: {"Oslo", "Rome"}, edit: {"Rome", "Oslo"}} {
		config := s.capture("/runs/" + run).GetConfig()
		assert.Equal(s, "Ask "+cities[0], config.GetMessage())
		assert.Len(s, config.GetEarlier(), 1)
		assert.Contains(s, config.String(), "Order to="+cities[0])
		assert.NotContains(s, config.String(), cities[1])
	}
}
