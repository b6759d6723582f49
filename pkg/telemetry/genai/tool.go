package genai

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/fault"
	"warren/pkg/telemetry"
	"warren/pkg/tool"
)

var toolTimes = promauto.NewHistogramVec(prometheus.HistogramOpts{
	Name: "warren_tool_call_duration_seconds", Help: "Calls to tools that were allowed to run.", Buckets: telemetry.SlowBuckets,
}, []string{"tool", "outcome"})

// foreignTool stands for every tool of an MCP server or an HTTP API, whose names their users choose.
const foreignTool = "external"

// RunTool runs a call, and observes that.
func RunTool(ctx context.Context, call tool.Invocation, env tool.Env) (string, error) {
	name, began := call.Tool.Spec.Name, time.Now()
	if call.Tool.IsForeign() {
		name = foreignTool
	}
	ctx, span := telemetry.Begin(ctx, "execute_tool", trace.SpanKindInternal)
	defer span.End()
	result, err := call.Run(ctx, env)

	outcome := toolOutcome(ctx, err)
	toolTimes.WithLabelValues(name, outcome).Observe(time.Since(began).Seconds())
	if !span.IsRecording() {
		return result, err
	}
	if RecordsContent() {
		name = call.Tool.Spec.Name
		span.SetAttributes(semconv.GenAIToolCallArgumentsKey.String(clip(string(call.Arguments))), semconv.GenAIToolCallResultKey.String(clip(result)))
	}
	span.SetName("execute_tool " + name)
	span.SetAttributes(semconv.GenAIOperationNameExecuteTool, semconv.GenAIToolName(name), semconv.GenAIToolCallID(env.OperationID))
	if outcome != "ok" && outcome != "waiting" {
		telemetry.Fail(span, outcomeOf(ctx, err))
	}
	return result, err
}

// toolOutcome tells a mistake, which the model can put right, from a failure.
func toolOutcome(ctx context.Context, err error) string {
	_, pending := errors.AsType[*tool.Pending](err)
	refusal, refused := fault.As(err)
	switch {
	case err == nil:
		return "ok"
	case pending:
		return "waiting"
	case ctx.Err() != nil:
		return "cancelled"
	case refused && refusal.Kind != fault.Unavailable:
		return "refused"
	case errors.Is(err, tool.ErrLost):
		return "unknown"
	}
	return "failed"
}
