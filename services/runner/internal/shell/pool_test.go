package shell

import (
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/proto"

	sandboxv1 "warren/pkg/api/warren/sandbox/v1"
	"warren/pkg/fault"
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

// replicas are services that each give the status under their address. One with none is out of reach.
type replicas map[string]*sandboxv1.Status

func (r replicas) Addresses(context.Context) ([]string, error) {
	return slices.Collect(maps.Keys(r)), nil
}

func (r replicas) Dial(address string) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithUnaryInterceptor(func(_ context.Context, _ string, _, reply any, _ *grpc.ClientConn, _ grpc.UnaryInvoker, _ ...grpc.CallOption) error {
			if r[address] == nil {
				return errors.New("out of reach")
			}
			proto.Merge(reply.(proto.Message), r[address])
			return nil
		}))
}

func TestASandboxGoesToTheServiceThatCanMakeItSoonest(t *testing.T) {
	services := replicas{"ready": {Ready: true}, "starting": {Starting: true}, "broken": {Reason: "no engine"}, "gone": nil}
	pool := NewPool(nil, services)
	defer pool.Close()
	for _, best := range []string{"ready", "starting", "broken"} {
		for scope := range 50 { // Each asks them in an order of its own.
			chosen, _, err := pool.choose(t.Context(), strconv.Itoa(scope))
			require.NoError(t, err)
			require.Equal(t, best, chosen)
		}
		delete(services, best)
	}
	_, _, err := pool.choose(t.Context(), "")
	require.ErrorContains(t, err, "out of reach")
}

func TestAScopeStaysWhileItsSandboxMayBeOfUse(t *testing.T) {
	pool := NewPool(nil, replicas{"ready": {Ready: true}, "checking": {Starting: true}, "broken": {Reason: "no engine"}})
	defer pool.Close()
	noJob, notMade := fault.New(fault.NotFound, "no_job", "there is no such job"), fault.Outage("the sandbox", nil)
	keeps := func(address string, refusal error) bool {
		return pool.keeps(t.Context(), place{"id", address}, refusal)
	}

	require.True(t, keeps("ready", notMade))
	require.True(t, keeps("checking", noJob))
	require.False(t, keeps("checking", notMade))
	require.False(t, keeps("broken", noJob))
	require.False(t, keeps("gone", noJob))
}

func TestAMissedAnswerTakesNoCommandsAway(t *testing.T) {
	for _, said := range []*sandboxv1.Status{{Ready: true}, {Starting: true}} {
		services := replicas{"only": said}
		pool := NewPool(nil, services)
		pool.Status(t.Context())
		services["only"] = nil

		pool.refresh(t.Context())
		require.True(t, pool.known.Load().TakesCommands(), said)
		pool.refresh(t.Context())
		require.Equal(t, said.GetReady(), pool.known.Load().TakesCommands(), "one that never got ready is given up")
		require.NoError(t, pool.Close())
	}
}
