package runner

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"warren/pkg/channel"
	"warren/pkg/job"
	"warren/pkg/run"
	"warren/pkg/telemetry"
)

// Measure is for [telemetry.OnScrape]. Every runner reports the installation's queue, so take the highest and not the sum.
func (r *Runner) Measure(ctx context.Context, out chan<- prometheus.Metric) {
	active, takeovers := r.scheduler.Load()
	out <- telemetry.Gauge("warren_runs_active", "Runs that this runner is driving.", float64(active), nil)
	out <- telemetry.Gauge("warren_runs_max", "Runs that this runner may drive at once.", float64(r.config.MaxRuns), nil)
	out <- telemetry.Counter("warren_run_takeovers_total", "Runs that this runner freed from one that had died.", float64(takeovers), nil)

	lines, err := run.Census(ctx, r.config.Store)
	if err != nil {
		r.config.Log.WarnContext(ctx, "the queue is missing from a scrape", "error", err)
		return
	}
	for _, line := range lines {
		out <- telemetry.Gauge("warren_runs_open", "The installation's runs that have not ended.", float64(line.Runs), prometheus.Labels{"state": line.State})
		if line.State == run.Queued {
			out <- telemetry.Gauge("warren_runs_queued", "The installation's runs that wait only for a runner.", float64(line.Runs), nil)
			out <- telemetry.Gauge("warren_runs_queued_oldest_seconds", "The longest that one of those has waited.", line.Oldest.Seconds(), nil)
		}
	}
	job.Failures{Store: r.config.Store}.Measure(ctx, out)
	r.measureChats(ctx, out)
}

// measureChats is not the connector's, since the figures matter most when there is none.
func (r *Runner) measureChats(ctx context.Context, out chan<- prometheus.Metric) {
	backlogs, err := channel.Census(ctx, r.config.Store)
	if err != nil {
		r.config.Log.WarnContext(ctx, "chats are missing from a scrape", "error", err)
	}
	for _, backlog := range backlogs {
		box := prometheus.Labels{"box": backlog.Box}
		out <- telemetry.Gauge("warren_chat_messages_waiting", "Channels' messages that have not been handled, or not been delivered.", float64(backlog.Messages), box)
		out <- telemetry.Gauge("warren_chat_oldest_seconds", "The longest that one of those has waited.", backlog.Oldest.Seconds(), box)
	}
}
