package main

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"google.golang.org/grpc"

	"warren/pkg/counter"
	"warren/pkg/policy"
	"warren/pkg/rpc"
)

// entrance is what the services that start runs are made from: the gateway and the connector.
type entrance struct {
	*state
	front   *front
	runners grpc.ClientConnInterface
	counts  counter.Counter
}

// guarded is for the addresses that tenants choose.
func (e entrance) guarded() http.RoundTripper {
	return policy.Store{Store: e.store}.Guard(e.egressAllow).Transport(e.trust)
}

// apart has the flags of such a service in a process of its own.
type apart struct {
	front   frontFlags
	runners runnersFlags
	queue   queueFlags
	state   stateFlags
}

// run opens an entrance for as long as serve takes. It listens first, so that probes are answered while the stores are waited for.
func (a apart) run(ctx context.Context, log *slog.Logger, serve func(entrance) error) (err error) {
	replicas, err := rpc.ParseReplicas(a.runners.Runners)
	if err != nil {
		return flagged("runners", err)
	}
	front, err := a.front.listen(ctx, log)
	if err != nil {
		return err
	}
	defer front.server.Close()
	shared, err := a.state.open(ctx, log, "", gatewayLockLimit)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.close()) }()
	runners, err := a.runners.dialRunners(replicas, shared)
	if err != nil {
		return err
	}
	defer runners.Close()
	counts, err := a.queue.openCounter(ctx, log, shared)
	if err != nil {
		return err
	}
	return serve(entrance{state: shared, front: front, runners: runners, counts: counts})
}
