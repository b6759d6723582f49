package bus

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"warren/pkg/telemetry"
)

// Measure is for [telemetry.OnScrape].
func (b *Bus) Measure(_ context.Context, out chan<- prometheus.Metric) {
	connected := 0.0
	if b.carrier.connected() {
		connected = 1
	}
	out <- telemetry.Gauge("warren_bus_connected", "Whether this process has the bus.", connected, nil)
	for fate, count := range map[string]uint64{"sent": b.sent.Load(), "received": b.received.Load(), "unsent": b.unsent.Load()} {
		out <- telemetry.Counter("warren_bus_messages_total", "Messages on the bus.", float64(count), prometheus.Labels{"fate": fate})
	}
}
