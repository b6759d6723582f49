//go:build schema

package blackbox

import (
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/reflect/protoreflect"

	warrenv1 "warren/pkg/api/warren/v1"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

var rounds = flag.Int("rounds", 1, "how many seeds to generate requests from, each on new servers")

// validRequest is one that an operation accepts, on things that no other operation touches.
type validRequest struct {
	Token string            `json:"token"`
	Path  map[string]string `json:"path"`
	Query map[string]string `json:"query"`
	Body  []byte            `json:"body"`
	// refused means that it is not meant to succeed.
	refused bool
}

func TestGeneratedRequestsGetTheAnswersThatAreDescribed(t *testing.T) {
	requireOffline(t)
	for seed := 1; seed <= *rounds; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
				model.Respond(func(request fake.Request) fake.Reply {
					// A model that fails outside a run is an outage, and rightly a 503.
					if len(request.Tools) == 0 || strings.Contains(request.System, talkative) {
						return fake.Say(sketchAnswer)
					}
					return forProps(request)
				})
				admin := server.Admin()
				valid := validRequests(t, server, admin)
				reached := runSchemathesis(t, server, valid, seed)

				admin.Must(http.MethodGet, "/me", nil, nil) // Or all since it was signed out has met only a 401.
				for operation, requests := range valid {
					mayFail := !slices.ContainsFunc(requests, func(request validRequest) bool { return !request.refused })
					assert.True(t, mayFail || reached[operation], "%s never succeeded", operation)
				}
				t.Logf("%d of %d operations succeeded", len(reached), len(valid))
				require.Greater(t, len(reached), len(valid)*4/5)
			})
		})
	}
}

// requireOffline comes first, since generated requests make Warren dial whatever addresses they hold.
func requireOffline(t *testing.T) {
	interfaces, err := net.Interfaces()
	require.NoError(t, err)
	for _, found := range interfaces {
		require.True(t, found.Flags&net.FlagLoopback != 0 || found.Flags&net.FlagUp == 0, "%s is up; run this with make test-schema", found.Name)
	}
}

// talkative is the instructions of the one agent whose runs complete.
const talkative = "Always answer."

// validRequests takes them from calls, by operation id, so a new RPC needs nothing here.
func validRequests(t *testing.T, server *warrentest.Server, admin *warrentest.User) map[string][]validRequest {
	valid := map[string][]validRequest{}
	for _, route := range routes() {
		operation := fmt.Sprintf("%s_%s", route.Parent().Name(), route.Name())
		for _, call := range calls {
			if call.rpc != route.Name() {
				continue
			}
			things := &props{admin: admin, owner: admin, member: admin}
			if route.verb != http.MethodGet && strings.HasPrefix(route.template+"/", "/me/") {
				things.member = server.Member(rand.Text()) // It may erase its caller, or sign them out.
			}
			if route.IsStreamingServer() && strings.Contains(route.template, "{conversation_id}") {
				things.fill("{run_id}") // An empty stream would keep its reader waiting.
			}
			address, err := url.Parse(things.fill(call.path(route)))
			require.NoError(t, err)
			request := validRequest{
				Token: things.member.Token, Path: pathParameters(route, address.Path), Query: map[string]string{}, refused: call.ok != 0,
				Body: []byte(things.fill(strings.Replace(call.body, "{username}", things.member.Name, 1))),
			}
			for name, values := range address.Query() {
				request.Query[name] = values[0]
			}
			valid[operation] = append(valid[operation], request)
		}
	}

	// The default model will be changed.
	var agent warrenv1.Agent
	admin.Must(http.MethodPost, "/agents", &warrenv1.CreateAgentRequest{Name: "Talker", Instructions: talkative, Settings: &warrenv1.AgentSettings{ModelId: "flag"}}, &agent)
	request := func(path map[string]string, body string) validRequest {
		return validRequest{Token: admin.Token, Path: path, Query: map[string]string{}, Body: []byte(body)}
	}
	none, chat := map[string]string{}, `{"model":"Talker","messages":[{"role":"user","content":"Hi"}]`
	maps.Copy(valid, map[string][]validRequest{
		"OpenAI_ListModels":           {request(none, "")},
		"OpenAI_GetModel":             {request(map[string]string{"model": agent.GetId()}, "")},
		"OpenAI_CreateChatCompletion": {request(none, chat+`}`), request(none, chat+`,"stream":true}`)},
	})
	return valid
}

func pathParameters(route route, path string) map[string]string {
	values := regexp.MustCompile("^" + placeholder.ReplaceAllString(route.template, "(.+)") + "$").FindStringSubmatch(path)
	parameters := map[string]string{}
	for i, name := range placeholder.FindAllString(route.template, -1) {
		parameters[route.Input().Fields().ByName(protoreflect.Name(strings.Trim(name, "{}"))).JSONName()] = values[i+1]
	}
	return parameters
}

// runSchemathesis gives it the file that the server itself serves, and returns the operations that had a 2xx.
func runSchemathesis(t *testing.T, server *warrentest.Server, valid map[string][]validRequest, seed int) map[string]bool {
	work, own := t.TempDir(), filepath.Join(warrentest.Root(), "test", "schemathesis")
	encoded, err := json.Marshal(valid)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(work, "valid.json"), encoded, 0o600))

	command := exec.CommandContext(t.Context(), "python-with-schemathesis", "-B", "-c", "from schemathesis.cli import schemathesis; schemathesis()",
		"--config-file", filepath.Join(own, "schemathesis.toml"), "run", server.URL+"/api/openapi.json", fmt.Sprint("--seed=", seed), "--no-color",
		"--checks=not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance")
	command.Dir = work
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + work, "PYTHONUTF8=1", "PYTHONHASHSEED=0",
		fmt.Sprint("SEED=", seed), "SCHEMATHESIS_HOOKS=" + filepath.Join(own, "hooks.py"),
	}
	output, err := command.CombinedOutput()
	t.Logf("%s", output)
	require.NoError(t, err, "Warren logged:\n%s", strings.Join(regexp.MustCompile(`.*request failed.*`).FindAllString(server.Output(), 50), "\n"))

	statuses, err := os.ReadFile(filepath.Join(work, "statuses.txt"))
	require.NoError(t, err)
	reached := map[string]bool{}
	for line := range strings.Lines(string(statuses)) {
		if operation, status, _ := strings.Cut(line, " "); status[0] == '2' {
			reached[operation] = true
		}
	}
	return reached
}
