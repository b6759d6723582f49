package main

import (
	"context"
	"log/slog"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"

	"warren/pkg/counter"
	"warren/pkg/rpc"
	"warren/pkg/run"
)

// queueFlags are for the services that start runs: the gateway and the connector.
type queueFlags struct {
	RedisURL         string `placeholder:"URL" help:"A redis:// or rediss:// URL for counting requests and messages across processes. Without it, each counts by itself."`
	MaxQueued        uint32 `default:"50000" help:"Unanswered messages, of all users, beyond which more are refused."`
	MaxQueuedPerUser uint32 `default:"2000" help:"Unanswered messages, of one user, beyond which more are refused."`
}

func (f queueFlags) limits() run.Limits {
	return run.Limits{PerUser: int64(f.MaxQueuedPerUser), Total: int64(f.MaxQueued)}
}

func (f queueFlags) openCounter(ctx context.Context, log *slog.Logger, shared *state) (counter.Counter, error) {
	if f.RedisURL == "" {
		return counter.NewLocal(), nil
	}
	options, err := redisOptions(f.RedisURL, shared.trust)
	if err != nil {
		return nil, flagged("redis-url", err)
	}
	counts, err := counter.OpenRedis(ctx, options, log)
	if err == nil {
		shared.closers = append(shared.closers, counts)
	}
	return counts, flagged("redis-url", err)
}

// runnersFlags tell those services where the runners are, when they run apart.
type runnersFlags struct {
	Runners    string `required:"" placeholder:"ADDRESSES" help:"The runners, as host:port,... or dns:///name:port."`
	RunnersTLS bool   `name:"runners-tls" help:"Call the runners over TLS."`
}

func (f runnersFlags) dialRunners(replicas rpc.Replicas, shared *state) (*grpc.ClientConn, error) {
	transport := insecure.NewCredentials()
	if f.RunnersTLS {
		transport = credentials.NewTLS(shared.trust)
	}
	runners, err := replicas.Dial(rpc.Sign(shared.key), grpc.WithTransportCredentials(transport))
	return runners, flagged("runners", err)
}
