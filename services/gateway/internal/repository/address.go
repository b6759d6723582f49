package repository

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"warren/pkg/fault"
)

var errNotHTTPS = fault.Field("url", "not_https", "url must start with https:// and have no user name; for a private repository, save a secret of your own named GIT_TOKEN for its host")

// page is the path of a folder's page, or of a SKILL.md's, on GitHub or GitLab.
var page = regexp.MustCompile(`^(/[^/]+/.+?)(?:/-)?/(?:tree|blob)/([^/]+)/?(.*?)/?(?:SKILL\.md)?$`)

// Address is a folder of a repository.
type Address struct {
	URL string
	// Ref is a branch, a tag or a commit. Empty is the default branch.
	Ref    string
	Folder string
}

// Parse tidies an address as someone has pasted it. Its errors don't quote the URL, which may hold a token.
func Parse(given Address) (Address, error) {
	const maxLength = 2000
	rawURL, ref, folder := strings.TrimSpace(given.URL), strings.TrimSpace(given.Ref), strings.TrimSpace(given.Folder)
	if err := cmp.Or(fault.CheckLine("url", rawURL, 1, maxLength), fault.CheckLine("ref", ref, 0, maxLength), fault.CheckLine("folder", folder, 0, maxLength)); err != nil {
		return Address{}, err
	}
	parsed, err := url.Parse(rawURL)
	if err != nil || parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil {
		return Address{}, errNotHTTPS
	}
	repository := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: strings.TrimSuffix(parsed.Path, "/")}
	if parts := page.FindStringSubmatch(parsed.Path); parts != nil {
		repository.Path, ref, folder = parts[1], cmp.Or(ref, parts[2]), cmp.Or(folder, parts[3])
	}
	return Address{URL: repository.String(), Ref: ref, Folder: folder}, nil
}
