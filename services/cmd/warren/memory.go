package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"warren/pkg/telemetry"
)

// Go lets the heap double between collections. That has a small one collected all the time, and
// makes a large one, of thousands of runs that only wait, cost twice its size.
const (
	// leastHeadroom is in bytes, and leastGrowth in percent.
	leastHeadroom = 32 << 20
	leastGrowth   = 35
)

// markReady is [telemetry.Monitor.Ready] for a service, whose start has left garbage behind.
func markReady(monitor *telemetry.Monitor, check func(context.Context) error) {
	monitor.Ready(check)
	if debug.FreeOSMemory(); os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
}

// paceCollector sets the growth that the heap is allowed, now and after every collection.
func paceCollector(current int) {
	sizes := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(sizes)
	growth := growthFor(sizes[0].Value.Uint64() + sizes[1].Value.Uint64())
	if growth != current {
		debug.SetGCPercent(growth)
	}
	// Nothing refers to it, so the next collection runs its cleanup. Tiny values would share a block with live ones.
	runtime.AddCleanup(new([32]byte), paceCollector, growth)
}

// growthFor moves in steps, since each change stops the world.
func growthFor(live uint64) int {
	const step = 25
	return max(leastGrowth, int(100*leastHeadroom/max(live, leastHeadroom/4))/step*step)
}
