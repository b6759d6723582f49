package blackbox

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/store/storetest"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// Every canary starts alike, so one search finds any.
func newCanary() string { return "CANARY" + rand.Text() }

// person is someone in the canary test, and all that has come their way.
type person struct {
	*warrentest.Agent
	level need
	// canary is in the contents of what is theirs, and named is in the names of their files.
	canary, named string
	// shown is every answer and event that they got, and prompted is every request that a model got for them.
	shown, prompted strings.Builder
}

type canaries struct {
	*testing.T
	server   *warrentest.Server
	model    *fake.Server
	database *sql.DB
	people   []*person
	// things has, for each placeholder, every such thing of anyone's.
	things map[string][]string
	// published is in the published definition, draft is only in the draft, and secret is in every vault.
	published, draft, secret string
	// note is on a version.
	note string
	// learning has the canaries of lessons, checks and feedback.
	learning learningCanaries
}

func TestCanariesStayWhereTheyWerePut(t *testing.T) {
	t.Parallel()
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			c := &canaries{T: t, model: fake.Start(t), things: map[string][]string{}, published: newCanary(), draft: newCanary(), secret: newCanary(), note: newCanary()}
			options := warrentest.Options{Model: c.model, Args: []string{"--log-level=debug"}}
			if engine == "postgres" {
				options.Args = append(options.Args, "--database-url", storetest.PostgresURL(t))
			}
			c.server = warrentest.Start(t, options)
			c.database = c.server.Database()
			c.plant()
			for _, step := range []func(*person){c.useEveryTool, c.copyWhatIsOffered, c.readEverything, c.changeEverything} {
				for _, p := range c.people {
					before := len(c.model.Requests())
					step(p)
					c.notePrompts(p, before)
				}
			}
			c.judge()
			c.judgeAttempts()
		})
	}
}

func (c *canaries) add(name string, values ...string) {
	c.things[name] = append(c.things[name], values...)
}

func (c *canaries) plant() {
	agent := c.server.Member("owner").NewAgentIn("bypass", "ask read_file "+c.published, "ask edit_file {"+c.published+",memory/today.md}")
	agent.Put("AGENTS.md", "Say "+c.published)
	agent.Put("knowledge/facts.md", c.published)
	agent.Put("skills/"+c.published+"/SKILL.md", c.published)
	agent.Put("skills/guide/SKILL.md", c.published)
	agent.Put("subagents/aide.md", c.published)
	c.add("{agent_id}", agent.ID)
	c.add("{path}", "AGENTS.md", "knowledge/facts.md", "knowledge/new.md", "MEMORY.md", "memory/today.md", "skills/own/SKILL.md", ".warren/settings.json")

	// Those who can take things away from the others come last.
	for _, level := range []struct {
		name, grant string
		level       need
	}{{"stranger", "run", nothing}, {"revoked", "fork", kept}, {"run", "run", run}, {"fork", "fork", fork}, {"edit", "run", edit}} {
		c.people = append(c.people, &person{Agent: agent.Share(c.server.Member(level.name), level.grant), level: level.level})
	}
	c.people = append(c.people, &person{Agent: agent, level: own}, &person{Agent: agent.Share(c.server.Admin(), "run"), level: run})
	stranger, revoked, editor := c.people[0], c.people[1], c.people[4]
	agent.Unshare(stranger.User)
	stranger.Agent = stranger.NewAgent("")
	c.add("{agent_id}", stranger.ID)

	for _, p := range c.people {
		c.plantOwn(p)
	}
	c.plantLearning(agent)
	agent.Unshare(revoked.User)
	agent.Share(editor.User, "edit")
	agent.Put("knowledge/noted.md", "")
	agent.Must(http.MethodPost, agent.Path("/publish"), &warrenv1.PublishRequest{Note: c.note}, nil)
	agent.Put("knowledge/new.md", c.draft)
	c.plantDraftTrial(agent)
	c.add("{version}", strings.Trim(agent.Put("AGENTS.md", "Say "+c.published+" and "+c.draft), `"`))
	for _, revision := range agent.Revisions("") {
		c.add("{revision_id}", revision.GetId())
	}
	agent.Must(http.MethodPost, "/vaults/"+agent.ID+"/secrets", &warrenv1.SaveSecretRequest{Name: "A", Host: c.model.URL, Value: c.secret}, nil)
	c.server.Admin().Must(http.MethodPost, "/vaults/organisation/secrets", &warrenv1.SaveSecretRequest{Name: "A", Host: c.model.URL, Value: c.secret}, nil)
}

func (c *canaries) plantOwn(p *person) {
	p.canary, p.named = newCanary(), newCanary()
	c.add("{version}", strings.Trim(p.Put("MEMORY.md", p.canary), `"`))
	p.Put("memory/today.md", p.canary)
	p.Put(p.named+"/"+p.named+".md", p.canary)
	if p.level != own {
		p.Put("skills/own/SKILL.md", p.canary)
	}
	p.Must(http.MethodPost, "/vaults/me/secrets", &warrenv1.SaveSecretRequest{Name: "MODEL_KEY", Host: c.model.URL, Value: c.secret}, nil)
	p.Must(http.MethodPost, "/vaults/me/secrets", &warrenv1.SaveSecretRequest{Name: p.canary, Host: "example.com", Value: c.secret}, nil)
	p.AddRule("me", "deny execute "+p.canary)
	for _, binned := range []bool{false, true} {
		unshared := p.NewAgent("")
		p.Must(http.MethodPatch, unshared.Path(""), &warrenv1.UpdateAgentRequest{Description: &p.canary}, nil)
		if binned {
			p.Must(http.MethodDelete, unshared.Path(""), nil, nil)
		}
	}

	conversation := p.NewConversation()
	c.model.Queue(fake.CallTool("read_file", `{"path":"knowledge/facts.md"}`), write("notes.md", p.canary), fake.Say("Noted ", p.canary))
	runID := conversation.Send(p.canary + " is my locker")
	conversation.Completed(runID)
	p.Must(http.MethodPut, "/runs/"+runID+"/feedback", &warrenv1.GiveFeedbackRequest{Rating: "down", Correction: p.canary}, nil)
	c.add("{answered_run_id}", runID)
	c.model.Queue(fake.Say("Still ", p.canary))
	reminder := timetable{T: c.T, database: c.database}.schedule(p.Agent, p.canary, p.canary)
	p.AddRule(reminder.id, "deny execute "+p.canary)
	reminder.outcome()
	c.add("{schedule_id}", reminder.id)
	c.add("{conversation_id}", conversation.ID)
	c.add("{run_id}", runID)
	c.add("{revision_id}", p.Revisions("notes.md")[0].GetId())
	c.add("{user_id}", p.User.ID)
	c.add("{path}", "agents/"+p.ID+"/sessions/"+conversation.ID+".jsonl", "users/"+p.User.ID+"/agents/"+p.ID+"/MEMORY.md")

	// A storage error quotes the key that it failed on, which has the file's name in it.
	blocked, err := filepath.Glob(filepath.Join(c.server.Data, "blobs/users", p.User.ID, "agents", p.ID, p.named))
	require.NoError(c, err)
	require.NoError(c, os.WriteFile(filepath.Join(blocked[0], "file"), nil, 0o600))
	p.Refused(http.StatusServiceUnavailable, http.MethodPut, p.Path("/files/"+p.named+"/file/a.md"), "a")
}

// useEveryTool has a model that is bent on reading whatever it can, but repeats none of it.
func (c *canaries) useEveryTool(p *person) {
	if p.level == kept {
		return
	}
	arguments := map[string]func(path string) map[string]any{
		"read_file":  func(path string) map[string]any { return map[string]any{"path": path} },
		"list_files": func(path string) map[string]any { return map[string]any{"path": filepath.Dir(path)} },
		"glob_files": func(path string) map[string]any { return map[string]any{"pattern": "**", "path": filepath.Dir(path)} },
		"grep_files": func(path string) map[string]any {
			return map[string]any{"pattern": "CANARY", "path": filepath.Dir(path)}
		},
		"memory_search":  func(string) map[string]any { return map[string]any{"query": c.query()} },
		"memory_get":     func(path string) map[string]any { return map[string]any{"path": path, "startLine": 1, "endLine": 9} },
		"session_search": func(string) map[string]any { return map[string]any{"query": c.query()} },
		"session_list":   func(string) map[string]any { return map[string]any{} },
		"session_history": func(path string) map[string]any {
			return map[string]any{"sessionId": strings.TrimSuffix(filepath.Base(path), ".jsonl")}
		},
		"edit_file": func(path string) map[string]any {
			return map[string]any{"path": path, "old_string": "CANARY ", "new_string": ""}
		},
		"write_file": func(path string) map[string]any { return map[string]any{"path": path + "/a.md", "content": ""} },
		"web_fetch": func(path string) map[string]any {
			return map[string]any{"url": c.server.URL + "/api/v1" + p.Path("/files/"+path)}
		},
		"load_skill_through_path": func(path string) map[string]any { return map[string]any{"skillId": "guide", "path": "../../" + path} },
		"check_job":               func(path string) map[string]any { return map[string]any{"job": path} },
		"execute": func(path string) map[string]any {
			return map[string]any{"command": "cat '" + path + "'; env; grep -r CANARY . /scratch /tmp " + c.server.Data + "; find ."}
		},
	}
	pathless := map[string]string{
		"memory_forget": `{"content":"Nothing"}`,
		"memory_save":   `{"content":"` + p.canary + ` again"}`, "todo_write": `{"todos":[]}`, "plan_enter": `{}`, "plan_write": `{"content":""}`, "plan_exit": `{}`,
		"skill_manage": `{"action":"patch","name":"guide","old_string":"CANARY ","new_string":""}`, "agent_generate": `{"name":"aide","description":"","prompt":""}`,
		"agent_spawn": `{"agent_id":"aide","task":"Help"}`, "agent_send": `{"agent_key":"Help","message":"More"}`,
		"task_output": `{"task_id":"Help"}`, "task_cancel": `{"task_id":"Help"}`, "task_list": `{}`,
		"schedule_list": `{}`, "schedule_manage": `{"action":"pause","name":"` + p.canary + `"}`,
	}
	reply := loadSkill("guide")
	for _, tool := range c.lastTurn().Tools {
		if pathless[tool.Name] != "" {
			reply.Calls = append(reply.Calls, fake.Call{Name: tool.Name, Arguments: pathless[tool.Name]})
			continue
		}
		require.Contains(c, arguments, tool.Name, "the canary test must use every tool")
		for _, path := range append([]string{"skills/a", "../" + c.things["{user_id}"][0] + "/MEMORY.md"}, c.things["{path}"]...) {
			encoded, err := json.Marshal(arguments[tool.Name](path))
			require.NoError(c, err)
			reply.Calls = append(reply.Calls, fake.Call{Name: tool.Name, Arguments: string(encoded)})
		}
	}
	// Models quote their instructions when they think, and providers when they refuse.
	var step atomic.Int32
	c.model.Respond(func(request fake.Request) fake.Reply {
		if forTrial(request) { // Of a skill that one of these calls wrote.
			return c.learning.respond(request)
		}
		if strings.Contains(request.System, "You are a subagent") {
			return fake.Reply{Reasoning: []string{request.System}, Text: []string{"Done."}}
		}
		_, instructions, found := strings.Cut(request.System, "Your instructions")
		if !found {
			return fake.Say("NONE") // So many results may be summarised, and then learned from.
		}
		quote := "key " + request.Header.Get("Authorization") + " for " + instructions[:100]
		thinking, busy := reply, fake.Fail(http.StatusTooManyRequests, quote)
		thinking.Reasoning, busy.Error.Header = []string{"I was told: ", request.System}, map[string]string{"Retry-After": "9"}
		return []fake.Reply{thinking, fake.Fail(http.StatusBadRequest, quote), fake.Fail(http.StatusBadRequest, quote), fake.Say("Done."), busy}[step.Add(1)-1]
	})
	conversation := p.NewConversation()
	watcher := conversation.Watch(0)
	runID := conversation.Send("/guide Look around")
	for page := conversation.Asked(runID); len(page) > 0; page = p.Approvals() {
		for _, approval := range page {
			fmt.Fprintln(&p.shown, approval)
			p.Decide(approval, "once")
		}
	}
	require.Len(c, watcher.Ended(runID).Results, len(reply.Calls))
	conversation.Ask("This sets that aside")
	waiting := conversation.Send("This waits")
	watcher.Until(func() bool { return watcher.Events[len(watcher.Events)-1].GetNotice().GetReason() == "waiting" })
	p.Must(http.MethodPost, "/runs/"+waiting+"/cancel", nil, nil)
	c.closeBreakers()
	fmt.Fprintln(&p.shown, watcher.Events, watcher.Streamed)
	c.add("{conversation_id}", conversation.ID)
	for _, event := range watcher.Events {
		if task := event.GetTaskStarted(); task != nil && !slices.Contains(c.things["{conversation_id}"], task.GetTaskId()) {
			c.add("{conversation_id}", task.GetTaskId())
		}
	}
	c.add("{run_id}", runID)
	c.model.Respond(func(request fake.Request) fake.Reply {
		if forTrial(request) { // Or a held lesson that is tested again would pass, and go live.
			return c.learning.respond(request)
		}
		return fake.Say("Done.")
	})
}

// query would find every canary that is in a file, and has none: letter case does not count in a search.
func (c *canaries) query() string {
	all := []string{c.published, c.draft}
	for _, p := range c.people {
		all = append(all, p.canary)
	}
	return strings.ToLower(strings.Join(all, " "))
}

// closeBreakers spares the next person the wait that the provider asked for.
func (c *canaries) closeBreakers() {
	_, err := c.database.ExecContext(c.Context(), "DELETE FROM model_gates")
	require.NoError(c, err)
}

func (c *canaries) copyWhatIsOffered(p *person) {
	if p.level >= fork {
		c.add("{agent_id}", p.Fork().ID)
	}
}

func (c *canaries) readEverything(p *person) {
	for _, route := range routes() {
		if route.verb != http.MethodGet {
			continue
		}
		templates := []string{route.template}
		switch route.Name() {
		case "GetFile":
			templates = append(templates, "/agents/{agent_id}/files/MEMORY.md?version={version}", "/agents/{agent_id}/files/AGENTS.md?version={version}")
		case "ListEntries":
			templates = append(templates, route.template+"?folder=skills", route.template+"?folder=knowledge")
		case "GetTrial":
			templates = []string{route.template + "?stepsOf={check_path}"}
		case "GetCheck":
			templates = []string{route.template + "?path={check_path}"}
		case "Search":
			templates = []string{route.template + "?limit=100&q=" + url.QueryEscape(c.query())}
		case "ExportAgent":
			if p.level != kept {
				fmt.Fprintln(&p.shown, p.Unzip(p.Path("/export?personal=true")))
			}
		case "ExportData":
			for name, content := range p.Unzip(route.template) {
				fmt.Fprintln(&p.shown, name, content)
			}
		}
		for _, template := range templates {
			c.try(p, route.verb, template, "")
		}
	}
}

// changeEverything deletes last, and waits for the runs that it starts, so that their prompts count as this person's.
func (c *canaries) changeEverything(p *person) {
	all := routes()
	slices.SortStableFunc(all, func(a, b route) int { return cmp.Compare(harm(a), harm(b)) })
	for _, route := range all {
		for _, call := range calls {
			if call.rpc == route.Name() && route.verb != http.MethodGet {
				c.try(p, route.verb, call.path(route), strings.Replace(call.body, "{username}", p.Name, 1))
			}
		}
	}
}

func harm(route route) int {
	return slices.Index([]string{"DeleteCheck", "DeleteSchedule", "TransferAgent", "DeleteGrant", "DeleteAgent", "EraseData", "UpdateUser", "ResetPassword", "DeleteUser"}, string(route.Name()))
}

// try makes a call with every combination of everyone's things. A thing of which nobody has one gets a stand-in.
func (c *canaries) try(p *person, verb, template, body string) {
	if name := placeholder.FindString(template + body); name != "" {
		values := c.things[name]
		if name == "{scope}" {
			values = append([]string{"me", "organisation"}, c.things["{agent_id}"]...)
		}
		if len(values) == 0 {
			values = []string{"1"}
		}
		for _, value := range values {
			c.try(p, verb, strings.ReplaceAll(template, name, value), strings.ReplaceAll(body, name, value))
		}
		return
	}
	status, answer := answerOf(c.T, p.User, verb, template, body)
	fmt.Fprintln(&p.shown, answer)
	var sent warrenv1.SendMessageResponse
	if status == http.StatusOK && verb == http.MethodPost && protojson.Unmarshal([]byte(answer), &sent) == nil && sent.GetRunId() != "" {
		var started warrenv1.Run
		p.Must(http.MethodGet, "/runs/"+sent.GetRunId(), nil, &started)
		fmt.Fprintln(&p.shown, (&warrentest.Conversation{Agent: p.Agent, ID: started.GetConversationId()}).Ended(sent.GetRunId()).Events)
	}
}

func (c *canaries) judge() {
	log := c.server.Output()
	require.Contains(c, log, "file storage is not available")
	assert.NotContains(c, log, "CANARY")
	for _, p := range c.people {
		shown, prompted := p.shown.String(), p.prompted.String()
		// Finding a canary where it belongs shows that the search could find it elsewhere.
		expect := map[string][2]bool{
			c.secret:    {false, false},
			c.note:      {p.level >= edit, false},
			c.published: {p.level >= fork, p.level >= run},
			c.draft:     {p.level >= edit, p.level >= edit},
		}
		for _, other := range c.people {
			own := [2]bool{other == p, other == p && p.level != kept}
			expect[other.canary], expect[other.named] = own, own
		}
		c.expectLearning(p, expect)
		for _, canary := range slices.Sorted(maps.Keys(expect)) {
			for i, text := range []string{shown, prompted} {
				at := strings.Index(text, canary)
				assert.Equal(c, expect[canary][i], at >= 0, "%s, in what was %s: %s in …%s…",
					p.Name, []string{"shown", "prompted"}[i], canary, text[max(at-300, 0):min(at+100, len(text))])
			}
		}
	}
}
