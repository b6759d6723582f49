package redis

import (
	"context"
	"crypto/tls"
	"net/url"

	"github.com/redis/go-redis/v9"

	"warren/pkg/blob"
)

// Backend opens redis:// and, over TLS, rediss://.
var Backend = blob.Backend{Schemes: []string{"redis", "rediss"}, Open: openAt}

func openAt(ctx context.Context, at blob.Location) (blob.StoreCloser, error) {
	options, err := Options(at.URL, at.Trust)
	if err != nil {
		return nil, err
	}
	return Open(ctx, options)
}

// Options returns how to connect to a URL.
func Options(location *url.URL, trust *tls.Config) (*redis.Options, error) {
	options, err := redis.ParseURL(location.String())
	if err == nil && options.TLSConfig != nil {
		options.TLSConfig.RootCAs = trust.RootCAs
	}
	return options, err
}
