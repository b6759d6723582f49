package telemetry

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// scrapeTimeout is under Prometheus's default, so that a database which hangs costs only its own figures.
const scrapeTimeout = 8 * time.Second

// Buckets of histograms, in seconds.
var (
	// QuickBuckets are for what a person waits for.
	QuickBuckets = []float64{0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10}
	// SlowBuckets are for models, tools and sandboxes.
	SlowBuckets = []float64{0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 180, 600}
)

// OnScrape is for figures that are read rather than counted, and so cost nothing
// until someone asks. What measure can't find out in time, it leaves out.
func OnScrape(measure func(context.Context, chan<- prometheus.Metric)) {
	prometheus.MustRegister(reading(measure))
}

type reading func(context.Context, chan<- prometheus.Metric)

func (reading) Describe(chan<- *prometheus.Desc) {}

func (r reading) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	r(ctx, out)
}

// Gauge returns one figure for [OnScrape]. labels may be nil.
func Gauge(name, help string, value float64, labels prometheus.Labels) prometheus.Metric {
	return prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), prometheus.GaugeValue, value)
}

// Counter is [Gauge] for a figure that only rises.
func Counter(name, help string, value float64, labels prometheus.Labels) prometheus.Metric {
	return prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), prometheus.CounterValue, value)
}
