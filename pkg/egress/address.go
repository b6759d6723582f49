// Package egress is the way out for HTTP, by the operator's proxy and certificates. It guards every connection
// to an address that a tenant chose, so that nobody can use Warren to reach into the network that it runs in.
package egress

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Public reports whether an address is on the internet, and not this machine's or its network's.
func Public(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if nat64.Contains(address) {
		// DNS64 puts every IPv4 host here, so it is the address inside that counts.
		raw := address.As16()
		address = netip.AddrFrom4([4]byte(raw[12:]))
	}
	for _, prefix := range special {
		if prefix.Contains(address) {
			return false
		}
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || globalIPv6.Contains(address))
}

// publicName reports whether a host is under one of the internet's top-level domains. That leaves out
// wiki and wiki.internal, and also 127.1 and 0x7f000001, which other programs take for addresses.
func publicName(host string) bool {
	labels := strings.Split(strings.ToLower(strings.TrimSuffix(host, ".")), ".")
	top := labels[len(labels)-1]
	_, known := publicsuffix.PublicSuffix("name." + top)
	return known && len(labels) > 1 && top != "arpa"
}

var (
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
	globalIPv6 = netip.MustParsePrefix("2000::/3")
)

// special is what [netip.Addr] takes for public, and is not.
var special = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),    // Carriers' NAT, VPNs, and one cloud's metadata.
	netip.MustParsePrefix("168.63.129.16/32"), // Azure's host agent.
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/32"), // Teredo and 6to4 tunnel to any IPv4 address.
	netip.MustParsePrefix("2002::/16"),
}
