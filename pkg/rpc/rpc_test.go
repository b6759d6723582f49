package rpc_test

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"warren/pkg/access"
	runnerv1 "warren/pkg/api/warren/runner/v1"
	"warren/pkg/fault"
	"warren/pkg/rpc"
	"warren/pkg/secret"
)

// echo fails with the actor's id, or with a driver's error.
type echo struct {
	runnerv1.UnimplementedRunnerServiceServer
}

func (echo) OfferRun(ctx context.Context, request *runnerv1.OfferRunRequest) (*runnerv1.OfferRunResponse, error) {
	actor, err := access.Caller(ctx)
	if err != nil || request.GetRunId() == "broken" {
		return nil, errors.New("pq: password authentication failed")
	}
	if err := fault.CheckLine("runId", request.GetRunId(), 0, 3); err != nil {
		return nil, err
	}
	return nil, fault.New(fault.Stale, "echo", "%s %t", actor.ID, actor.Admin)
}

func TestCallsCarryTheirActorAndFaults(t *testing.T) {
	t.Parallel()
	newKey := func() secret.Key {
		key, err := secret.Parse(secret.Generate())
		require.NoError(t, err)
		return key
	}
	key := newKey()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := rpc.NewServer(key, slog.New(slog.DiscardHandler))
	runnerv1.RegisterRunnerServiceServer(server, echo{})
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	call := func(ctx context.Context, runID string, options ...grpc.DialOption) error {
		conn, err := grpc.NewClient(listener.Addr().String(), append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
		require.NoError(t, err)
		defer conn.Close()
		_, err = runnerv1.NewRunnerServiceClient(conn).OfferRun(ctx, &runnerv1.OfferRunRequest{RunId: runID})
		return err
	}
	ada := access.WithActor(t.Context(), access.Actor{ID: "ada", Admin: true})

	require.Equal(t, &fault.Error{Kind: fault.Stale, Reason: "echo", Message: "ada true"}, call(ada, "", rpc.Sign(key)))
	require.Equal(t, fault.CheckLine("runId", "long", 0, 3), call(ada, "long", rpc.Sign(key)))
	require.ErrorContains(t, call(ada, "", rpc.Sign(newKey())), "same --secret-key")
	require.ErrorContains(t, call(ada, ""), "same --secret-key")
	require.True(t, fault.Is(call(t.Context(), "", rpc.Sign(key)), fault.Unauthenticated))

	hidden := call(ada, "broken", rpc.Sign(key))
	require.ErrorContains(t, hidden, "Warren failed")
	require.NotContains(t, hidden.Error(), "password")
}
