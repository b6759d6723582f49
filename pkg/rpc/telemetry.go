package rpc

import (
	"context"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"warren/pkg/telemetry"
)

// Calls are traced here and not by otelgrpc, which would record their status
// messages, and believe a trace header before the call has been authenticated.

var answered = promauto.NewCounterVec(prometheus.CounterOpts{
	Name: "warren_grpc_calls_total", Help: "Calls that this service has answered.",
}, []string{"method", "code"})

func traceCall(ctx context.Context, method string) (context.Context, trace.Span) {
	ctx, span := startSpan(ctx, method, trace.SpanKindClient)
	if parent := telemetry.Parent(ctx); parent != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, telemetry.ParentHeader, parent)
	}
	return ctx, span
}

// traceAnswer is only for a call that has been authenticated.
func traceAnswer(ctx context.Context, method string) context.Context {
	if parents := metadata.ValueFromIncomingContext(ctx, telemetry.ParentHeader); len(parents) == 1 {
		ctx, _ = startSpan(telemetry.Under(ctx, parents[0]), method, trace.SpanKindServer)
	}
	return ctx
}

func startSpan(ctx context.Context, method string, kind trace.SpanKind) (context.Context, trace.Span) {
	name := strings.TrimPrefix(method, "/")
	ctx, span := telemetry.Within(ctx, name, kind)
	if span.IsRecording() {
		span.SetAttributes(semconv.RPCSystemNameGRPC, semconv.RPCMethod(name))
	}
	return ctx, span
}

// endSpan takes an error as gRPC has it.
func endSpan(span trace.Span, err error) {
	if span.IsRecording() {
		span.SetAttributes(semconv.RPCResponseStatusCode(codeName(err)))
		if err != nil {
			telemetry.Fail(span, codeName(err))
		}
	}
	span.End()
}

func endAnswer(ctx context.Context, method string, err error) {
	answered.WithLabelValues(strings.TrimPrefix(method, "/"), codeName(err)).Inc()
	endSpan(trace.SpanFromContext(ctx), err)
}

func codeName(err error) string {
	return code.Code_name[int32(status.Code(err))]
}
