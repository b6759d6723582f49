package rpc

import (
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/balancer/ringhash"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/resolver"
	"google.golang.org/grpc/resolver/dns"
	"google.golang.org/grpc/resolver/manual"
)

const (
	routeHeader = "warren-route"
	// pingInterval is the least that gRPC allows. It finds a server that is frozen or gone.
	pingInterval = 10 * time.Second
)

var ringConfig = fmt.Sprintf(`{"loadBalancingConfig": [{%q: {"requestHashHeader": %q}}]}`, ringhash.Name, routeHeader)

// gRPC would wait 30 s between lookups, in which a rolling upgrade can replace every replica.
func init() { dns.SetMinResolutionInterval(time.Second) }

// Keepalive is the server's side of [Replicas.Dial].
func Keepalive() []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: pingInterval / 2, PermitWithoutStream: true}),
		// A client looks a name up again only when a connection ends, so this is how it finds new replicas.
		grpc.KeepaliveParams(keepalive.ServerParameters{MaxConnectionAge: time.Minute}),
	}
}

// Route sends the calls that have the same key to the same replica while it is up.
func Route(ctx context.Context, key string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, routeHeader, key)
}

// Replicas is where the replicas of a service are.
type Replicas struct {
	// dnsTarget is empty for a fixed list.
	dnsTarget string
	list      []resolver.Address
}

// ParseReplicas reads "host:port,…" or "dns:///name:port".
func ParseReplicas(text string) (Replicas, error) {
	var replicas Replicas
	name, overDNS := strings.CutPrefix(text, "dns:///")
	for address := range strings.SplitSeq(name, ",") {
		address = strings.TrimSpace(address)
		host, port, err := net.SplitHostPort(address)
		if err != nil || host == "" || port == "" || strings.Contains(address, "/") || overDNS && address != name {
			return replicas, fmt.Errorf("%q is neither host:port, in a list with commas, nor dns:///name:port", text)
		}
		replicas.list = append(replicas.list, resolver.Address{Addr: address, ServerName: address})
	}
	if overDNS {
		replicas.dnsTarget = text
	}
	return replicas, nil
}

// Dial returns a connection that spreads calls over a ring of the replicas. It does not wait for any.
func (r Replicas) Dial(options ...grpc.DialOption) (*grpc.ClientConn, error) {
	retry := backoff.DefaultConfig
	retry.BaseDelay, retry.MaxDelay = 200*time.Millisecond, 2*time.Second
	options = append(options,
		grpc.WithDefaultServiceConfig(ringConfig), grpc.WithDisableServiceConfig(), grpc.WithNoProxy(),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: retry, MinConnectTimeout: 2 * time.Second}),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingInterval, Timeout: pingInterval / 2, PermitWithoutStream: true}))
	if r.dnsTarget != "" {
		return grpc.NewClient(r.dnsTarget, options...)
	}
	fixed := manual.NewBuilderWithScheme("list")
	fixed.InitialState(resolver.State{Addresses: r.list})
	return grpc.NewClient("list:///replicas", append(options, grpc.WithResolvers(fixed))...)
}

// Addresses lists the replicas as they are now, for a caller that needs one in particular.
func (r Replicas) Addresses(ctx context.Context) (addresses []string, _ error) {
	for _, listed := range r.list {
		addresses = append(addresses, listed.Addr)
	}
	if r.dnsTarget == "" {
		return addresses, nil
	}
	name, port, _ := net.SplitHostPort(addresses[0])
	addresses, err := net.DefaultResolver.LookupHost(ctx, name)
	for i, address := range addresses {
		addresses[i] = net.JoinHostPort(address, port)
	}
	return addresses, err
}

// One returns the replica at one of [Replicas.Addresses]. Its certificate has the name that was looked up.
func (r Replicas) One(address string) Replicas {
	one := resolver.Address{Addr: address, ServerName: address}
	if r.dnsTarget != "" {
		one.ServerName = r.list[0].ServerName
	}
	return Replicas{list: []resolver.Address{one}}
}
