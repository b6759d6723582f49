package permission

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"warren/pkg/egress"
)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// target is where data goes. Its host is empty if text could not be understood.
type target struct {
	text               string
	scheme, host, port string
	// path is decoded, and is empty where only the origin is known.
	path, query string
}

// parseOrigin ignores all that follows the host and port.
func parseOrigin(text string) target {
	origin := parseURL(text)
	origin.path, origin.query = "", ""
	return origin
}

func parseURL(text string) target {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme == "" {
		return target{text: text}
	}
	return target{
		text: text, scheme: parsed.Scheme, host: usualHost(parsed.Hostname()),
		port: cmp.Or(usualPort(parsed.Port()), defaultPorts[parsed.Scheme]),
		path: cmp.Or(parsed.Path, "/"), query: parsed.RawQuery,
	}
}

func (t target) origin() string {
	if t.host == "" {
		return t.text
	}
	return t.scheme + "://" + strings.TrimSuffix(net.JoinHostPort(t.host, t.port), ":"+defaultPorts[t.scheme])
}

// usualHost returns the one spelling of a host, or "" for what is none.
func usualHost(host string) string {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.Unmap().WithZone("").String()
	}
	return strings.TrimSuffix(egress.ASCIIName(host), ".")
}

func usualPort(port string) string {
	if number, err := strconv.Atoi(port); err == nil {
		return strconv.Itoa(number)
	}
	return port
}

// hostPattern is [scheme://]host[:port][/path[?query]]. Parts left out are empty.
type hostPattern struct {
	// host is "*" for every host.
	scheme, host, port string
	// subdomains says that host was preceded by "*.".
	subdomains bool
	path       string
}

var hostSyntax = regexp.MustCompile(`^(?:([A-Za-z][A-Za-z0-9+.-]*)://)?(\*\.)?(\[[^\]]+\]|[^:/]+)(?::(\d{1,5}|\*))?(/\S*)?$`)

func parseHostPattern(text string) (hostPattern, bool) {
	parts := hostSyntax.FindStringSubmatch(cmp.Or(text, "*"))
	if parts == nil {
		return hostPattern{}, false
	}
	pattern := hostPattern{scheme: strings.ToLower(parts[1]), subdomains: parts[2] != "", host: parts[3], port: usualPort(parts[4])}
	if pattern.host != "*" || pattern.subdomains {
		pattern.host = usualHost(strings.Trim(pattern.host, "[]"))
	}
	if strings.Trim(parts[5], "/*") != "" {
		pattern.path = unescape(starred(parts[5]))
	}
	return pattern, pattern.host != ""
}

func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func checkHostPattern(text string) error {
	if _, ok := parseHostPattern(text); !ok {
		return invalid("%q is not a host pattern; write one such as example.com, *.example.com or https://example.com:8443/docs/*", text)
	}
	return nil
}

// hostAllowed is the strict match. With a scheme, a pattern that has no port means the scheme's own.
func hostAllowed(text string, t target) bool {
	p, ok := parseHostPattern(text)
	port := cmp.Or(p.port, defaultPorts[p.scheme], "*")
	switch {
	case !ok, t.host == "", p.scheme != "" && p.scheme != t.scheme, port != "*" && port != t.port:
		return false
	case p.path != "" && (strings.Contains(t.path, "..") || strings.ContainsAny(t.path, `\%?`) || !matches(p.path, t.resource(p, t.path))):
		return false // Servers differ in how they resolve such a path.
	case p.subdomains:
		return strings.HasSuffix(t.host, "."+p.host)
	default:
		return p.host == "*" || p.host == t.host
	}
}

// hostCaught is the generous match. A host takes in its subdomains, https takes
// in http, and a path takes in what is under it.
func hostCaught(text string, t target) certainty {
	p, ok := parseHostPattern(text)
	switch {
	case !ok:
		return no
	case t.host == "":
		return maybe
	case p.scheme != "" && p.scheme != t.scheme && (p.scheme != "https" || t.scheme != "http"),
		p.port != "" && p.port != "*" && p.port != t.port,
		p.host != "*" && !strings.HasSuffix("."+t.host, "."+p.host):
		return no
	case p.path == "":
		return yes
	case t.path == "":
		return maybe
	}
	glob := fold(strings.TrimSuffix(p.path, "/"))
	resource := fold(t.resource(p, path.Clean(strings.ReplaceAll(t.path, `\`, "/"))))
	return certain(matches(glob, resource) || matches(glob, resource+"/") || matches(glob+"/"+gap, resource))
}

// resource adds the query to a path, if the pattern has one to compare it with.
func (t target) resource(p hostPattern, path string) string {
	if strings.Contains(p.path, "?") {
		return path + "?" + unescape(t.query)
	}
	return path
}
