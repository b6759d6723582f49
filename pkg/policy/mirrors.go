package policy

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"warren/pkg/egress"
	"warren/pkg/fault"
	"warren/pkg/store/db"
)

const maxMirrorLength = 500

// Mirrors are the URLs that packages are installed from in sandboxes. Empty leaves a tool its own default.
// They only point the way: whether a host can be reached is still up to its [Host] and to consent.
type Mirrors struct {
	Pip, NPM string
}

// Variables returns a program's own variables, and those that lead to the mirrors unless it sets them itself.
func (m Mirrors) Variables(own map[string]string) map[string]string {
	variables := map[string]string{"PIP_INDEX_URL": m.Pip, "UV_DEFAULT_INDEX": m.Pip, "NPM_CONFIG_REGISTRY": m.NPM}
	if index, err := url.Parse(m.Pip); err == nil && index.Scheme == "http" {
		variables["PIP_TRUSTED_HOST"] = index.Host // Otherwise pip ignores it.
	}
	for name := range own {
		delete(variables, strings.ToUpper(name)) // npm reads either case.
	}
	maps.DeleteFunc(variables, func(_, value string) bool { return value == "" })
	maps.Copy(variables, own)
	return variables
}

// CheckMirror refuses a URL that every command must not see, or that none could reach.
func CheckMirror(field, mirror string, hosts []db.EgressHost) error {
	origin, err := egress.Origin(mirror)
	switch {
	case mirror == "":
		return nil
	case err != nil, !strings.Contains(mirror, "://"), len(mirror) > maxMirrorLength, strings.ContainsAny(mirror, "?#"), strings.ContainsFunc(mirror, unicode.IsSpace):
		return fault.New(fault.Invalid, "invalid_field",
			"%s must be an http:// or https:// URL of up to %d characters, with no password or query; save a password as a secret for its host", field, maxMirrorLength)
	case !slices.ContainsFunc(hosts, func(host db.EgressHost) bool { return host.Host == origin && (host.Sandbox || host.Registry) }):
		return fault.New(fault.Invalid, "invalid_field", "first add %s to the hosts, for commands or as a package registry", origin)
	}
	return nil
}

// String tells a model which hosts to name.
func (m Mirrors) String() (text string) {
	if m.Pip != "" {
		text += fmt.Sprintf(" pip and uv install from %s.", m.Pip)
	}
	if m.NPM != "" {
		text += fmt.Sprintf(" npm installs from %s.", m.NPM)
	}
	return text
}
