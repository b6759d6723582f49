package counter

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// CheckRedis has a server count, under a key that is gone after a second.
func CheckRedis(ctx context.Context, options *redis.Options) error {
	options.ContextTimeoutEnabled, options.MaxRetries = true, -1
	client := redis.NewClient(options)
	defer client.Close()
	return add.Run(ctx, client, []string{"warren:count:check"}, 1, 1000).Err()
}
