package blackbox

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// caller is one kind of caller.
type caller struct {
	kind string
	*warrentest.User
	// person is the same user, signed in, who makes what is theirs. It is nil for one who can't.
	person *warrentest.User
	// level is theirs with the agent, and grant is what gives it.
	level need
	grant string
	admin bool
	// scope is empty unless they use an API token.
	scope string
}

// want is the specification.
func (c caller) want(call call, route route) int {
	reads := route.verb == http.MethodGet
	switch {
	case call.need == nothing:
	case c.person == nil:
		return http.StatusUnauthorized
	case c.scope == "read" && !reads, c.scope == "chat" && !reads && !call.chat, c.scope != "" && call.inPerson:
		return http.StatusForbidden
	case call.orAdmin && c.admin:
	case call.need == anAdmin && !c.admin:
		return http.StatusForbidden
	case call.need >= kept && c.level < call.need && (c.level < run || call.hidden):
		return http.StatusNotFound
	case call.need >= kept && c.level < call.need:
		return http.StatusForbidden
	}
	return cmp.Or(call.ok, http.StatusOK)
}

func callers(server *warrentest.Server, admin, owner *warrentest.User) []caller {
	all := []caller{
		{kind: "anonymous", User: server.Anonymous()},
		{kind: "owner", User: owner, person: owner, level: own},
		{kind: "admin", User: admin, person: admin, admin: true},
	}
	for _, member := range []caller{
		{kind: "stranger"}, {kind: "revoked", level: kept, grant: "edit"},
		{kind: "run", level: run, grant: "run"}, {kind: "fork", level: fork, grant: "fork"}, {kind: "edit", level: edit, grant: "edit"},
	} {
		member.User = server.Member(member.kind)
		member.person = member.User
		all = append(all, member)
	}
	for _, scope := range []string{"read", "chat", "write"} {
		token, _ := owner.NewToken("me", scope)
		all = append(all, caller{kind: "owner's " + scope + " token", User: token, person: owner, level: own, scope: scope})
	}
	for _, scope := range []string{"write", "admin"} {
		token, _ := admin.NewToken("me", scope)
		all = append(all, caller{kind: "admin's " + scope + " token", User: token, person: admin, admin: scope == "admin", scope: scope})
	}
	disabled := server.Member("disabled")
	token, _ := disabled.NewToken("me", "write")
	admin.Disable(disabled, true)
	return append(all, caller{kind: "disabled", User: disabled, grant: "edit"}, caller{kind: "disabled user's token", User: token, grant: "edit"})
}

// personal matches the placeholders for what is one user's alone, whoever else has the agent.
var personal = regexp.MustCompile(`\{(conversation_id|run_id|answered_run_id|revision_id|path|approval_id|own_secret_id|own_rule_id|connection_id|schedule_id|lesson_id|waiting_lesson_id)\}|me/tokens/`)

func TestEveryCallChecksEveryKindOfCaller(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		model.Respond(forProps)
		admin, owner, bystander := server.Admin(), server.Member("owner"), server.Member("bystander")
		callers := callers(server, admin, owner)

		for _, route := range routes() {
			rows := slices.DeleteFunc(slices.Clone(calls), func(call call) bool { return call.rpc != route.Name() })
			require.NotEmpty(t, rows, "%s needs a row in calls", route.Name())
			for _, call := range rows {
				require.Equal(t, call.need == nothing, strings.HasPrefix(route.template, "/auth/"), route.Name())
				// Those who can't have anything of their own are all refused, so they share one set.
				shared := &props{admin: admin, owner: owner, member: bystander}
				for _, caller := range callers {
					own := &props{admin: admin, owner: owner, member: caller.person, level: caller.grant}
					if caller.person == nil || call.need >= kept && caller.level < kept || call.need == anAdmin && caller.level < kept && !caller.admin {
						own = shared
					}
					body := strings.Replace(call.body, "{username}", caller.Name, 1)
					path, body := own.fill(call.path(route)), own.fill(body)
					switch {
					case own.agent != nil && caller.kind == "revoked" && !strings.HasPrefix(path, "/bin/"):
						own.fill("{conversation_id}")
						own.agent.Unshare(caller.User)
					case own.agent != nil && caller.kind == "disabled" && !strings.HasPrefix(path, "/bin/"):
						own.agent.Share(caller.User, caller.grant)
					}
					status, answer := answerOf(t, caller.User, route.verb, path, body)
					assert.Equal(t, caller.want(call, route), status, "%s as %s: %s %s: %.200s", route.Name(), caller.kind, route.verb, path, answer)
				}
			}
		}
	})
}

func TestNoLevelReachesWhatIsAnothers(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, model *fake.Server) {
		model.Respond(forProps)
		admin, owner, editor := server.Admin(), server.Member("owner"), server.Member("editor")
		theirs := &props{admin: admin, owner: owner, member: server.Member("ada")}
		theirs.fill("{agent_id}")
		theirs.agent.Share(editor, "edit")
		theirs.agent.Share(admin, "edit")
		tried := 0
		for _, route := range routes() {
			for _, call := range calls {
				// Putting a file at the same path makes another, in the caller's own workspace.
				if call.rpc != route.Name() || call.rpc == "PutFile" || !personal.MatchString(call.path(route)+call.body) {
					continue
				}
				for _, other := range []*warrentest.User{owner, editor, admin} {
					status, answer := answerOf(t, other, route.verb, theirs.fill(call.path(route)), theirs.fill(call.body))
					assert.Equal(t, http.StatusNotFound, status, "%s as %s: %s", route.Name(), other.Name, answer)
					tried++
				}
			}
		}
		require.Greater(t, tried, 50)
	})
}
