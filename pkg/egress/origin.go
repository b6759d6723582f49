package egress

import (
	"net"
	"net/url"
	"strings"
	"unicode/utf8"

	"warren/pkg/fault"
)

const (
	maxAddressLength = 8 << 10
	// maxNameLength is that of DNS.
	maxNameLength = 253
)

var usualPorts = map[string]string{"http": "80", "https": "443"}

// Origin returns the one spelling of where a URL or a host name leads. The
// scheme and the port count, so what is meant for https is never sent in the clear.
func Origin(address string) (string, error) {
	// The address is not quoted, since people paste URLs with credentials in them.
	invalid := fault.Field("host", "not_one_host", "host must be one host name such as api.github.com, or an http:// or https:// URL without a user name")
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || len(address) > maxAddressLength || usualPorts[parsed.Scheme] == "" || parsed.User != nil || !utf8.ValidString(parsed.Host) {
		return "", invalid
	}
	name := parsed.Hostname()
	if net.ParseIP(name) == nil {
		if name = ASCIIName(name); name == "" || len(strings.TrimSuffix(name, ".")) > maxNameLength {
			return "", invalid
		}
	}
	host := net.JoinHostPort(strings.ToLower(name), parsed.Port())
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.TrimSuffix(host, ":"+usualPorts[parsed.Scheme]), ":"), nil
}
