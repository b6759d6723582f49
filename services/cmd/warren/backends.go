package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"

	goredis "github.com/redis/go-redis/v9"

	"warren/pkg/blob/redis"
)

func redisOptions(rawURL string, trust *tls.Config) (*goredis.Options, error) {
	location, err := parseURL(rawURL, redis.Backend.Schemes...)
	if err != nil {
		return nil, err
	}
	return redis.Options(location, trust)
}

// parseURL never quotes the URL, which may hold a password.
func parseURL(rawURL string, schemes ...string) (*url.URL, error) {
	location, err := url.Parse(rawURL)
	if err != nil {
		return nil, errors.New("is not a URL; special characters in a password need percent-encoding")
	}
	if !slices.Contains(schemes, location.Scheme) {
		return nil, fmt.Errorf("must start with %s://", strings.Join(schemes, ":// or "))
	}
	return location, nil
}

// redisLog passes the Redis client's own messages, which repeat the errors that it returns, to the debug log.
type redisLog struct{ *slog.Logger }

func (l redisLog) Printf(ctx context.Context, format string, args ...any) {
	l.DebugContext(ctx, fmt.Sprintf(format, args...))
}
