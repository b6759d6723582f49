package shell

import (
	"context"
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
)

// lateService is not in DNS until it has a listener.
type lateService struct {
	sandboxv1.UnimplementedSandboxServiceServer
	listener *bufconn.Listener
}

func (*lateService) GetStatus(context.Context, *sandboxv1.GetStatusRequest) (*sandboxv1.Status, error) {
	return &sandboxv1.Status{Ready: true}, nil
}

func (s *lateService) Addresses(context.Context) ([]string, error) {
	if s.listener == nil {
		return nil, errors.New("no such host")
	}
	return []string{"late"}, nil
}

func (s *lateService) Dial(string) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///late", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return s.listener.DialContext(ctx) }))
}

func TestTheFirstRunFindsAServiceThatStartedAfterItsRunner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service := &lateService{}
		pool := NewPool(nil, service)
		defer pool.Close()
		require.Contains(t, pool.Status(t.Context()).Reason, "no such host")

		service.listener = bufconn.Listen(1 << 16)
		server := grpc.NewServer()
		sandboxv1.RegisterSandboxServiceServer(server, service)
		go func() { _ = server.Serve(service.listener) }()
		defer server.Stop()
		<-time.After(time.Hour)
		require.True(t, pool.Status(t.Context()).Ready)
	})
}
