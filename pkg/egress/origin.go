package egress

import (
	"net"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"warren/pkg/fault"
)

const (
	maxAddressLength = 8 << 10
	// maxNameLength is that of DNS.
	maxNameLength = 253
)

var usualPorts = map[string]string{"http": "80", "https": "443"}

// hostNames allows the underscores that container names have, and the hyphens of v2--docs.example.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// asciiName is checked after mapping, which turns some characters into a space, a slash or a colon.
var asciiName = regexp.MustCompile(`^[\w.-]+$`)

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
		name, err = hostNames.ToASCII(name)
		if err != nil || !asciiName.MatchString(name) || len(strings.TrimSuffix(name, ".")) > maxNameLength {
			return "", invalid
		}
	}
	host := net.JoinHostPort(strings.ToLower(name), parsed.Port())
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.TrimSuffix(host, ":"+usualPorts[parsed.Scheme]), ":"), nil
}
