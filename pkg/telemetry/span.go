package telemetry

import (
	"context"
	"sync/atomic"

	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"
)

// tracer is nil while nothing is traced.
var tracer atomic.Pointer[trace.Tracer]

// noSpan does nothing, and is not recording.
var noSpan = trace.SpanFromContext(context.Background())

// TraceWith makes all spans with a provider, until stop is called.
func TraceWith(provider trace.TracerProvider) (stop func()) {
	tracer.Store(new(provider.Tracer("warren", trace.WithSchemaURL(semconv.SchemaURL))))
	return func() { tracer.Store(nil) }
}

// Begin starts a span, and with it a trace if ctx has none. While nothing is traced
// it allocates nothing, so work out attributes only if the span IsRecording.
func Begin(ctx context.Context, name string, kind trace.SpanKind) (context.Context, trace.Span) {
	current := tracer.Load()
	if current == nil {
		return ctx, noSpan
	}
	return (*current).Start(ctx, name, trace.WithSpanKind(kind))
}

// Within is [Begin] for what is of interest only as part of something else, such
// as a query. Heartbeats and polls would otherwise be most of all traces.
func Within(ctx context.Context, name string, kind trace.SpanKind) (context.Context, trace.Span) {
	if !trace.SpanContextFromContext(ctx).IsSampled() {
		return ctx, noSpan
	}
	return Begin(ctx, name, kind)
}

// Untraced keeps what follows out of the trace, which something that lasts for hours would swamp.
func Untraced(ctx context.Context) context.Context {
	return trace.ContextWithSpan(ctx, noSpan)
}

// End ends a span, as failed unless err is nil.
func End(span trace.Span, err error) {
	if err != nil && span.IsRecording() {
		Fail(span, ErrorType(err))
	}
	span.End()
}

// Fail marks a span with a word from a fixed set.
func Fail(span trace.Span, errorType string) {
	span.SetAttributes(semconv.ErrorTypeKey.String(errorType))
	span.SetStatus(codes.Error, "")
}

// ParentHeader is W3C's name for what [Parent] returns.
const ParentHeader = "traceparent"

// Parent names the span of ctx, for another process or a later time to go on from. It is empty if there is none.
func Parent(ctx context.Context) string {
	if !trace.SpanContextFromContext(ctx).IsValid() {
		return ""
	}
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier[ParentHeader]
}

// Under puts ctx under a [Parent], which must come from Warren itself: it decides whether the trace is kept.
func Under(ctx context.Context, parent string) context.Context {
	if parent == "" {
		return ctx
	}
	return propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{ParentHeader: parent})
}
