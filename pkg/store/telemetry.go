package store

import (
	"context"
	"database/sql"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/otel/attribute"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/telemetry"
)

// traceQuery names a span as sqlc names the query. It records neither the text nor any value.
func traceQuery(ctx context.Context, engine attribute.KeyValue, query string) trace.Span {
	name := "SQL"
	if rest, named := strings.CutPrefix(query, "-- name: "); named {
		name, _, _ = strings.Cut(rest, " ")
	}
	return traceStatement(ctx, engine, name)
}

func traceStatement(ctx context.Context, engine attribute.KeyValue, name string) trace.Span {
	_, span := telemetry.Within(ctx, name, trace.SpanKindClient)
	if span.IsRecording() {
		span.SetAttributes(engine, semconv.DBQuerySummary(name))
	}
	return span
}

// Measure is for [telemetry.OnScrape].
func (s *Store) Measure(_ context.Context, out chan<- prometheus.Metric) {
	pools := map[string]*sql.DB{"main": s.writer, "heartbeats": s.reserved}
	if s.reader != s.writer {
		pools = map[string]*sql.DB{"writer": s.writer, "readers": s.reader}
	}
	for name, pool := range pools {
		stats, labels := pool.Stats(), prometheus.Labels{"pool": name}
		out <- telemetry.Gauge("warren_db_connections_in_use", "Connections that are taken.", float64(stats.InUse), labels)
		out <- telemetry.Gauge("warren_db_connections_max", "Connections that a pool may have.", float64(stats.MaxOpenConnections), labels)
		out <- telemetry.Counter("warren_db_wait_seconds_total", "Time spent waiting for a connection.", stats.WaitDuration.Seconds(), labels)
	}
}
