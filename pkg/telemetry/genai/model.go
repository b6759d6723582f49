// Package genai traces and counts calls to models and tools, by version 1.41 of
// OpenTelemetry's conventions for generative AI. It wraps them from outside, so
// neither the harness nor an adapter knows of it.
package genai

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/model"
	"warren/pkg/model/provider"
	"warren/pkg/telemetry"
)

var (
	modelTimes = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "warren_model_call_duration_seconds", Help: "Calls to models, each with its retries.", Buckets: telemetry.SlowBuckets,
	}, []string{"provider", "operation", "outcome"})
	firstTokenTimes = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "warren_model_first_token_seconds", Help: "Time until a model's answer began.", Buckets: telemetry.SlowBuckets,
	}, []string{"provider"})
	tokens = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "warren_model_tokens_total", Help: "Tokens that providers reported. Those of the caches are also part of input.",
	}, []string{"provider", "type"})
)

// conventionalNames has the providers that the conventions call something else.
var conventionalNames = map[string]string{"gemini": "gcp.gemini", "azure": "azure.ai.openai"}

// finishReasons are the conventions' words.
var finishReasons = map[model.Stop]string{model.StopDone: "stop", model.StopLength: "length", model.StopRefused: "content_filter"}

// target is a model as an admin has configured it.
type target struct{ provider, name string }

func targetOf(config provider.Config) target {
	return target{provider: cmp.Or(conventionalNames[config.Provider], config.Provider), name: config.Model}
}

// call is one that is under way.
type call struct {
	target
	operation string
	span      trace.Span
	began     time.Time
}

func (t target) begin(ctx context.Context, operation string) (context.Context, call) {
	ctx, span := telemetry.Begin(ctx, operation, trace.SpanKindClient)
	if span.IsRecording() {
		span.SetName(operation + " " + t.name)
		span.SetAttributes(semconv.GenAIOperationNameKey.String(operation), semconv.GenAIProviderNameKey.String(t.provider), semconv.GenAIRequestModel(t.name))
	}
	return ctx, call{target: t, operation: operation, span: span, began: time.Now()}
}

func (c call) end(ctx context.Context, used model.Usage, err error) {
	defer c.span.End()
	outcome := outcomeOf(ctx, err)
	modelTimes.WithLabelValues(c.provider, c.operation, outcome).Observe(time.Since(c.began).Seconds())
	if err != nil {
		telemetry.Fail(c.span, outcome)
		return
	}
	tokens.WithLabelValues(c.provider, "input").Add(float64(max(used.Input, 0)))
	tokens.WithLabelValues(c.provider, "output").Add(float64(max(used.Output, 0)))
	tokens.WithLabelValues(c.provider, "cache_read").Add(float64(max(used.CacheRead, 0)))
	tokens.WithLabelValues(c.provider, "cache_write").Add(float64(max(used.CacheWrite, 0)))
	if c.span.IsRecording() && used != (model.Usage{}) {
		c.span.SetAttributes(semconv.GenAIUsageInputTokens(used.Input), semconv.GenAIUsageOutputTokens(used.Output),
			semconv.GenAIUsageCacheReadInputTokens(used.CacheRead), semconv.GenAIUsageCacheCreationInputTokens(used.CacheWrite))
	}
}

// outcomeOf blames nobody for a call that was stopped, unless that was for the model's being too slow.
func outcomeOf(ctx context.Context, err error) string {
	switch {
	case err == nil:
		return "ok"
	case ctx.Err() != nil && !errors.As(err, new(*model.Error)):
		return "cancelled"
	}
	return telemetry.ErrorType(err)
}

// Model observes the model of a profile. Give it one that retries: a span is for the whole call.
func Model(config provider.Config, next model.Model) model.Model {
	return observedModel{target: targetOf(config), next: next}
}

type observedModel struct {
	target
	next model.Model
}

func (m observedModel) Generate(ctx context.Context, request model.Request, emit func(model.Delta)) (model.Reply, error) {
	ctx, call := m.begin(ctx, "chat")
	var first time.Duration
	reply, err := m.next.Generate(ctx, request, func(delta model.Delta) {
		if first == 0 {
			first = time.Since(call.began)
			firstTokenTimes.WithLabelValues(m.provider).Observe(first.Seconds())
		}
		emit(delta)
	})
	if span := call.span; span.IsRecording() {
		span.SetAttributes(semconv.GenAIRequestStream(true))
		if first > 0 {
			span.SetAttributes(semconv.GenAIResponseTimeToFirstChunk(first.Seconds()))
		}
		if err == nil {
			span.SetAttributes(semconv.GenAIResponseFinishReasons(finishReason(reply)))
		}
		if RecordsContent() {
			span.SetAttributes(conversation(request, reply)...)
		}
	}
	call.end(ctx, reply.Usage, err)
	return reply, err
}

func finishReason(reply model.Reply) string {
	if reply.Stop == model.StopDone && len(reply.Message.Calls()) > 0 {
		return "tool_call"
	}
	return finishReasons[reply.Stop]
}

// Embedder is [Model] for an embedding model. Its texts are never recorded.
func Embedder(config provider.Config, next model.Embedder) model.Embedder {
	return observedEmbedder{target: targetOf(config), Embedder: next}
}

type observedEmbedder struct {
	target
	model.Embedder
}

func (e observedEmbedder) Embed(ctx context.Context, texts []string) ([][]float32, model.Usage, error) {
	ctx, call := e.begin(ctx, "embeddings")
	vectors, used, err := e.Embedder.Embed(ctx, texts)
	call.end(ctx, used, err)
	return vectors, used, err
}
