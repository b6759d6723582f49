// Package growthtest measures how the cost of some work grows with its input.
package growthtest

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Tenfold does some work at its usual size and at ten times that, in turns. It reports how many times as long the
// larger took, and as much it allocated: about 10 for work that is linear, and 100 for work that is quadratic.
func Tenfold(b *testing.B, name string, usual int, prepare func(size int) (work func())) {
	b.Run(name, func(b *testing.B) {
		small, large := sample{work: prepare(usual), times: 10}, sample{work: prepare(10 * usual), times: 1}
		for b.Loop() {
			small.take()
			large.take()
		}
		b.ReportMetric(large.seconds/small.seconds, "x-time")
		b.ReportMetric(large.bytes/small.bytes, "x-memory")
	})
}

// sample keeps the least that its work has cost, since whatever else the machine does only adds to that.
type sample struct {
	work func()
	// times gives both sizes as much to do in a turn, and so as many collections.
	times          int
	seconds, bytes float64
}

func (s *sample) take() {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began := time.Now()
	for range s.times {
		s.work()
	}
	seconds := time.Since(began).Seconds() / float64(s.times)
	runtime.ReadMemStats(&after)
	bytes := float64(after.TotalAlloc-before.TotalAlloc) / float64(s.times)
	s.seconds, s.bytes = min(cmp.Or(s.seconds, seconds), seconds), min(cmp.Or(s.bytes, bytes), bytes)
}

// Numbered joins copies of a format, in which %[1]d counts from 0.
func Numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}
