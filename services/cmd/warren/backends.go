package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	goredis "github.com/redis/go-redis/v9"

	"warren/pkg/blob"
	"warren/pkg/blob/disk"
	"warren/pkg/blob/redis"
	"warren/pkg/blob/s3"
)

type blobBackend interface {
	blob.Store
	io.Closer
}

func openBlobs(ctx context.Context, rawURL, data string, trust *tls.Config) (blobBackend, error) {
	if rawURL == "" {
		return disk.Open(filepath.Join(data, "blobs"))
	}
	location, err := parseURL(rawURL, "file", "s3", "redis", "rediss")
	if err != nil {
		return nil, err
	}
	switch location.Scheme {
	case "s3":
		return s3.Open(ctx, location, trust)
	case "file":
		if location.Host != "" || location.Path == "" {
			return nil, errors.New("must be file:// and then an absolute path")
		}
		return disk.Open(localPath(location))
	default:
		options, err := redisOptions(rawURL, trust)
		if err != nil {
			return nil, err
		}
		return redis.Open(ctx, options)
	}
}

// localPath drops the slash that a file URL has before a Windows drive.
func localPath(location *url.URL) string {
	if rest := strings.TrimPrefix(location.Path, "/"); filepath.VolumeName(rest) != "" {
		return filepath.FromSlash(rest)
	}
	return filepath.FromSlash(location.Path)
}

func redisOptions(rawURL string, trust *tls.Config) (*goredis.Options, error) {
	if _, err := parseURL(rawURL, "redis", "rediss"); err != nil {
		return nil, err
	}
	options, err := goredis.ParseURL(rawURL)
	if err == nil && options.TLSConfig != nil {
		options.TLSConfig.RootCAs = trust.RootCAs
	}
	return options, err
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
