package policy

import (
	"context"
	"net/netip"

	"warren/pkg/egress"
)

// Guard returns one that lets through the private hosts which the operator allows, or an admin has listed.
func (s Store) Guard(allowed egress.Allowance) egress.Guard {
	return egress.Guard{Proxy: egress.Proxy, ProxyResolves: allowed.ProxyResolves, Allows: func(ctx context.Context, host string, address netip.AddrPort) bool {
		hosts, _ := s.Hosts(ctx) // What can't be read allows nothing.
		return allowed.Private.Allow(host, address) || Private(hosts).Allow(host, address)
	}}
}
