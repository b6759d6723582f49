package blackbox

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/test/client"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// audience is who may make a call.
type audience int

const (
	anyone audience = iota
	users
	admins
	theOwner
)

// audiences needs a row for every call that the protos define.
var audiences = map[protoreflect.Name]audience{
	"GetSetup": anyone, "Setup": anyone, "Login": anyone, "Refresh": anyone, "Logout": anyone,

	"GetMe": users, "ChangePassword": users, "CreateAgent": users, "ListAgents": users, "ListModels": users,

	"CreateUser": admins, "ListUsers": admins, "ListProviders": admins,
	"CreateModel": admins, "UpdateModel": admins, "DeleteModel": admins, "SetDefaultModel": admins, "TestModel": admins,

	"GetAgent": theOwner, "UpdateAgent": theOwner, "DeleteAgent": theOwner,
	"GetFile": theOwner, "PutFile": theOwner, "DeleteFile": theOwner,
	"ListEntries": theOwner, "MoveEntry": theOwner, "ListRevisions": theOwner, "DiffRevision": theOwner, "RevertRevision": theOwner,
	"CreateConversation": theOwner, "ListConversations": theOwner, "GetConversation": theOwner,
	"UpdateConversation": theOwner, "DeleteConversation": theOwner, "SendMessage": theOwner,
	"ListEvents": theOwner, "WatchEvents": theOwner, "GetRun": theOwner, "CancelRun": theOwner, "RetryRun": theOwner,
}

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
				all = append(all, route{methods.Get(m), strings.ToUpper(string(pattern.Name())), rule.ProtoReflect().Get(pattern).String(), rule.GetBody() != ""})
			}
		}
		return true
	})
	return all
}

// fixture gives a user one of everything, and returns what fills a route's template with them.
func fixture(user *warrentest.User, model *fake.Server) (*warrentest.Agent, *strings.Replacer) {
	agent := user.NewAgent("")
	agent.Put("a.md", "private")
	conversation := agent.NewConversation()
	model.Respond(func(fake.Request) fake.Reply { return fake.Say("Hi.") })
	runID := conversation.Send("private")
	conversation.Completed(runID)
	return agent, strings.NewReplacer("/api/v1", "", "{agent_id}", agent.ID, "{conversation_id}", conversation.ID, "{run_id}", runID,
		"{revision_id}", agent.Revisions("")[0].GetId(), "{path}", "a.md", "{model_id}", "flag")
}

func statusOf(t *testing.T, user *warrentest.User, verb, path, body string) int {
	t.Helper()
	response, err := user.Open(t.Context(), verb, path, strings.NewReader(body))
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		return refusal.Status
	}
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode
}

func TestEveryCallChecksItsCaller(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		anonymous, admin, owner, stranger := server.Anonymous(), server.Admin(), server.Member("owner"), server.Member("stranger")
		require.Len(t, routes(), len(audiences))
		for _, route := range routes() {
			audience, listed := audiences[route.Name()]
			require.True(t, listed, "%s needs a row in audiences", route.Name())
			_, fill := fixture(owner, model)
			status := func(user *warrentest.User) int {
				return statusOf(t, user, route.verb, fill.Replace(route.template), "")
			}
			refusals := []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}

			if audience == anyone {
				assert.True(t, strings.HasPrefix(route.template, "/api/v1/auth/"), route.Name())
				continue
			}
			assert.Equal(t, http.StatusUnauthorized, status(anonymous), route.Name())
			switch audience {
			case admins:
				assert.Equal(t, http.StatusForbidden, status(owner), route.Name())
				assert.NotContains(t, refusals, status(admin), route.Name())
			case theOwner:
				assert.Equal(t, http.StatusNotFound, status(stranger), route.Name())
				assert.Equal(t, http.StatusNotFound, status(admin), route.Name())
				assert.NotContains(t, refusals, status(owner), route.Name())
			default:
				assert.NotContains(t, refusals, status(stranger), route.Name())
			}
		}
	})
}

func TestOwnAgentIsNoWayIntoAnothers(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		victim, fill := fixture(server.Member("ada"), model)
		own := server.Admin().NewAgent("")
		version := strings.Trim(victim.Put("a.md", "private"), `"`)
		transcript := fill.Replace("/sessions/{conversation_id}.jsonl")

		own.Refused(http.StatusNotFound, http.MethodGet, own.Path(fill.Replace("/revisions/{revision_id}/diff")), "")
		own.Refused(http.StatusNotFound, http.MethodPost, own.Path(fill.Replace("/revisions/{revision_id}/revert")), "")
		own.Refused(http.StatusNotFound, http.MethodGet, own.Path("/files/a.md?version="+version), "")
		own.Refused(http.StatusNotFound, http.MethodGet, own.Path("/files/agents/"+own.ID+transcript), "")
		own.Refused(http.StatusNotFound, http.MethodGet, own.Path("/files/agents/"+victim.ID+transcript), "")

		model.Queue(fake.CallTool("grep_files", `{"pattern":"private"}`), fake.CallTool("grep_files", `{"pattern":"\"content\":\"private","path":"agents"}`))
		results := own.NewConversation().Ask("Search").Results
		require.Equal(t, []string{"No line matches.", "No line matches."}, []string{results[0].GetText(), results[1].GetText()})
		var listed warrenv1.ListAgentsResponse
		own.Must(http.MethodGet, "/agents", nil, &listed)
		require.Len(t, listed.GetAgents(), 1)
	})
}

// PostgreSQL fails a query whose text has a zero byte or is not UTF-8.
func TestAwkwardTextIsNeverAServerError(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		admin := server.Admin()
		for _, route := range routes() {
			_, fill := fixture(admin, model)
			try := func(path, body string) {
				assert.Less(t, statusOf(t, admin, route.verb, fill.Replace(path), body), http.StatusInternalServerError, "%s %s %s", route.verb, path, body)
			}
			fields := route.Input().Fields()
			for i := range fields.Len() {
				field := fields.Get(i)
				for _, escaped := range []string{"a%00b", "a%FFb"} {
					if placeholder := "{" + string(field.Name()) + "}"; strings.Contains(route.template, placeholder) {
						try(strings.Replace(route.template, placeholder, escaped, 1), "")
					} else if !route.hasBody {
						try(route.template+"?"+field.JSONName()+"="+escaped, "")
					}
				}
				if route.hasBody && field.Kind() == protoreflect.StringKind {
					try(route.template, validExcept(route, field))
				}
			}
		}
	})
}

// validExcept is a body with a zero byte in one field, and plain text in those that are usually required.
func validExcept(route route, awkward protoreflect.FieldDescriptor) string {
	value := `"abcdefgh\u0000"`
	if awkward.IsList() {
		value = "[" + value + "]"
	}
	body := `{"` + awkward.JSONName() + `":` + value
	for _, name := range []protoreflect.Name{"name", "text", "username", "password", "from", "to"} {
		if name != awkward.Name() && route.Input().Fields().ByName(name) != nil {
			body += `,"` + string(name) + `":"abcdefgh"`
		}
	}
	return body + "}"
}

func TestBadRequestsNameTheCause(t *testing.T) {
	t.Parallel()
	admin := warrentest.Start(t, warrentest.Options{}).Admin()
	messages := admin.NewAgent("").NewConversation().Path("/messages")
	for _, test := range []struct {
		status          int
		path, body, why string
	}{
		{http.StatusBadRequest, "/agents", `{"name":" "}`, "name is required"},
		{http.StatusBadRequest, "/agents", `{"name":"a","colour":"b"}`, `unknown field "colour"`},
		{http.StatusBadRequest, "/agents", `{"name":`, "unexpected EOF"},
		{http.StatusBadRequest, "/agents", `{"name":"a","settings":{"maxSteps":1001}}`, "maxSteps must be from 0 to 1000"},
		{http.StatusBadRequest, "/users", `{"username":"bob","password":"short"}`, "from 8 to 256 characters"},
		{http.StatusConflict, "/users", `{"username":"ＡＤＭＩＮ","password":"long enough"}`, "already a user"},
		{http.StatusBadRequest, messages, `{"text":" \n"}`, "needs text or an attachment"},
		{http.StatusBadRequest, messages, `{"text":"a","timeZone":"Mars/Base"}`, "not an IANA name"},
		{http.StatusBadRequest, messages, `{"text":"a","modelId":"gone"}`, "choose another"},
		{http.StatusRequestEntityTooLarge, messages, `{"text":"` + strings.Repeat("x", 1<<20+1) + `"}`, "at most 1 MiB"},
		{http.StatusRequestEntityTooLarge, "/auth/login", strings.Repeat(" ", 16<<10+1), "16 KiB"},
		{http.StatusNotFound, "/agent", `{}`, "the API has no POST"},
	} {
		assert.Contains(t, admin.Refused(test.status, http.MethodPost, test.path, test.body).Message, test.why)
	}
}
