package backends

import (
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"warren/pkg/blob"
	"warren/pkg/blob/blobtest"
	"warren/pkg/blob/redis"
	"warren/pkg/blob/s3"
	"warren/pkg/fault"
	"warren/test/servers"
)

func openS3(t *testing.T, rawURL string) (blob.Store, error) {
	t.Helper()
	location, err := url.Parse(rawURL)
	require.NoError(t, err)
	return s3.Backend.Open(t.Context(), blob.Location{URL: location, Create: true})
}

func TestS3(t *testing.T) {
	t.Parallel()
	server := servers.S3(t)
	_, err := openS3(t, server.URL)
	require.True(t, fault.Is(err, fault.Unavailable), "a server that is not up yet is waited for: %v", err)
	server.Start()
	_, err = openS3(t, strings.Replace(server.URL, "not-a-secret", "wrong-secret", 1))
	require.Error(t, err)
	require.False(t, fault.Is(err, fault.Unavailable), "a wrong key is not")

	blobtest.Run(t, func(t *testing.T) blob.Store {
		store, err := openS3(t, strings.Replace(server.URL, "@files", "@files/"+rand.Text(), 1))
		require.NoError(t, err)
		return store
	})
}

func openRedis(t *testing.T, server *servers.Server) (*redis.Store, error) {
	t.Helper()
	store, err := redis.Open(t.Context(), &goredis.Options{Addr: server.Address})
	if err == nil {
		t.Cleanup(func() { require.NoError(t, store.Close()) })
	}
	return store, err
}

func TestRedis(t *testing.T) {
	t.Parallel()
	blobtest.Run(t, func(t *testing.T) blob.Store {
		store, err := openRedis(t, servers.Redis(t, servers.Durable...).Start())
		require.NoError(t, err)
		return store
	})
}

func TestRedisKeepsBlobsThroughACrash(t *testing.T) {
	t.Parallel()
	server := servers.Redis(t, servers.Durable...).Start()
	store, err := openRedis(t, server)
	require.NoError(t, err)
	require.NoError(t, store.Put(t.Context(), "users/a@1", strings.NewReader("kept")))

	server.Crash()
	server.Start()

	require.Equal(t, "kept", string(blobtest.Read(t, store, "users/a@1")))
}

func TestRedisThatCouldLoseFilesIsRefused(t *testing.T) {
	t.Parallel()
	for fix, settings := range map[string][]string{
		"set appendonly to yes (it is no)":                       {"--appendfsync", "always"},
		"set appendfsync to always (it is everysec)":             {"--appendonly", "yes"},
		"set maxmemory-policy to noeviction (it is allkeys-lru)": append([]string{"--maxmemory-policy", "allkeys-lru"}, servers.Durable...),
	} {
		_, err := openRedis(t, servers.Redis(t, settings...).Start())
		require.ErrorContains(t, err, fix)
	}
}
