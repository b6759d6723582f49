package blackbox

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

type route struct {
	protoreflect.MethodDescriptor
	verb, template string
	hasBody        bool
}

func routes() (all []route) {
	protoregistry.GlobalFiles.RangeFilesByPackage("warren.v1", func(file protoreflect.FileDescriptor) bool {
		for s := range file.Services().Len() {
			methods := file.Services().Get(s).Methods()
			for m := range methods.Len() {
				rule := proto.GetExtension(methods.Get(m).Options(), annotations.E_Http).(*annotations.HttpRule)
				pattern := rule.ProtoReflect().WhichOneof(rule.ProtoReflect().Descriptor().Oneofs().ByName("pattern"))
				all = append(all, route{methods.Get(m), strings.ToUpper(string(pattern.Name())), strings.TrimPrefix(rule.ProtoReflect().Get(pattern).String(), "/api/v1"), rule.GetBody() != ""})
			}
		}
		return true
	})
	return all
}

// answerOf returns the status of a call, and its body or its error. It does not read a stream.
func answerOf(t *testing.T, user *warrentest.User, verb, path, body string) (int, string) {
	t.Helper()
	response, err := user.Open(warrentest.Context(t), verb, path, strings.NewReader(body))
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		return refusal.Status, refusal.Error()
	}
	require.NoError(t, err)
	defer response.Body.Close()
	if response.Header.Get("Content-Type") == "text/event-stream" {
		return response.StatusCode, ""
	}
	content, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(content)
}

var placeholder = regexp.MustCompile(`\{[a-z_]+\}`)

// forProps is a model whose runs fail, so that they can be retried, unless it is told to ask for approval, to answer or to learn.
func forProps(request fake.Request) fake.Reply {
	if strings.Contains(request.Messages[len(request.Messages)-1].Text, "Ask me") {
		return write(".env", "")
	}
	if strings.Contains(request.Messages[len(request.Messages)-1].Text, "Answer me") {
		return fake.Say("Yes.")
	}
	if path, ok := strings.CutPrefix(request.Last().Text, "Learn "); ok {
		return write(strings.Fields(path)[0], "A")
	}
	return fake.Fail(http.StatusUnauthorized, "no")
}

// props makes whatever a call's placeholders stand for, as it is first needed.
type props struct {
	admin, owner *warrentest.User
	// member is the one whose conversation, file and revision they are. Unless that is the owner, they get this level.
	member *warrentest.User
	level  string

	agent *warrentest.Agent
	made  map[string]string
}

func (p *props) fill(template string) string {
	return placeholder.ReplaceAllStringFunc(template, func(name string) string {
		if p.made == nil {
			p.made = map[string]string{}
		}
		if _, ok := p.made[name]; !ok {
			value := p.make(name)
			p.made[name] = value
		}
		return p.made[name]
	})
}

// create posts to a template, and returns the id in the answer.
func (p *props) create(as *warrentest.User, verb, template, body string) string {
	answer, _, err := as.Raw(as.Context(), verb, p.fill(template), []byte(p.fill(body)))
	as.Check(err)
	return regexp.MustCompile(`"id": ?"([^"]+)"`).FindStringSubmatch(string(answer))[1]
}

// teach has the agent write a file, and returns the lesson's id.
func (p *props) teach(agent *warrentest.Agent, path string) string {
	conversation := agent.NewConversation()
	conversation.Ended(conversation.Send("Learn " + path))
	return p.create(p.member, http.MethodGet, "/agents/{agent_id}/lessons", "")
}

func reviewSkills(agent *warrentest.Agent) {
	settings := agent.Get().GetSettings()
	settings.Learning = &warrenv1.LearningPolicy{Skills: "review"}
	agent.Must(http.MethodPatch, agent.Path(""), &warrenv1.UpdateAgentRequest{Settings: settings}, nil)
}

func (p *props) make(name string) string {
	mine := func() *warrentest.Agent { return &warrentest.Agent{User: p.member, ID: p.fill("{agent_id}")} }
	switch name {
	case "{name}":
		return rand.Text()
	case "{agent_id}":
		if p.agent = p.owner.NewAgent(""); p.member.ID != p.owner.ID {
			p.agent.Share(p.member, cmp.Or(p.level, "run"))
		}
		return p.agent.ID
	case "{binned_id}":
		p.owner.Must(http.MethodDelete, p.fill("/agents/{agent_id}"), nil, nil)
		return p.agent.ID
	case "{path}":
		mine().Put("a.md", "mine")
		return "a.md"
	case "{revision_id}":
		return mine().Revisions(p.fill("{path}"))[0].GetId()
	case "{draft_revision_id}":
		mine().For(p.owner).Put("AGENTS.md", "Changed.")
		return p.agent.Revisions("AGENTS.md")[0].GetId()
	case "{ability_path}":
		mine().For(p.owner).Put("subagents/a.md", "Help.")
		return "subagents/a.md"
	case "{check_path}":
		mine().For(p.owner).Put("checks/a.yaml", "message: a\nexpect:\n  - says: a\n")
		p.agent.Publish()
		return "checks/a.yaml"
	case "{lesson_id}":
		return p.teach(mine(), "MEMORY.md")
	case "{waiting_lesson_id}":
		reviewSkills(mine().For(p.owner))
		p.fill("{check_path}")
		// A note is personal at every level, where an editor would be asked before a skill went into the draft.
		return p.teach(mine(), "memory/skills/a.md")
	case "{trial_id}":
		return p.create(p.owner, http.MethodPost, "/agents/{agent_id}/trials", `{}`)
	case "{offered_path}":
		// A file that is added to an archived skill is personal at every level.
		mine().Put("skills/.archive/a.md", "mine")
		p.member.Must(http.MethodPost, mine().Path("/move"), &warrenv1.MoveEntryRequest{From: "skills/.archive/a.md", To: "knowledge/a.md"}, nil)
		return "knowledge/a.md"
	case "{proposal_id}":
		return p.create(p.member, http.MethodPost, "/agents/{agent_id}/proposals", `{"paths":["{offered_path}"]}`)
	case "{checked_proposal_id}":
		proposalID := p.fill("{proposal_id}")
		p.fill("{check_path}")
		return proposalID
	case "{admins_agent_id}":
		return p.admin.NewAgent("").ID
	case "{template_id}":
		return p.create(p.admin, http.MethodPost, "/templates", `{"agentId":"{admins_agent_id}"}`)
	case "{number}":
		mine().For(p.owner).Publish()
		return "1"
	case "{conversation_id}":
		return mine().NewConversation().ID
	case "{run_id}":
		conversation := warrentest.Conversation{Agent: mine(), ID: p.fill("{conversation_id}")}
		runID := conversation.Send("Hello")
		conversation.Ended(runID)
		return runID
	case "{answered_run_id}":
		conversation := warrentest.Conversation{Agent: mine(), ID: p.fill("{conversation_id}")}
		runID := conversation.Send("Answer me")
		conversation.Completed(runID)
		return runID
	case "{feedback_id}":
		p.member.Must(http.MethodPut, p.fill("/runs/{answered_run_id}/feedback"), &warrenv1.GiveFeedbackRequest{Rating: "up", Attach: true}, nil)
		return p.create(p.owner, http.MethodGet, "/agents/{agent_id}/feedback", "")
	case "{asking_run_id}":
		return (&warrentest.Conversation{Agent: mine(), ID: p.fill("{conversation_id}")}).Send("Ask me")
	case "{approval_id}":
		return (&warrentest.Conversation{Agent: mine(), ID: p.fill("{conversation_id}")}).Asked(p.fill("{asking_run_id}"))[0].GetId()
	case zipBody:
		return string(zipped{"skills/a/SKILL.md": "A"}.Zip())
	case "{skill_folder}":
		folder := "skills/" + rand.Text()
		mine().Put(folder+"/SKILL.md", "A")
		return folder
	case "{skill_id}":
		return publishSkill(mine(), p.fill("{skill_folder}")).GetId()
	case "{package_id}":
		return upload(p.member, zipped{"SKILL.md": "A"}, "").GetPackageId()
	case "{entry_id}":
		return p.create(p.member, http.MethodPost, "/agents/{agent_id}/memory", `{"text":"Likes rain"}`)
	case "{own_rule_id}":
		return p.create(p.member, http.MethodPost, "/policies/me/rules", ruleBody)
	case "{conversation_rule_id}":
		return p.create(p.member, http.MethodPost, "/policies/{conversation_id}/rules", ruleBody)
	case "{organisation_rule_id}":
		return p.create(p.admin, http.MethodPost, "/policies/organisation/rules", ruleBody)
	case "{server}":
		mine().For(p.owner).Put("tools.json", `{"mcpServers": {"wiki": {"url": "https://wiki.example/mcp?key=${KEY}"}}}`)
		p.agent.Publish()
		return "wiki"
	case "{identity}":
		return serverNamed(p.agent, p.fill("{server}")).GetIdentity()
	case "{connection_id}":
		connect(mine(), p.fill("{server}"), &warrenv1.ConnectMcpServerRequest{})
		return serverNamed(mine(), "wiki").GetConnectionId()
	case "{approved_id}":
		return p.create(p.admin, http.MethodPost, "/mcp-catalogue/servers", mcpBody)
	case "{reply_url}":
		return p.admin.URL // The test's own server.
	case "{channel_id}":
		return p.create(p.owner, http.MethodPost, "/agents/{agent_id}/channels", channelBody)
	case "{schedule_id}":
		return p.create(p.member, http.MethodPost, "/agents/{agent_id}/schedules", scheduleBody)
	case "{host_id}":
		return p.create(p.admin, http.MethodPost, "/egress-hosts", hostBody)
	case "{grant_id}":
		return path.Base(mine().For(p.owner).Grant(&warrenv1.CreateGrantRequest{UserId: p.fill("{user_id}"), Level: "run"}))
	case "{user_id}":
		return p.create(p.admin, http.MethodPost, "/invitations", `{"username":"`+rand.Text()+`"}`)
	case "{service_id}":
		return p.create(p.admin, http.MethodPost, "/service-accounts", `{"username":"`+rand.Text()+`"}`)
	case "{group_id}":
		return p.admin.NewGroup(rand.Text())
	case "{member_id}":
		return p.member.ID
	case "{token_id}":
		return p.create(p.member, http.MethodPost, "/users/me/tokens", `{"name":"a","scope":"read"}`)
	case "{model_id}":
		return p.create(p.admin, http.MethodPost, "/models", modelBody)
	case "{limit_id}":
		return p.create(p.admin, http.MethodPut, "/limits", `{"userId":"{user_id}"}`)
	case "{agent_secret_id}":
		return p.create(p.owner, http.MethodPost, "/vaults/{agent_id}/secrets", secretBody)
	case "{own_secret_id}":
		return p.create(p.member, http.MethodPost, "/vaults/me/secrets", secretBody)
	case "{organisation_secret_id}":
		return p.create(p.admin, http.MethodPost, "/vaults/organisation/secrets", secretBody)
	}
	panic("nothing stands for " + name)
}

// modelBody is never called.
const modelBody = `{"config":{"provider":"ollama","model":"unused"}}`
