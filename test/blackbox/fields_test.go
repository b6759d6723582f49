package blackbox

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"warren/pkg/growthtest"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

// overlong returns a value for each text and each list in a message, at any depth, by the path of its field.
func overlong(message protoreflect.MessageDescriptor, text string) map[string]any {
	values, fields := map[string]any{}, message.Fields()
	for i := range fields.Len() {
		switch field := fields.Get(i); {
		case field.IsMap():
			values[field.JSONName()] = map[string]string{"a": text}
		case field.IsList() && field.Kind() == protoreflect.StringKind:
			values[field.JSONName()] = []string{text}
			values[field.JSONName()+" many"] = strings.Fields(growthtest.Numbered("a%d ", 60_000))
		case field.IsList() && field.Kind() == protoreflect.MessageKind:
			values[field.JSONName()+" many"] = make([]struct{}, 60_000)
		case field.Kind() == protoreflect.StringKind:
			values[field.JSONName()] = text
		case field.Kind() == protoreflect.MessageKind && field.Message().ParentFile().Package() == "warren.v1":
			for name, value := range overlong(field.Message(), text) {
				values[field.JSONName()+"."+name] = value
			}
		}
	}
	return values
}

// withField sets one of those in a valid body.
func withField(t *testing.T, valid, name string, value any) string {
	body := map[string]any{}
	require.NoError(t, json.Unmarshal([]byte(cmp.Or(valid, "{}")), &body))
	inner, names := body, strings.Split(strings.TrimSuffix(name, " many"), ".")
	for _, name := range names[:len(names)-1] {
		if inner[name] == nil {
			inner[name] = map[string]any{}
		}
		inner = inner[name].(map[string]any)
	}
	inner[names[len(names)-1]] = value
	encoded, err := json.Marshal(body)
	require.NoError(t, err)
	return string(encoded)
}

var (
	// unkept has the fields that are ignored or only compared, in the requests of [calls].
	unkept = []string{"CreateAgent.language", "CreateLinkCode.senderName", "PreviewTrial.stepsOf", "SaveWebSearch.apiKey"}
	// contents has those that are a whole file, and may be larger.
	contents = []string{"EditProposal.text"}
)

// A new field fails here until it has a limit.
func TestEveryFieldHasALimit(t *testing.T) {
	t.Parallel()
	model := fake.Start(t)
	model.Respond(forProps)
	admin, text := warrentest.Start(t, warrentest.Options{Model: model}).Admin(), strings.Repeat("x", 1<<20+1)
	for _, route := range routes() {
		call := calls[slices.IndexFunc(calls, func(call call) bool { return call.rpc == route.Name() })]
		// Under /auth the whole request is held to less.
		if !route.hasBody || strings.HasPrefix(route.template, "/auth/") || call.rpc == "PutFile" || call.body == zipBody {
			continue
		}
		things := &props{admin: admin, owner: admin, member: admin}
		for name, value := range overlong(route.body(), text) {
			if slices.Contains(slices.Concat(unkept, contents), string(call.rpc)+"."+name) || route.inPath(name) {
				continue
			}
			body := withField(t, things.fill(strings.Replace(call.body, "{username}", "admin", 1)), name, value)
			status, answer := answerOf(t, admin, route.verb, things.fill(call.path(route)), body)
			assert.True(t, status/100 == 4 && len(answer) < 1000, "%s.%s: %d with %d bytes: %.200s", call.rpc, name, status, len(answer), answer)
		}
	}
}

// body is the message that a route's body holds.
func (r route) body() protoreflect.MessageDescriptor {
	rule := proto.GetExtension(r.Options(), annotations.E_Http).(*annotations.HttpRule)
	if field := r.Input().Fields().ByName(protoreflect.Name(rule.GetBody())); field != nil {
		return field.Message()
	}
	return r.Input()
}

func (r route) inPath(name string) bool {
	field := r.body().Fields().ByJSONName(name)
	return field != nil && strings.Contains(r.template, "{"+string(field.Name())+"}")
}
