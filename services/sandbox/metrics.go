package sandbox

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"warren/pkg/telemetry"
)

var (
	byDriver = []string{"driver"}

	sandboxesOpen = promauto.NewGaugeVec(prometheus.GaugeOpts{Name: "warren_sandboxes", Help: "Sandboxes that this service has."}, byDriver)
	sandboxesMax  = promauto.NewGaugeVec(prometheus.GaugeOpts{Name: "warren_sandboxes_max", Help: "Sandboxes that it may have at once."}, byDriver)
	driverReady   = promauto.NewGaugeVec(prometheus.GaugeOpts{Name: "warren_sandbox_ready", Help: "Whether its last check could make a sandbox."}, byDriver)
	sandboxesLost = promauto.NewCounterVec(prometheus.CounterOpts{Name: "warren_sandboxes_lost_total", Help: "Sandboxes that ended by themselves."}, byDriver)
	refusals      = promauto.NewCounterVec(prometheus.CounterOpts{Name: "warren_sandboxes_refused_total", Help: "Sandboxes that there was no room for."}, byDriver)
	startTimes    = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "warren_sandbox_start_duration_seconds", Help: "Tries to make a sandbox.", Buckets: telemetry.SlowBuckets,
	}, []string{"driver", "outcome"})
)

// poolMetrics are those of one driver. They exist from the start, since Prometheus sees no rise in a counter that starts at 1.
type poolMetrics struct {
	open            prometheus.Gauge
	lost, refused   prometheus.Counter
	started, failed prometheus.Observer
}

func newPoolMetrics(driver string, size int) poolMetrics {
	sandboxesMax.WithLabelValues(driver).Set(float64(size))
	return poolMetrics{
		open: sandboxesOpen.WithLabelValues(driver), lost: sandboxesLost.WithLabelValues(driver), refused: refusals.WithLabelValues(driver),
		started: startTimes.WithLabelValues(driver, "ok"), failed: startTimes.WithLabelValues(driver, "failed"),
	}
}

func noteStart(outcome prometheus.Observer, began time.Time) {
	outcome.Observe(time.Since(began).Seconds())
}

func noteVerdict(driver string, works bool) {
	ready := 0.0
	if works {
		ready = 1
	}
	driverReady.WithLabelValues(driver).Set(ready)
}
