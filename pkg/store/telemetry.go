package store

import (
	"cmp"
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/otel/attribute"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"warren/pkg/telemetry"
)

// traceQuery names a span as sqlc names the query. It records neither the text nor any value.
func traceQuery(ctx context.Context, engine attribute.KeyValue, query string) trace.Span {
	name, _ := header(query)
	return traceStatement(ctx, engine, cmp.Or(name, "SQL"))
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
	pools := map[string]*fairPool{"main": s.writer, "heartbeats": s.reserved}
	if s.reader != s.writer {
		pools = map[string]*fairPool{"writer": s.writer, "readers": s.reader}
	}
	for name, pool := range pools {
		taken, waited := pool.places.usage()
		labels := prometheus.Labels{"pool": name}
		out <- telemetry.Gauge("warren_db_connections_in_use", "Connections that are taken.", float64(taken), labels)
		out <- telemetry.Gauge("warren_db_connections_max", "Connections that a pool may have.", float64(pool.places.size), labels)
		out <- telemetry.Counter("warren_db_wait_seconds_total", "Time spent waiting for a connection.", waited.Seconds(), labels)
	}
}
