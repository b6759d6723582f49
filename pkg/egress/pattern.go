package egress

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/fault"
)

// Pattern is a host or a network that an admin has listed.
type Pattern struct {
	text string
	// Either name, which may start with "*.", or network is set.
	name    string
	network netip.Prefix
	// port is zero for any.
	port uint16
}

// ParsePattern reads a name, "*." and a domain, an address or a network. With a
// port or a scheme, it is for that port alone.
func ParsePattern(text string) (Pattern, error) {
	text = strings.TrimSpace(text)
	if network, err := netip.ParsePrefix(text); err == nil {
		return Pattern{text: network.Masked().String(), network: network.Masked()}, nil
	}
	if address, err := netip.ParseAddr(text); err == nil && address.Is6() {
		text = "[" + text + "]"
	}
	rest, wildcard := strings.CutPrefix(text, "*.")
	origin, err := Origin(rest)
	if _, numeric := netip.ParseAddr(rest); err != nil || wildcard && numeric == nil || !strings.Contains(rest, "://") && strings.ContainsAny(strings.TrimSuffix(rest, "/"), "/?#") {
		return Pattern{}, fault.Field("host", "not_a_host", "a host must be like wiki.internal, wiki.internal:8443, *.internal, 10.1.2.3 or 10.1.0.0/16")
	}
	parsed, _ := url.Parse(origin) // Origin made it.
	pattern, port := Pattern{text: origin, name: parsed.Hostname()}, cmp.Or(parsed.Port(), usualPorts[parsed.Scheme])
	if !strings.Contains(rest, "://") {
		if pattern.text = net.JoinHostPort(pattern.name, port); !strings.HasSuffix(strings.TrimSuffix(rest, "/"), ":"+port) {
			pattern.text, port = parsed.Host, "0"
		}
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 && parsed.Port() != "" {
		return Pattern{}, fault.New(fault.Invalid, "invalid_field", "a port must be from 1 to 65535")
	}
	pattern.port = uint16(number)
	if address, err := netip.ParseAddr(pattern.name); err == nil {
		pattern.name, pattern.network = "", netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
	}
	if wildcard {
		pattern.text, pattern.name = "*."+pattern.text, "*."+pattern.name
	}
	return pattern, nil
}

// UnmarshalText lets a flag be a pattern.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePattern(string(text))
	return err
}

func (p Pattern) String() string { return p.text }

// Patterns is a list of them.
type Patterns []Pattern

// Allow reports whether any is for a host, or for the address that it resolved to.
func (all Patterns) Allow(host string, address netip.AddrPort) bool {
	host = strings.ToLower(strings.TrimSuffix(host, "."))
	return slices.ContainsFunc(all, func(p Pattern) bool {
		domain, wildcard := strings.CutPrefix(p.name, "*")
		named := p.name != "" && (p.name == host || wildcard && strings.HasSuffix(host, domain))
		return (named || p.network.Contains(address.Addr().WithZone(""))) && (p.port == 0 || p.port == address.Port())
	})
}
