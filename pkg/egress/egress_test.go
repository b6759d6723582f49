package egress_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/egress"
)

// Nothing here is dialled.
func TestPublic(t *testing.T) {
	t.Parallel()
	for address := range strings.FieldsSeq(`127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.100.100.200
		168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ff02::1
		::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1`) {
		assert.False(t, egress.Public(netip.MustParseAddr(address)), address)
	}
	for address := range strings.FieldsSeq(`192.0.2.1 172.32.0.1 100.128.0.1 2001:db8::1 ::ffff:192.0.2.1 64:ff9b::192.0.2.1`) {
		assert.True(t, egress.Public(netip.MustParseAddr(address)), address)
	}
}

func TestPatterns(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		pattern, spelt, host, address string
		want                          bool
	}{
		{" Wiki.Internal ", "wiki.internal", "wiki.internal.", "10.0.0.1:8080", true},
		{"wiki.internal", "wiki.internal", "x.wiki.internal", "10.0.0.1:80", false},
		{"wiki.internal:443", "wiki.internal:443", "wiki.internal", "10.0.0.1:80", false},
		{"http://wiki.internal/page", "http://wiki.internal", "wiki.internal", "10.0.0.1:80", true},
		{"https://wiki.internal", "https://wiki.internal", "wiki.internal", "10.0.0.1:22", false},
		{"*.internal", "*.internal", "a.b.internal", "10.0.0.1:80", true},
		{"*.internal", "*.internal", "notinternal", "10.0.0.1:80", false},
		{"10.1.2.3/16", "10.1.0.0/16", "any", "10.1.9.9:80", true},
		{"10.1.2.3", "10.1.2.3", "any", "10.1.2.4:80", false},
		{"::1", "[::1]", "any", "[::1]:80", true},
	} {
		pattern, err := egress.ParsePattern(test.pattern)
		require.NoError(t, err, test.pattern)
		assert.Equal(t, test.spelt, pattern.String())
		assert.Equal(t, test.want, egress.Patterns{pattern}.Allow(test.host, netip.MustParseAddrPort(test.address)), test)
	}
	for _, bad := range []string{"", "*", "10.0.0.0/33", "a:70000", "a b", "ftp://a", "*.10.0.0.1"} {
		_, err := egress.ParsePattern(bad)
		assert.Error(t, err, bad)
	}
}

func TestBehindAProxyTheDestinationIsJudged(t *testing.T) {
	t.Parallel()
	var asked []string
	proxy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { asked = append(asked, r.URL.String()) }))
	defer proxy.Close()
	proxyURL, err := url.Parse(proxy.URL)
	require.NoError(t, err)
	caller := http.Client{Transport: egress.Guard{Proxy: http.ProxyURL(proxyURL)}.Transport(nil)}
	get := func(url string) error {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		require.NoError(t, err)
		response, err := caller.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}

	// The proxy answers by itself, and passes nothing on.
	require.NoError(t, get("http://192.0.2.1/"))
	require.ErrorContains(t, get(proxy.URL), "private or local")
	require.Equal(t, []string{"http://192.0.2.1/"}, asked)
}

func TestANameMayHaveHyphensAnywhere(t *testing.T) {
	for _, address := range []string{"https://v2--docs.example", "https://r3---sn.example", "https://blog-.example"} {
		origin, err := egress.Origin(address)
		require.NoError(t, err, address)
		require.Equal(t, address, origin)
	}
}

func TestANameHasNoEmptyLabel(t *testing.T) {
	for _, address := range []string{"docs..example", ".example", "."} {
		_, err := egress.Origin(address)
		require.ErrorContains(t, err, "one host name", address)
	}
}
