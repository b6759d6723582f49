package counter

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// redisTimeout is all that a limit may add to a request while Redis is down, unless the URL has a read_timeout.
	redisTimeout = 500 * time.Millisecond
	// redisRest is how long it is left alone after a failure, so that few requests wait even that long.
	redisRest = 5 * time.Second
)

var add = redis.NewScript(`
	if ARGV[1] == "0" then return tonumber(redis.call("GET", KEYS[1]) or 0) end
	local value = redis.call("INCRBY", KEYS[1], ARGV[1])
	if redis.call("PTTL", KEYS[1]) < 0 then redis.call("PEXPIRE", KEYS[1], ARGV[2]) end
	return value`)

// Redis counts for all replicas together. While the server is out of reach,
// each replica counts by itself.
type Redis struct {
	client  *redis.Client
	timeout time.Duration
	alone   *Local
	log     *slog.Logger
	failed  atomic.Pointer[time.Time]
}

// OpenRedis fails only if the server answers and refuses. One that is not up yet is used once it is.
func OpenRedis(ctx context.Context, options *redis.Options, log *slog.Logger) (*Redis, error) {
	options.ContextTimeoutEnabled, options.MaxRetries = true, -1
	timeout := cmp.Or(max(options.ReadTimeout, 0), redisTimeout)
	r := &Redis{client: redis.NewClient(options), timeout: timeout, alone: NewLocal(), log: log}
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	if err := r.client.Ping(ctx).Err(); redis.IsAuthError(err) {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close closes the connections.
func (r *Redis) Close() error {
	return r.client.Close()
}

// Add implements Counter.
func (r *Redis) Add(ctx context.Context, key string, n int64, window time.Duration) int64 {
	if failed := r.failed.Load(); failed != nil && time.Since(*failed) < redisRest {
		return r.alone.Add(ctx, key, n, window)
	}
	// A caller who hangs up is still counted.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), r.timeout)
	defer cancel()
	value, err := add.Run(ctx, r.client, []string{"warren:count:" + key}, n, window.Milliseconds()).Int64()
	if err != nil {
		r.failed.Store(new(time.Now()))
		r.log.WarnContext(ctx, "counting without Redis", "error", err)
		return r.alone.Add(ctx, key, n, window)
	}
	return value
}
