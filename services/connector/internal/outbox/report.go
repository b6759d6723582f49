package outbox

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/trace"

	"warren/pkg/job"
	"warren/pkg/telemetry"
)

// late is how long a letter may fail before admins are told. Channels often refuse for a moment.
const late = 10 * time.Minute

// report tells the operator of an attempt that failed. The channel's keeper is told by its status.
func (l *letter) report(ctx context.Context, failure error, givenUp bool) error {
	telemetry.Fail(trace.SpanFromContext(ctx), telemetry.ErrorType(failure))
	if !givenUp && l.age < late {
		return nil
	}
	delivery := job.Job{Kind: job.Delivery, Name: "deliver replies", UserID: l.chat.Channel.KeeperID.String, AgentID: l.chat.Channel.AgentID}
	return delivery.Failed(ctx, l.Store, failure)
}
