package run

import (
	"context"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.opentelemetry.io/otel/attribute"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/journal"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

var endings = promauto.NewCounterVec(prometheus.CounterOpts{
	Name: "warren_runs_ended_total", Help: "Runs that this process ended. Only one that failed has a reason.",
}, []string{"status", "reason"})

// Trace starts the span of a claim, under the request or the run that queued this one. It
// links to the claim before and to the approval between them, if there were any.
func (c *Claim) Trace(ctx context.Context) (context.Context, trace.Span) {
	ctx, span := telemetry.Begin(telemetry.Under(ctx, c.traceParent), "invoke_agent", trace.SpanKindInternal)
	if !span.IsRecording() {
		return ctx, span
	}
	span.SetAttributes(
		semconv.GenAIOperationNameInvokeAgent, semconv.GenAIConversationID(c.ConversationID), attribute.String("warren.agent.id", c.AgentID),
		attribute.String("warren.run.id", c.RunID), attribute.Int64("warren.run.epoch", c.Epoch), attribute.Int("warren.run.strikes", c.Strikes))
	for earlier := range strings.FieldsSeq(c.traceLinks) {
		span.AddLink(trace.LinkFromContext(telemetry.Under(ctx, earlier)))
	}
	// This can't wait for the claim's end, which a runner that dies never reaches. A failure costs only a link.
	_ = c.lease.store.Write().NoteClaimSpan(ctx, db.NoteClaimSpanParams{ID: c.RunID, Epoch: c.Epoch, TraceLinks: telemetry.Parent(ctx)})
	return ctx, span
}

// noteEnd is for a run whose end has been committed.
func noteEnd(ctx context.Context, ended *journal.RunEnded) {
	span, reason := trace.SpanFromContext(ctx), ""
	if ended.Failure != nil {
		reason = ended.Failure.Reason
		telemetry.Fail(span, reason)
	}
	span.SetAttributes(attribute.String("warren.run.status", string(ended.Status)))
	endings.WithLabelValues(string(ended.Status), reason).Inc()
}
