package genai_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/telemetry"
	"warren/pkg/telemetry/genai"
	"warren/pkg/tool"
)

type parrot struct{}

func (parrot) Generate(_ context.Context, request model.Request, emit func(model.Delta)) (model.Reply, error) {
	emit(model.Delta{Kind: model.DeltaText})
	return model.Reply{Message: model.Message{Role: model.Assistant, Parts: request.Messages[0].Parts}, Stop: model.StopDone, Usage: model.Usage{Input: 1, Output: 1}}, nil
}

var observed = genai.Model(provider.Config{Provider: "gemini", Model: "flash"}, parrot{})

func foreignCall(t testing.TB) tool.Invocation {
	foreign := tool.Foreign(model.ToolSpec{Name: "private_tool"}, tool.ReadOnly,
		func(json.RawMessage) (tool.Reach, error) { return tool.Reach{}, nil },
		func(context.Context, tool.Env, json.RawMessage) (string, error) { return "private result", nil })
	call, err := tool.Set{foreign}.Prepare(model.Call{Tool: "private_tool", Arguments: `{"a":"private argument"}`})
	require.NoError(t, err)
	return call
}

// record asks the model and calls a tool, and returns the names and the attributes of their spans.
func record(t *testing.T, text string) map[string]string {
	recorder := tracetest.NewSpanRecorder()
	defer telemetry.TraceWith(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)))()
	_, err := observed.Generate(t.Context(), model.Question("private instructions", text), func(model.Delta) {})
	require.NoError(t, err)
	_, err = genai.RunTool(t.Context(), foreignCall(t), tool.Env{})
	require.NoError(t, err)
	recorded := map[string]string{}
	for _, span := range recorder.Ended() {
		recorded["names"] += span.Name() + ";"
		for _, attribute := range span.Attributes() {
			recorded[string(attribute.Key)] = attribute.Value.String()
		}
	}
	return recorded
}

func TestContentIsRecordedOnlyWhenAskedFor(t *testing.T) {
	t.Setenv(genai.ContentVariable, "")
	recorded := record(t, "private question")
	assert.Equal(t, "chat flash;execute_tool external;", recorded["names"])
	assert.Equal(t, "gcp.gemini", recorded["gen_ai.provider.name"])
	assert.NotContains(t, fmt.Sprint(recorded), "private")

	t.Setenv(genai.ContentVariable, "true")
	recorded = record(t, "private question")
	assert.JSONEq(t, `[{"role":"user","parts":[{"type":"text","content":"private question"}]}]`, recorded["gen_ai.input.messages"])
	assert.JSONEq(t, `[{"role":"assistant","parts":[{"type":"text","content":"private question"}],"finish_reason":"stop"}]`, recorded["gen_ai.output.messages"])
	assert.Equal(t, "private result", recorded["gen_ai.tool.call.result"])

	key := "ghp_" + strings.Repeat("aB3", 12)
	long := record(t, key+" "+strings.Repeat("字", 1<<20))["gen_ai.input.messages"]
	assert.NotContains(t, long, key)
	assert.Less(t, len(long), 3000)

	metrics, err := prometheus.DefaultGatherer.Gather()
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(metrics), "external")
	assert.NotContains(t, fmt.Sprint(metrics), "private")
}

// BenchmarkTurn is what telemetry adds to a request, 3 model calls, 2 tool calls and 100 queries.
func BenchmarkTurn(b *testing.B) {
	call, question := foreignCall(b), model.Question("", "")
	turn := telemetry.Handler(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		for range 3 {
			_, _ = observed.Generate(r.Context(), question, func(model.Delta) {})
		}
		for range 2 {
			_, _ = genai.RunTool(r.Context(), call, tool.Env{})
		}
		for range 100 {
			_, span := telemetry.Within(r.Context(), "Query", trace.SpanKindClient)
			telemetry.End(span, nil)
		}
	}))
	measure := func(b *testing.B) {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(b.Context(), http.MethodPost, "/", nil)
		b.ReportAllocs()
		for b.Loop() {
			turn.ServeHTTP(w, r)
		}
	}
	b.Run("untraced", measure)
	defer telemetry.TraceWith(sdktrace.NewTracerProvider(sdktrace.WithSyncer(tracetest.NewNoopExporter())))()
	b.Run("traced", measure)
}
