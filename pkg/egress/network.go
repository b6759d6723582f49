package egress

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
)

// Transport is for the addresses that an operator or an admin chose. [Guard.Transport] is for all others.
func Transport(trust *tls.Config) *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone() //nolint:forbidigo // This is the one place.
	transport.Proxy, transport.TLSClientConfig = Proxy, trust.Clone()
	return transport
}

// Proxy returns the one that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose for a request, if any.
func Proxy(request *http.Request) (*url.URL, error) {
	// There a proxy would find its own machine, and answer with that one's cloud credentials.
	if address, err := netip.ParseAddr(request.URL.Hostname()); err == nil && address.IsLinkLocalUnicast() {
		return nil, nil
	}
	return http.ProxyFromEnvironment(request) //nolint:forbidigo // This is the one place.
}

// CheckProxy fails for a variable that [Proxy] would ignore or misread. It quotes no value, which may hold a password.
func CheckProxy() error {
	for _, name := range []string{"HTTPS_PROXY", "HTTP_PROXY"} {
		value := cmp.Or(os.Getenv(name), os.Getenv(strings.ToLower(name)))
		if value == "" {
			continue
		}
		if !strings.Contains(value, "://") {
			value = "http://" + value
		}
		proxy, err := url.Parse(value)
		if err != nil || proxy.Hostname() == "" || proxy.RequestURI() != "/" || proxy.Fragment != "" ||
			!slices.Contains([]string{"http", "https", "socks5", "socks5h"}, proxy.Scheme) {
			return fmt.Errorf("%s: must be like http://user:password@host:3128; special characters in a password need percent-encoding", name)
		}
	}
	return nil
}
