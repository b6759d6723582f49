package rpc_test

import (
	"context"
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/peer"

	"warren/pkg/rpc"
)

func startReplica(t *testing.T) (*grpc.Server, string) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer(rpc.Keepalive()...)
	healthv1.RegisterHealthServer(server, health.NewServer())
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return server, listener.Addr().String()
}

// router returns a function that tells which replica a key goes to.
func router(t *testing.T, text string) func(context.Context, string) string {
	t.Helper()
	replicas, err := rpc.ParseReplicas(text)
	require.NoError(t, err)
	conn, err := replicas.Dial(grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, conn.Close()) })
	return func(ctx context.Context, key string) string {
		var reached peer.Peer
		_, err := healthv1.NewHealthClient(conn).Check(rpc.Route(ctx, key), &healthv1.HealthCheckRequest{}, grpc.Peer(&reached))
		require.NoError(t, err)
		return reached.Addr.String()
	}
}

func TestKeysStayWithTheirReplica(t *testing.T) {
	t.Parallel()
	leaving, a := startReplica(t)
	_, b := startReplica(t)
	_, c := startReplica(t)
	one, another := router(t, a+", "+b+","+c), router(t, c+","+b+","+a)

	homes, used := map[string]string{}, map[string]bool{}
	for i := range 100 {
		key := fmt.Sprint("user/agent", i)
		homes[key] = one(t.Context(), key)
		used[homes[key]] = true
		require.Equal(t, homes[key], another(t.Context(), key), "gateways agree")
	}
	require.Len(t, used, 3)

	leaving.GracefulStop()
	for key, home := range homes {
		now := one(t.Context(), key)
		require.True(t, now == home || home == a, "only the keys of the replica that left move")
		require.NotEqual(t, a, now)
	}
}

func TestReplicasByName(t *testing.T) {
	t.Parallel()
	_, address := startReplica(t)
	require.Equal(t, address, router(t, "dns:///"+strings.Replace(address, "127.0.0.1", "localhost", 1))(t.Context(), "key"))

	for _, bad := range []string{"", "runner", "a:1,", "http://a:1", "dns:///a", "dns:///a:1,b:2"} {
		_, err := rpc.ParseReplicas(bad)
		require.Error(t, err, bad)
	}
}
