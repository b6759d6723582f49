package fakeprovider_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	fake "warren/test/fakeprovider"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

const (
	chat      = "/chat/completions"
	responses = "/responses"
	messages  = "/messages"

	hi     = `{"role":"user","content":"Hi"}`
	result = `{"role":"tool","tool_call_id":"a","content":"x"}`
)

func post(t *testing.T, server *fake.Server, path, fields string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL+path, strings.NewReader(`{`+fields+`,"model":"m","stream":true}`))
	require.NoError(t, err)
	req.Header.Set("Anthropic-Version", "2026-10-21")
	req.Close = true
	res, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	require.NoError(t, err)
	return res.StatusCode, string(body)
}

func history(messages ...string) string { return `"messages":[` + strings.Join(messages, ",") + `]` }
func claude(messages ...string) string  { return `"max_tokens":9,` + history(messages...) }

func calling(id, name, arguments string) string {
	return `{"role":"assistant","tool_calls":[{"id":"` + id + `","function":{"name":"` + name + `","arguments":"` + arguments + `"}}]}`
}

func offering(schema string) string {
	return history(hi) + `,"tools":[{"input_schema":` + schema + `,"name":"f","function":{"name":"f","parameters":` + schema + `}}]`
}

// The adapters' suite means something only if these requests are refused.
func TestWhatProvidersRefuseIsRefused(t *testing.T) {
	t.Parallel()
	for says, test := range map[string]struct {
		dialect      fake.Dialect
		path, fields string
	}{
		"not followed by their results":  {fake.OpenAI, chat, history(hi, calling("a", "f", "{}"), hi)},
		"answers no call":                {fake.OpenAI, chat, history(hi, result)},
		"is not unique":                  {fake.OpenAI, chat, history(hi, calling("a", "f", "{}"), result, calling("a", "f", "{}"), result)},
		"{1,40}":                         {fake.OpenAI, chat, history(hi, calling(strings.Repeat("a", 41), "f", "{}"))},
		"the name":                       {fake.OpenAI, chat, history(hi, calling("a", "f g", "{}"), result)},
		"must be a JSON object":          {fake.DashScope, chat, history(hi, calling("a", "f", "{"), result)},
		"must have content or calls":     {fake.DeepSeek, chat, history(hi, `{"role":"assistant","reasoning_content":"Hmm"}`, hi)},
		"must be passed back":            {fake.DeepSeek, chat, history(hi, calling("a", "f", "{}"), result) + `,"tools":[{}]`},
		"reasoning_content is missing":   {fake.Kimi, chat, history(hi, calling("a", "f", "{}"), result)},
		"roles must alternate":           {fake.LlamaCpp, chat, history(hi, hi)},
		"temperature":                    {fake.Kimi, chat, history(hi) + `,"temperature":0`},
		"developer":                      {fake.GLM, chat, history(`{"role":"developer","content":"x"}`, hi)},
		"unknown field: store":           {fake.GLM, chat, history(hi) + `,"store":false`},
		"tools with reasoning":           {fake.OpenAI, chat, offering(`{"type":"object"}`) + `,"reasoning_effort":"low"`},
		"object at its root":             {fake.OpenAI, chat, offering(`{"type":"string"}`)},
		"missing items":                  {fake.OpenAI, chat, offering(`{"type":"object","properties":{"a":{"type":"array"}}}`)},
		"inside anyOf":                   {fake.Kimi, chat, offering(`{"type":"object","anyOf":[]}`)},
		"items must be an object":        {fake.Kimi, chat, offering(`{"type":"object","properties":{"a":{"items":[]}}}`)},
		"signature in reasoning_details": {fake.OpenRouter, chat, history(hi, `{"role":"assistant","content":"x","reasoning_details":[{}]}`, hi)},
		"could not be verified":          {fake.OpenAI, responses, `"input":[{"type":"reasoning","id":"rs_1"}]`},
		"required 'reasoning' item":      {fake.OpenAI, responses, `"input":[{"role":"assistant","id":"msg_1_after_rs_1","content":"x"}]`},
		"max_tokens: Field required":     {fake.Anthropic, messages, history(hi)},
		"oneOf at the top level":         {fake.Anthropic, messages, `"max_tokens":9,` + offering(`{"type":"object","oneOf":[]}`)},
		"prefill":                        {fake.Anthropic, messages, claude(hi, `{"role":"assistant","content":"x"}`)},
		"non-empty content":              {fake.Anthropic, messages, claude(hi, `{"role":"assistant","content":[]}`, hi)},
		"the call id": {fake.Anthropic, messages, claude(hi,
			`{"role":"assistant","content":[{"type":"tool_use","id":"functions.f:0","name":"f","input":{}}]}`, hi)},
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			server := fake.Start(t, fake.As(test.dialect))
			status, _ := post(t, server, test.path, test.fields)
			require.Equal(t, http.StatusBadRequest, status)
			require.Contains(t, server.Requests()[0].Refusal, says)
		})
	}
}

func TestASignatureHoldsOnlyForItsThoughtPrefixAndServer(t *testing.T) {
	t.Parallel()
	server, foreign := fake.Start(t), fake.Start(t)
	server.Respond(func(fake.Request) fake.Reply { return fake.Reply{Reasoning: []string{"Hmm"}} })
	_, stream := post(t, server, messages, claude(hi))
	signature := regexp.MustCompile(`"signature":"([^"]+)"`).FindStringSubmatch(stream)[1]
	replay := func(server *fake.Server, first, thought, signature string) string {
		answer := `{"role":"assistant","content":[{"type":"thinking","thinking":"` + thought + `","signature":"` + signature + `"},{"type":"text","text":"x"}]}`
		_, body := post(t, server, messages, claude(first, answer, hi))
		return body
	}

	require.Contains(t, replay(server, hi, "Hmm", signature), "message_stop")
	require.Contains(t, replay(server, hi, "Hmm", ""), "Invalid `signature`")
	require.Contains(t, replay(server, hi, "Aha", signature), "Invalid `signature`")
	require.Contains(t, replay(foreign, hi, "Hmm", signature), "Invalid `signature`")
	require.Contains(t, replay(server, `{"role":"user","content":"Ho"}`, "Hmm", signature), "bound to a different conversation")
}

func TestALimitInTheWrongFieldIsIgnored(t *testing.T) {
	t.Parallel()
	server := fake.Start(t, fake.As(fake.DeepSeek))
	server.Queue(fake.Say("a", "b"))
	_, stream := post(t, server, chat, history(hi)+`,"max_completion_tokens":1`)
	require.Contains(t, stream, `"finish_reason":"stop"`)
}

func TestOllamaDropsTheOldestMessagesSilently(t *testing.T) {
	t.Parallel()
	server := fake.Start(t, fake.As(fake.Ollama), fake.ContextWindow(100))
	server.Queue(fake.Say("a"))
	status, _ := post(t, server, chat, history(`{"role":"user","content":"`+strings.Repeat("a", 1000)+`"}`, hi))
	require.Equal(t, http.StatusOK, status)
	require.Equal(t, []fake.Message{{Role: fake.User, Text: "Hi"}}, server.Requests()[0].Messages)
}

func TestWithoutLogNothingIsKept(t *testing.T) {
	t.Parallel()
	server := fake.Start(t, fake.WithoutLog())
	_, body := post(t, server, chat, history(hi))
	require.Contains(t, body, "no reply scripted")
	require.Empty(t, server.Requests())
}
