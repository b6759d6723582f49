package provider_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/model"
	"warren/pkg/model/provider"
)

// answering gives every request the same answer, and opens no connection.
type answering struct {
	status int
	body   string
}

func (a answering) RoundTrip(request *http.Request) (*http.Response, error) {
	header := http.Header{"Content-Type": {"text/event-stream"}}
	return &http.Response{StatusCode: a.status, Header: header, Body: io.NopCloser(strings.NewReader(a.body)), Request: request}, nil
}

func events(data ...string) string { return "data: " + strings.Join(data, "\n\ndata: ") + "\n\n" }

// In every dialect, a provider's bytes become a model's error, or an answer whose calls can each get a result.
func FuzzAnswers(f *testing.F) {
	for _, seed := range []string{
		events(`{"choices":[{"delta":{"content":"Hi","tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{}"}},{"index":0,"id":"a","function":{"name":"g","arguments":{}}}]},"finish_reason":"stop"}]}`, "[DONE]"),
		events(`{"candidates":[{"content":{"parts":[{"text":"Hi"},{"functionCall":{"name":"f","args":{}}}]},"finishReason":"STOP"}]}`),
		events(`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"f"}}`,
			`{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{}"}}`,
			`{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`, `{"type":"message_stop"}`),
		events(`{"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","call_id":"a","name":"f","arguments":"{}"}}`, `{"type":"response.completed","response":{}}`),
		events(`{"error":{"code":429,"message":"try again in 1m3.5s"}}`),
		`[{"error":{"message":"prompt is too long"}}]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, dialect := range []string{"deepseek", "openai-responses", "anthropic", "gemini"} {
			for _, status := range []int{http.StatusOK, http.StatusBadRequest} {
				subject, err := provider.New(provider.Config{Provider: dialect, BaseURL: "https://models.invalid", Model: "m", APIKey: "key"}, &http.Client{Transport: answering{status, body}})
				require.NoError(t, err)
				reply, err := subject.Generate(t.Context(), model.Question("Be brief.", "Hi"), func(model.Delta) {})
				if err != nil {
					require.ErrorAs(t, err, new(*model.Error), dialect)
					continue
				}
				require.Equal(t, http.StatusOK, status, dialect)
				ids := map[string]bool{"": true}
				for _, call := range reply.Message.Calls() {
					require.False(t, ids[call.ID], "%s: the id %q", dialect, call.ID)
					ids[call.ID] = true
				}
			}
		}
	})
}
