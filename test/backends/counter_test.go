package backends

import (
	"log/slog"
	"sync"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"warren/pkg/counter"
	"warren/test/servers"
	"warren/test/warrentest"
)

func openCounter(t *testing.T, server *servers.Server) *counter.Redis {
	t.Helper()
	counts, err := counter.OpenRedis(t.Context(), &goredis.Options{Addr: server.Address, ReadTimeout: warrentest.Patience}, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, counts.Close()) })
	return counts
}

func TestCounters(t *testing.T) {
	t.Parallel()
	for name, counts := range map[string]counter.Counter{
		"local":              counter.NewLocal(),
		"Redis":              openCounter(t, servers.Redis(t).Start()),
		"Redis that is down": openCounter(t, servers.Redis(t)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.Zero(t, counts.Add(t.Context(), "a", 0, time.Hour))
			var adders sync.WaitGroup
			for range 8 {
				adders.Go(func() { counts.Add(t.Context(), "a", 2, time.Hour) })
			}
			adders.Wait()
			require.EqualValues(t, 16, counts.Add(t.Context(), "a", 0, time.Hour))

			require.EqualValues(t, 1, counts.Add(t.Context(), "b", 1, 50*time.Millisecond))
			require.Eventually(t, func() bool { return counts.Add(t.Context(), "b", 0, time.Hour) == 0 }, warrentest.Patience, 10*time.Millisecond)
		})
	}
}

func TestRedisCountsForAllReplicas(t *testing.T) {
	t.Parallel()
	server := servers.Redis(t).Start()
	openCounter(t, server).Add(t.Context(), "a", 1, time.Hour)
	require.EqualValues(t, 2, openCounter(t, server).Add(t.Context(), "a", 1, time.Hour))
}
