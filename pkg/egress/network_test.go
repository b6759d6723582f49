package egress_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/egress"
	"warren/pkg/fault"
)

// Nothing here is dialled.
func TestWhereOnlyTheProxyResolves(t *testing.T) {
	t.Parallel()
	wary := egress.Guard{Resolver: &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("no name server")
	}}}
	trusting := wary
	trusting.ProxyResolves = true
	for host, public := range map[string]bool{
		"example.com": true, "Docs.Example.ORG.": true, "site.github.io": true, "example.co.za": true,
		"wiki": false, "com": false, "wiki.internal": false, "printer.local": false, "db.default.svc": false, "router.home.arpa": false,
		"127.1": false, "2130706433": false, "0x7f.0.0.0x1": false, "10.0.0.1": false, "localhost": false,
	} {
		destination := &url.URL{Scheme: "https", Host: host}
		assert.True(t, fault.Is(wary.Judge(t.Context(), destination), fault.Forbidden), host)
		assert.Equal(t, public, trusting.Judge(t.Context(), destination) == nil, host)
	}
}

func TestProxyVariables(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://proxy.example:3128")
	t.Setenv("NO_PROXY", "exempt.example")
	for value, sound := range map[string]bool{
		"proxy.example:3128": true, "http://me:hunter%232@proxy.example:3128/": true, "socks5://proxy.example": true,
		"http://me:hunter#2@proxy.example": false, "http://me:1/hunter@proxy.example": false, "ftp://proxy.example": false, "http://": false,
	} {
		t.Setenv("HTTPS_PROXY", value)
		if err := egress.CheckProxy(); assert.Equal(t, sound, err == nil, value) && !sound {
			assert.Regexp(t, "^HTTPS_PROXY: ", err.Error())
			assert.NotContains(t, err.Error(), "hunter")
		}
	}

	// net/http reads the variables once, so no earlier test may have asked it.
	for host, proxied := range map[string]bool{"example.com": true, "exempt.example": false, "169.254.1.1": false} {
		proxy, err := egress.Proxy(&http.Request{URL: &url.URL{Scheme: "http", Host: host}})
		require.NoError(t, err)
		assert.Equal(t, proxied, proxy != nil, host)
	}
}
