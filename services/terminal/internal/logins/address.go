package logins

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

var defaultPorts = map[string]string{"https": "443", "http": "80"}

// Address returns the one spelling of a server's scheme, host and port. It takes the address of any
// page, since Warren is never under a path, and a bare host, which means https unless it is this machine.
func Address(given string) (string, error) {
	given = strings.TrimSpace(given)
	bare := !strings.Contains(given, "://")
	if bare {
		given = "https://" + given
	}
	address, err := url.Parse(given)
	switch {
	case err != nil || address.Hostname() == "":
		return "", errors.New("is not an address such as https://warren.example")
	case defaultPorts[address.Scheme] == "":
		return "", errors.New("must start with https:// or http://")
	case address.User != nil:
		return "", errors.New("must not have a name or a password in it")
	case bare && isLoopback(address):
		address.Scheme = "http"
	}
	host := strings.TrimSuffix(strings.ToLower(address.Host), ":"+defaultPorts[address.Scheme])
	return (&url.URL{Scheme: address.Scheme, Host: host}).String(), nil
}

// Exposed reports whether what is sent to an address crosses a network unencrypted.
func Exposed(address string) bool {
	parsed, err := url.Parse(address)
	return err != nil || parsed.Scheme != "https" && !isLoopback(parsed)
}

// OnThisMachine reports whether what is sent to an address crosses no network.
func OnThisMachine(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && isLoopback(parsed)
}

func isLoopback(address *url.URL) bool {
	ip, err := netip.ParseAddr(address.Hostname())
	return err == nil && ip.IsLoopback() || strings.EqualFold(address.Hostname(), "localhost")
}
