package egress

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"warren/pkg/fault"
)

const (
	dialTimeout = 15 * time.Second
	// lookupTimeout is for networks in which no name server answers at all.
	lookupTimeout = 5 * time.Second
)

// Allowance is what the operator lets tenants reach besides public addresses.
type Allowance struct {
	Private Patterns
	// ProxyResolves is as in [Guard].
	ProxyResolves bool
}

// Guard dials only public addresses, and those that are allowed.
type Guard struct {
	// Allows is asked about an address that is not public. nil allows none.
	Allows func(ctx context.Context, host string, address netip.AddrPort) bool
	// Proxy is as in [http.Transport]. The proxy is the operator's, so it is the destination that is judged.
	Proxy func(*http.Request) (*url.URL, error)
	// ProxyResolves leaves it to the proxy to judge a public name that does not resolve here.
	ProxyResolves bool
	// Resolver may be nil, for the system's.
	Resolver *net.Resolver
}

// DialContext connects to the very addresses that it has judged, so a name that
// resolves differently a moment later gains nothing. It uses no proxy.
func (g Guard) DialContext(ctx context.Context, network, hostPort string) (conn net.Conn, err error) {
	addresses, err := g.resolve(ctx, hostPort)
	for _, address := range addresses {
		if conn, err = (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, network, address.String()); err == nil {
			break
		}
	}
	return conn, err
}

// resolve refuses a host if any of its addresses is refused.
func (g Guard) resolve(ctx context.Context, hostPort string) ([]netip.AddrPort, error) {
	host, service, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	port, err := g.Resolver.LookupPort(ctx, "tcp", service)
	if err != nil {
		return nil, err
	}
	found, err := g.Resolver.LookupNetIP(ctx, "ip", host)
	addresses := make([]netip.AddrPort, len(found))
	for i, address := range found {
		addresses[i] = netip.AddrPortFrom(address.Unmap(), uint16(port))
		if !Public(address) && (g.Allows == nil || !g.Allows(ctx, host, addresses[i])) {
			return nil, fault.New(fault.Forbidden, "private_address", "%s is a private or local address, which agents may reach only if an admin lists it", host)
		}
	}
	return addresses, err
}

// Transport returns a transport whose every request is judged, those that follow redirects too.
func (g Guard) Transport(trust *tls.Config) http.RoundTripper {
	// A pooled connection would outlast the entry that allowed it.
	return transport{
		guard:   g,
		direct:  &http.Transport{DialContext: g.DialContext, TLSClientConfig: trust.Clone(), DisableKeepAlives: true, ForceAttemptHTTP2: true},
		proxied: &http.Transport{Proxy: g.Proxy, TLSClientConfig: trust.Clone(), DisableKeepAlives: true, ForceAttemptHTTP2: true},
	}
}

type transport struct {
	guard           Guard
	direct, proxied *http.Transport
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	var proxy *url.URL
	if t.guard.Proxy != nil {
		var err error
		if proxy, err = t.guard.Proxy(request); err != nil {
			return nil, err
		}
	}
	if proxy == nil {
		return t.direct.RoundTrip(request)
	}
	if err := t.guard.Judge(request.Context(), request.URL); err != nil {
		return nil, err
	}
	return t.proxied.RoundTrip(request)
}

// Judge is for a destination that a proxy will dial. A name that does not resolve
// here needs leave of its own, since the proxy may know it as a private one.
func (g Guard) Judge(ctx context.Context, destination *url.URL) error {
	host, port := destination.Hostname(), cmp.Or(destination.Port(), usualPorts[destination.Scheme])
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil {
		return fault.New(fault.Invalid, "invalid_field", "a port must be from 1 to 65535")
	}
	lookup, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	_, err = g.resolve(lookup, net.JoinHostPort(host, port))
	switch {
	case err == nil, fault.Is(err, fault.Forbidden), ctx.Err() != nil:
		return err
	case g.ProxyResolves && publicName(host), g.Allows != nil && g.Allows(ctx, host, netip.AddrPortFrom(netip.Addr{}, uint16(number))):
		return nil
	case publicName(host):
		return fault.New(fault.Forbidden, "private_address",
			"%s can't be looked up, so it may be a private address; if only the network's proxy can look names up, Warren needs --proxy-resolves", host)
	}
	return fault.New(fault.Forbidden, "private_address", "%s is not a public name, so agents may reach it only if an admin lists it as private", host)
}
