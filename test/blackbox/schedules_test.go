package blackbox

import (
	"database/sql"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// rarely keeps a schedule from firing unless a test makes it due.
const rarely = "0 0 29 2 *"

// timetable is a server on which schedules are tested, with one of its users.
type timetable struct {
	*testing.T
	server     *warrentest.Server
	model      *fake.Server
	database   *sql.DB
	admin, ada *warrentest.User
}

// scheduled is one schedule.
type scheduled struct {
	timetable
	agent *warrentest.Agent
	id    string
}

func (tt timetable) schedule(agent *warrentest.Agent, name, prompt string) scheduled {
	var created warrenv1.Schedule
	agent.Must(http.MethodPost, agent.Path("/schedules"), &warrenv1.ScheduleConfig{Name: name, Prompt: prompt, Cron: rarely, TimeZone: "Asia/Singapore"}, &created)
	return scheduled{timetable: tt, agent: agent, id: created.GetId()}
}

func schedulesOf(agent *warrentest.Agent) []*warrenv1.Schedule {
	var listed warrenv1.ListSchedulesResponse
	agent.Must(http.MethodGet, agent.Path("/schedules"), nil, &listed)
	return listed.GetSchedules()
}

// noticesOf returns those about an agent, newest first, as their kinds and details.
func noticesOf(agent *warrentest.Agent) (notices []string) {
	var listed warrenv1.ListNoticesResponse
	agent.Must(http.MethodGet, "/me/notices", nil, &listed)
	for _, notice := range listed.GetNotices() {
		if notice.GetAgentId() == agent.ID {
			notices = append(notices, strings.TrimSpace(notice.GetKind()+" "+notice.GetDetail()))
		}
	}
	return notices
}

func (s scheduled) path(rest string) string { return "/schedules/" + s.id + rest }

func (s scheduled) history() []*warrenv1.Firing {
	var listed warrenv1.ListFiringsResponse
	s.agent.Must(http.MethodGet, s.path("/history"), nil, &listed)
	return listed.GetFirings()
}

func (tt timetable) count(query string, arguments ...any) (count int) {
	require.NoError(tt, tt.database.QueryRowContext(tt.Context(), query, arguments...).Scan(&count))
	return count
}

// due has the time of the schedules with this id, or this agent, come, and waits until runners have seen to them.
func (tt timetable) due(id string) {
	now := time.Now().Add(-time.Second).UnixMicro()
	_, err := tt.database.ExecContext(tt.Context(), "UPDATE schedules SET due_at = $2 WHERE $1 IN (id, agent_id) AND due_at IS NOT NULL", id, now)
	require.NoError(tt, err)
	require.Eventually(tt, func() bool { return tt.count("SELECT count(*) FROM schedules WHERE due_at = $1", now) == 0 }, warrentest.Patience, 50*time.Millisecond)
}

// fire returns the conversation and the run that a time starts.
func (s scheduled) fire() (*warrentest.Conversation, string) {
	s.due(s.id)
	return s.latest()
}

func (s scheduled) runNow() (*warrentest.Conversation, string) {
	s.agent.Must(http.MethodPost, s.path("/run"), nil, nil)
	return s.latest()
}

func (s scheduled) latest() (*warrentest.Conversation, string) {
	firing := s.history()[0]
	require.NotEmpty(s, firing.GetRunId(), firing)
	return &warrentest.Conversation{Agent: s.agent, ID: firing.GetConversationId()}, firing.GetRunId()
}

func (s scheduled) outcome() warrentest.Outcome {
	conversation, runID := s.fire()
	return conversation.Ended(runID)
}

func managing(arguments map[string]any) fake.Reply { return calling("schedule_manage", arguments) }

func TestSchedules(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin, ada, database := server.Admin(), server.Member("ada"), server.Database()
		for name, scene := range scheduleScenes {
			t.Run(name, func(t *testing.T) {
				script(model, nil)
				// However slow the machine, learning from an earlier scene must take no scripted reply.
				_, err := database.ExecContext(t.Context(), "DELETE FROM learning")
				require.NoError(t, err)
				scene(timetable{T: t, server: server, model: model, database: database, admin: admin.Via(t, server.URL), ada: ada.Via(t, server.URL)})
			})
		}
	})
}

var scheduleScenes = map[string]func(timetable){
	"an answer and its file reach the console, with a notice": func(t timetable) {
		script(t.model, map[string]fake.Reply{"Sum up": write("out/digest.md", "All quiet")})
		s := t.schedule(t.ada.NewAgent(""), "Digest", "Sum up")
		conversation, runID := s.fire()
		conversation.Completed(runID)
		require.Equal(t, "All quiet", s.agent.File("out/digest.md"))
		require.Regexp(t, `schedule "Digest" sent this, for .* Asia/Singapore`, lastRequest(t.model).UserText())
		require.Equal(t, "completed", s.history()[0].GetStatus())
		require.Zero(t, t.count("SELECT count(*) FROM conversations WHERE id = $1 AND learned_seq < last_seq", conversation.ID), "nothing is left to learn from")

		var listed warrenv1.ListNoticesResponse
		t.ada.Must(http.MethodGet, "/me/notices", nil, &listed)
		notice := listed.GetNotices()[0]
		require.Equal(t, []any{"schedule_answered", "Digest", conversation.ID, false}, []any{notice.GetKind(), notice.GetSubjectName(), notice.GetConversationId(), notice.GetSeen()})
		for _, user := range []*warrentest.User{t.admin, t.ada} {
			user.Must(http.MethodPost, "/me/notices/"+notice.GetId()+"/seen", nil, nil)
			t.ada.Must(http.MethodGet, "/me/notices", nil, &listed)
			require.Equal(t, user == t.ada, listed.GetNotices()[0].GetSeen())
		}

		// A person who goes on in that conversation is there to be asked.
		t.model.Queue(write(".env", "A=1"))
		conversation.Asked(conversation.Send("More"))
	},
	"weekdays at 17:30 in Los Angeles, by asking an agent that needs no approval for anything else": func(t timetable) {
		agent := t.admin.NewAgentIn("bypass", "allow *").Share(t.ada, "run")
		t.model.Queue(managing(map[string]any{"action": "create", "name": "Wrap up", "prompt": "Sum up", "cron": "30 17 * * 1-5"}))
		conversation := agent.NewConversation()
		runID := conversation.SendMessage(&warrenv1.SendMessageRequest{Text: "Weekdays at 17:30", TimeZone: "America/Los_Angeles"})
		asked := conversation.Asked(runID)[0]
		require.Empty(t, asked.GetAlways())
		require.Empty(t, schedulesOf(agent))
		t.ada.Decide(asked, "once")
		require.Regexp(t, `(\nNext: (Mon|Tues|Wednes|Thurs|Fri)day \S+ 17:30 America/Los_Angeles){5}$`, conversation.Completed(runID).Results[0].GetText())

		made := schedulesOf(agent)[0]
		require.Equal(t, "30 17 * * 1-5 America/Los_Angeles", made.GetConfig().GetCron()+" "+made.GetConfig().GetTimeZone())
		require.Len(t, made.GetNextTimes(), 5)
		require.Less(t, made.GetNextTimes()[0].AsTime().Hour(), 2, "that is the next day in UTC")
		require.Empty(t, schedulesOf(agent.For(t.admin)))

		t.ada.AddRule(made.GetId(), "allow execute make")
		for _, step := range []struct{ action, prompt, shows string }{{"pause", "", "is paused"}, {"update", "Other", "is paused"}, {"resume", "", "is active"}} {
			t.model.Queue(managing(map[string]any{"action": step.action, "name": "Wrap up", "prompt": step.prompt}))
			runID = conversation.Send("Change it")
			t.ada.Decide(conversation.Asked(runID)[0], "once")
			require.Contains(t, conversation.Completed(runID).Results[0].GetText(), step.shows)
		}
		require.Zero(t, t.count("SELECT count(*) FROM rules WHERE schedule_id = $1", made.GetId()), "its rules were for the old prompt")
		t.model.Queue(fake.CallTool("schedule_list", "{}"), managing(map[string]any{"action": "delete", "name": "Wrap up"}))
		runID = conversation.Send("Drop it")
		t.ada.Decide(conversation.Asked(runID)[0], "once")
		require.Contains(t, conversation.Completed(runID).Results[0].GetText(), "Prompt: Other")
		require.Empty(t, schedulesOf(agent))
	},
	"an unattended run waits for nobody, at any depth, and breeds no schedules": func(t timetable) {
		all := fake.CallTool("plan_enter", "{}")
		all.Calls = slices.Concat(all.Calls, fake.CallTool("plan_exit", "{}").Calls, spawn("general-purpose", "Dig", 0).Calls,
			managing(map[string]any{"action": "create", "name": "Child", "prompt": "Go", "cron": rarely}).Calls)
		script(t.model, map[string]fake.Reply{"Go": all, "Dig": spawn("general-purpose", "Deeper"), "Deeper": spawn("general-purpose", "Deepest"), "Deepest": write(".env", "A=1")})
		s := t.schedule(t.ada.NewAgentIn("bypass"), "Nightly", "Go")
		results := s.outcome().Results
		require.Contains(t, results[0].GetText(), "nobody can approve a plan")
		require.Equal(t, "unattended", results[1].GetDecision().GetReason())
		require.Contains(t, results[3].GetText(), "no tool named")
		// The run, its tasks at three depths, and the run that the first reports to.
		require.Eventually(t, func() bool {
			return t.count("SELECT count(*) FROM runs WHERE schedule_id = $1 AND unattended AND status = 'completed'", s.id) == 5
		}, warrentest.Patience, 50*time.Millisecond)
		require.EqualValues(t, 2, s.history()[0].GetDeniedCalls())
		require.Contains(t, noticesOf(s.agent), "schedule_denied plan_exit")
	},
	"run now asks, and always holds for that schedule alone": func(t timetable) {
		web := newSite(t.T, hello).open(t.admin)
		script(t.model, map[string]fake.Reply{"Check": fetch(web.URL)})
		authors := t.admin.NewAgentIn("bypass")
		agent := authors.Share(t.ada, "run")
		s, other := t.schedule(agent, "Watch", "Check"), t.schedule(agent, "Other", "Check")
		require.Contains(t, s.outcome().Text, "nobody attends")
		require.Contains(t, noticesOf(agent), "schedule_denied web_fetch")

		conversation, runID := s.runNow()
		asked := conversation.Asked(runID)[0]
		require.Equal(t, "schedule", asked.GetAlways()[0].GetSource())
		require.Equal(t, "already_running", t.ada.Refused(http.StatusConflict, http.MethodPost, s.path("/run"), "").Reason)
		t.ada.Decide(asked, "always")
		conversation.Completed(runID)
		require.Contains(t, s.outcome().Text, "hello")
		require.Contains(t, other.outcome().Text, "nobody attends")
		byHand := agent.NewConversation()
		byHand.Asked(byHand.Send("Check"))
		require.Len(t, web.seen(), 2)

		setMode := func(mode string) {
			authors.Must(http.MethodPatch, authors.Path(""), &warrenv1.UpdateAgentRequest{Permissions: &warrenv1.AgentPermissions{Mode: mode}}, nil)
			authors.Publish()
		}
		setMode("dont_ask")
		require.Contains(t, s.outcome().Text, "denied", "it is never looser than the author allows")
		setMode("bypass")
		var saved warrenv1.ListRulesResponse
		t.ada.Must(http.MethodGet, "/policies/"+s.id+"/rules", nil, &saved)
		require.Len(t, saved.GetRules(), 1)
		t.ada.Must(http.MethodDelete, "/policies/"+s.id+"/rules/"+saved.GetRules()[0].GetId(), nil, nil)
		require.Contains(t, s.outcome().Text, "nobody attends")
		require.Len(t, web.seen(), 2)
	},
	"three failures in a row pause it": func(t timetable) {
		s := t.schedule(t.ada.NewAgent(""), "Flaky", "Go")
		no := fake.Fail(http.StatusUnauthorized, "no")
		for _, reply := range []fake.Reply{no, fake.Say("Fine."), no, no, no} {
			require.Equal(t, "active", schedulesOf(s.agent)[0].GetState())
			t.model.Queue(reply)
			s.outcome()
		}
		require.Equal(t, "failures", schedulesOf(s.agent)[0].GetPausedFor())
		require.Equal(t, []string{"schedule_paused failures", "schedule_failed model_unauthorized", "schedule_answered"}, noticesOf(s.agent))
		require.Equal(t, "model_unauthorized", s.history()[0].GetFailureReason())
		t.ada.Must(http.MethodPost, s.path("/resume"), nil, nil)
		require.Equal(t, "completed", s.outcome().Status)
	},
	"it stops, visibly, with its creator's rights": func(t timetable) {
		stopped := func(s scheduled, why string, regain func()) {
			t.due(s.id)
			regain()
			agent := s.agent.For(t.server.Anonymous().As(s.agent.Name).Via(t.T, t.server.URL))
			require.Equal(t, why, schedulesOf(agent)[0].GetPausedFor())
			require.Equal(t, []string{"schedule_paused " + why}, noticesOf(agent))
			require.Zero(t, t.count("SELECT count(*) FROM runs WHERE schedule_id = $1", s.id))
		}
		shared := t.admin.NewAgent("")
		s := t.schedule(shared.Share(t.ada, "run"), "Shared", "Go")
		shared.Unshare(t.ada)
		stopped(s, "no_access", func() { t.ada.Refused(http.StatusNotFound, http.MethodPost, s.path("/resume"), "") })

		s = t.schedule(t.ada.NewAgent(""), "Binned", "Go")
		t.ada.Must(http.MethodDelete, s.agent.Path(""), nil, nil)
		stopped(s, "no_access", func() {})

		bob := t.server.Member("bob")
		s = t.schedule(bob.NewAgent(""), "Disabled", "Go")
		t.admin.Disable(bob, true)
		stopped(s, "no_access", func() { t.admin.Disable(bob, false) })

		bearer, tokenID := t.ada.NewToken("me", "write")
		s = t.schedule(bearer.NewAgent(""), "Scripted", "Go")
		t.ada.Must(http.MethodDelete, "/users/me/tokens/"+tokenID, nil, nil)
		stopped(s, "token_ended", func() {})
	},
	"a password reset pauses it, since a thief may have made it": func(t timetable) {
		cy := t.server.Member("cy")
		planted, others := t.schedule(cy.NewAgent(""), "Planted", "Go"), t.schedule(t.ada.NewAgent(""), "Hers", "Go")
		t.admin.Must(http.MethodPost, "/users/"+cy.ID+"/reset", nil, nil)
		require.Equal(t, 1, t.count("SELECT count(*) FROM schedules WHERE id = $1 AND due_at IS NULL AND paused_for = 'reset'", planted.id))
		require.Equal(t, 1, t.count("SELECT count(*) FROM notices WHERE subject_id = $1 AND user_id = $2 AND detail = 'reset'", planted.id, cy.ID))
		require.Equal(t, "active", schedulesOf(others.agent)[0].GetState())
	},
	"it is exported, audited without its words, and erased": func(t timetable) {
		s := t.schedule(t.admin.NewAgent("").Share(t.ada, "run"), "ORCHID", "TULIP")
		t.ada.AddRule(s.id, "allow execute make")
		require.Contains(t, t.ada.Unzip("/me/export")["Helper-"+s.agent.ID+"/schedules.json"], "TULIP")
		s.outcome()
		t.ada.Must(http.MethodPost, s.path("/pause"), nil, nil)
		logged, _, err := t.admin.Raw(t.Context(), http.MethodGet, "/audit/export", nil)
		require.NoError(t, err)
		require.Regexp(t, `schedule\.create.*`+s.id, string(logged))
		require.Regexp(t, `schedule\.pause.*`+s.id, string(logged))
		require.NotRegexp(t, "ORCHID|TULIP", string(logged))

		t.ada.Must(http.MethodDelete, "/me/workspaces/"+s.agent.ID, nil, nil)
		for _, rows := range []string{"schedules WHERE id", "firings WHERE schedule_id", "rules WHERE schedule_id", "notices WHERE subject_id", "runs WHERE schedule_id"} {
			assert.Zero(t, t.count("SELECT count(*) FROM "+rows+" = $1", s.id), rows)
		}
	},
}

func TestEachTimeFiresOnceAcrossRunnersAndACrash(t *testing.T) {
	t.Parallel()
	server, model, exec := onPostgres(t)
	script(model, nil)
	tt := timetable{T: t, server: server, model: model, database: server.Database()}
	const schedules = 10
	agent := server.Admin().NewAgent("")
	for i := range schedules {
		tt.schedule(agent, fmt.Sprint(i), "Go")
	}
	server.Replica()
	completed := func(want int) {
		t.Helper()
		require.Eventually(t, func() bool { return tt.count("SELECT count(*) FROM runs WHERE ended_at IS NULL") == 0 }, warrentest.Patience, 50*time.Millisecond)
		require.Equal(t, want, tt.count("SELECT count(*) FROM runs WHERE status = 'completed'"))
		require.Equal(t, want, tt.count("SELECT count(*) FROM firings"))
		require.Len(t, model.Requests(), want)
	}
	// Whoever has queued a run waits before committing, and the other runner waits behind them for the same schedule.
	exec(`CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END';
		CREATE TRIGGER stall BEFORE INSERT ON firings FOR EACH ROW EXECUTE FUNCTION stall()`)
	race := func(meanwhile func()) {
		gate, err := tt.database.BeginTx(t.Context(), nil)
		require.NoError(t, err)
		defer gate.Rollback()
		_, err = gate.ExecContext(t.Context(), "SELECT pg_advisory_xact_lock(1)")
		require.NoError(t, err)
		exec("UPDATE schedules SET due_at = now_us()")
		require.Eventually(t, func() bool {
			return tt.count("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'") >= 2
		}, warrentest.Patience, 50*time.Millisecond)
		meanwhile()
		require.NoError(t, gate.Commit())
		require.Eventually(t, func() bool { return tt.count("SELECT count(*) FROM schedules WHERE due_at <= now_us()") == 0 }, warrentest.Patience, 50*time.Millisecond)
	}
	race(func() {})
	completed(schedules)
	race(func() { server.Kill() })
	completed(2 * schedules)
}
