package runner

import (
	"context"
	"time"

	"warren/pkg/access"
	"warren/pkg/chore"
	"warren/pkg/erasure"
	"warren/pkg/job"
	"warren/pkg/mcpstate"
	"warren/pkg/policy"
	"warren/pkg/usage"
	"warren/pkg/workspace"
	"warren/services/runner/internal/shell"
)

// revocationInterval lets the docs promise half a minute, with a pass that is missed and one that is slow.
const revocationInterval = 5 * time.Second

// chores has one of them nudge the conductor of trials, which so needs no tick of its own.
func chores(config Config, sandboxes *shell.Pool, nudges chan<- struct{}) []chore.Chore {
	collector := workspace.Collector{Store: config.Store, Blobs: config.Blobs, Grace: workspace.CollectionGrace}
	eraser := erasure.Eraser{Store: config.Store, Collector: collector}
	warden := shell.Warden{
		Pool: sandboxes, Network: shell.Network{Policies: policy.Store{Store: config.Store}, Vault: config.Vault},
		Access: access.NewChecker(config.Store), Log: config.Log,
	}
	return []chore.Chore{
		{Name: "roll up usage", Every: time.Minute, Retry: 5 * time.Minute, Pass: func(ctx context.Context) error {
			return usage.RollUp(ctx, config.Store)
		}},
		// A run that waits has no runner to notice that it has been revoked.
		{Name: "end revoked waits", Every: revocationInterval, Retry: 3 * revocationInterval, Pass: func(ctx context.Context) error {
			select {
			case nudges <- struct{}{}:
			default: // It is at work already.
			}
			return config.Store.Write().CancelRevokedWaits(ctx)
		}},
		{Name: "patrol sandboxes", Every: revocationInterval, Retry: 3 * revocationInterval, Pass: warden.Patrol},
		{Name: erasure.Chore, Every: time.Hour, Retry: time.Hour, Pass: func(ctx context.Context) error {
			return eraser.Expire(ctx, time.Now())
		}},
		{Name: "forget old failures", Every: time.Hour, Retry: time.Hour, Pass: job.Failures{Store: config.Store}.Expire},
		{Name: "expire MCP listings", Every: 24 * time.Hour, Retry: time.Hour, Pass: mcpstate.Store{Store: config.Store}.ExpireListings},
		{Name: "collect blobs", Every: 24 * time.Hour, Retry: 3 * time.Hour, Pass: func(ctx context.Context) error {
			deleted, marked, err := collector.Collect(ctx)
			if deleted+marked > 0 {
				config.Log.InfoContext(ctx, "collected unreferenced blobs", "deleted", deleted, "marked", marked)
			}
			return err
		}},
	}
}
