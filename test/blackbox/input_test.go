package blackbox

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/reflect/protoreflect"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// PostgreSQL fails a query whose text has a zero byte or is not UTF-8.
func TestAwkwardTextIsNeverAServerError(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		model.Respond(forProps)
		admin := server.Admin()
		for _, route := range routes() {
			call := calls[slices.IndexFunc(calls, func(call call) bool { return call.rpc == route.Name() })]
			things := &props{admin: admin, owner: admin, member: admin}
			valid := strings.Replace(call.body, "{username}", "admin", 1)
			try := func(path, body string) {
				status, answer := answerOf(t, admin, route.verb, things.fill(path), things.fill(body))
				assert.Less(t, status, http.StatusInternalServerError, "%s %s %s: %s", route.verb, path, body, answer)
			}
			fields := route.Input().Fields()
			for i := range fields.Len() {
				field, name := fields.Get(i), "{"+string(fields.Get(i).Name())+"}"
				for _, escaped := range []string{"a%00b", "a%FFb"} {
					if path, _, _ := strings.Cut(call.path(route), "?"); strings.Contains(route.template, name) {
						awkward := call
						awkward.with = append([]string{name, escaped}, call.with...)
						try(awkward.path(route), valid)
					} else if !route.hasBody {
						try(path+"?"+field.JSONName()+"="+escaped, "")
					}
				}
				if route.hasBody && field.Kind() == protoreflect.StringKind && call.rpc != "PutFile" && call.body != zipBody {
					try(call.path(route), withZeroByte(t, valid, field))
				}
			}
		}
	})
}

// withZeroByte spoils one field of a valid body.
func withZeroByte(t *testing.T, valid string, field protoreflect.FieldDescriptor) string {
	body := map[string]any{}
	if valid != "" {
		require.NoError(t, json.Unmarshal([]byte(valid), &body))
	}
	if body[field.JSONName()] = "abcdefgh\x00"; field.IsList() {
		body[field.JSONName()] = []string{"abcdefgh\x00"}
	}
	spoilt, err := json.Marshal(body)
	require.NoError(t, err)
	return string(spoilt)
}

func TestBadRequestsNameTheCause(t *testing.T) {
	t.Parallel()
	admin := warrentest.Start(t, warrentest.Options{}).Admin()
	agent := admin.NewAgent("")
	messages := agent.NewConversation().Path("/messages")
	for _, test := range []struct {
		status          int
		path, body, why string
	}{
		{http.StatusBadRequest, "/agents", `{"name":" "}`, "name is required"},
		{http.StatusBadRequest, "/agents", `{"name":"a","colour":"b"}`, `JSON (line 1:13): unknown field "colour"`},
		{http.StatusBadRequest, "/agents", `{"name":`, "unexpected EOF"},
		{http.StatusBadRequest, "/agents", `{"name":"a","settings":{"maxSteps":1001}}`, "maxSteps must be from 0 to 1000"},
		{http.StatusBadRequest, "/users", `{"username":"bob","password":"short"}`, "from 8 to 256 characters"},
		{http.StatusConflict, "/users", `{"username":"ＡＤＭＩＮ","password":"long enough"}`, "already a user"},
		{http.StatusBadRequest, messages, `{"text":" \n"}`, "needs text or an attachment"},
		{http.StatusBadRequest, messages, `{"text":"a","timeZone":"Mars/Base"}`, "not an IANA name"},
		{http.StatusBadRequest, messages, `{"text":"a","modelId":"gone"}`, "choose another"},
		{http.StatusRequestEntityTooLarge, messages, `{"text":"` + strings.Repeat("x", 1<<20+1) + `"}`, "at most 1 MiB"},
		{http.StatusRequestEntityTooLarge, "/auth/login", strings.Repeat(" ", 16<<10+1), "16 KiB"},
		{http.StatusBadRequest, agent.Path("/grants"), `{"everyone":true,"level":"owner"}`, "run, fork or edit"},
		{http.StatusBadRequest, agent.Path("/grants"), `{"level":"run"}`, "say whom"},
		{http.StatusBadRequest, agent.Path("/grants"), `{"everyone":true,"userId":"` + admin.ID + `","level":"run"}`, "only one"},
		{http.StatusNotFound, agent.Path("/grants"), `{"groupId":"` + admin.ID + `","level":"run"}`, "no such group"},
		{http.StatusBadRequest, agent.Path("/publish"), `{"personalPaths":["MEMORY.md"]}`, "only skills, subagents and knowledge"},
		{http.StatusBadRequest, "/users/me/tokens", `{"name":"a","scope":"read","days":367}`, "from 1 to 366"},
		{http.StatusBadRequest, "/vaults/me/secrets", `{"name":"A","host":"*.example.com","value":"v"}`, "one host name"},
		{http.StatusNotFound, "/agent", `{}`, "the API has no POST"},
	} {
		assert.Contains(t, admin.Refused(test.status, http.MethodPost, test.path, test.body).Message, test.why)
	}
}
