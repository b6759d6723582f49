package runner

import (
	"context"
	"log/slog"
	"time"

	"warren/pkg/workspace"
)

// collectCheckInterval is how often a runner asks whether it is its turn.
const collectCheckInterval = 10 * time.Minute

// collectBlobs makes the daily pass when that falls to this runner.
func collectBlobs(ctx context.Context, collector workspace.Collector, log *slog.Logger) {
	ticker := time.NewTicker(collectCheckInterval)
	defer ticker.Stop()
	for {
		due, err := collector.Due(ctx)
		var deleted, marked int
		if due {
			deleted, marked, err = collector.Collect(ctx)
		}
		if err != nil && ctx.Err() == nil {
			log.Error("collecting blobs failed", "error", err)
		}
		if deleted+marked > 0 {
			log.Info("collected unreferenced blobs", "deleted", deleted, "marked", marked)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
