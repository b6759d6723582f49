package warrentest

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
)

// User is a caller.
type User struct {
	client.Client
	// ID and Name are empty for someone who has not signed in.
	ID, Name string
	t        testing.TB
}

// As signs in as a user who has [Password].
func (u *User) As(name string) *User {
	u.t.Helper()
	signedIn, err := u.Login(Context(u.t), name, Password)
	require.NoError(u.t, err)
	return u.Bearing(signedIn.Token)
}

// Bearing is whoever a token is of.
func (u *User) Bearing(token string) *User {
	u.t.Helper()
	other := *u
	other.Token = token
	var me warrenv1.User
	other.Must(http.MethodGet, "/me", nil, &me)
	other.ID, other.Name = me.GetId(), me.GetUsername()
	return &other
}

// Via is the same user at another gateway, in another test.
func (u *User) Via(t testing.TB, url string) *User {
	other := *u
	other.URL, other.t = url, t
	return &other
}

// Context ends with the user's test.
func (u *User) Context() context.Context {
	return Context(u.t)
}

// Check fails the user's test if there is an error.
func (u *User) Check(err error) {
	u.t.Helper()
	require.NoError(u.t, err)
}

// Must makes a call that has to succeed.
func (u *User) Must(method, path string, request, response proto.Message, headers ...string) {
	u.t.Helper()
	require.NoError(u.t, u.Call(Context(u.t), method, path, request, response, headers...), "%s %s", method, path)
}

// Refused makes a call that has to fail with this status, and returns the error.
func (u *User) Refused(status int, method, path, body string, headers ...string) client.Error {
	u.t.Helper()
	_, _, err := u.Raw(Context(u.t), method, path, []byte(body), headers...)
	var refusal *client.Error
	require.ErrorAs(u.t, err, &refusal, "%s %s", method, path)
	require.Equal(u.t, status, refusal.Status, "%s %s: %v", method, path, refusal)
	return *refusal
}

// Agent is one user's view of an agent.
type Agent struct {
	*User
	ID string
}

// NewAgent creates an agent. Empty instructions give the default ones.
func (u *User) NewAgent(instructions string) *Agent {
	u.t.Helper()
	return u.create(&warrenv1.CreateAgentRequest{Instructions: instructions})
}

// NewAgentIn creates an agent with a permission mode, and rules such as "allow execute git log:*".
func (u *User) NewAgentIn(mode string, rules ...string) *Agent {
	u.t.Helper()
	request := &warrenv1.CreateAgentRequest{PermissionMode: mode}
	for _, rule := range rules {
		request.Rules = append(request.Rules, parseRule(rule))
	}
	return u.create(request)
}

// AddRule adds such a rule to a scope, and returns its path in the API.
func (u *User) AddRule(scope, text string) string {
	u.t.Helper()
	rule, path := parseRule(text), "/policies/"+scope+"/rules"
	u.Must(http.MethodPost, path, &warrenv1.CreateRuleRequest{Behavior: rule.GetBehavior(), Tool: rule.GetTool(), Pattern: rule.GetPattern()}, rule)
	return path + "/" + rule.GetId()
}

func parseRule(text string) *warrenv1.Rule {
	words := append(strings.SplitN(text, " ", 3), "")
	return &warrenv1.Rule{Behavior: words[0], Tool: words[1], Pattern: words[2]}
}

func (u *User) create(request *warrenv1.CreateAgentRequest) *Agent {
	u.t.Helper()
	var created warrenv1.Agent
	request.Name = "Helper"
	u.Must(http.MethodPost, "/agents", request, &created)
	return &Agent{User: u, ID: created.GetId()}
}

// Path is a path under the agent's in the API.
func (a *Agent) Path(rest string) string {
	return "/agents/" + a.ID + rest
}

// Put writes a file and returns its ETag.
func (a *Agent) Put(path, content string, headers ...string) string {
	a.t.Helper()
	_, header, err := a.Raw(Context(a.t), http.MethodPut, client.FilePath(a.ID, path), []byte(content), headers...)
	require.NoError(a.t, err)
	return header.Get("ETag")
}

// File reads a file.
func (a *Agent) File(path string) string {
	a.t.Helper()
	content, _, err := a.Raw(Context(a.t), http.MethodGet, client.FilePath(a.ID, path), nil)
	require.NoError(a.t, err)
	return string(content)
}

// Revisions returns the first page of the history, of one file unless path is empty.
func (a *Agent) Revisions(path string) []*warrenv1.Revision {
	a.t.Helper()
	var page warrenv1.ListRevisionsResponse
	a.Must(http.MethodGet, a.Path("/revisions?path="+path), nil, &page)
	return page.GetRevisions()
}
