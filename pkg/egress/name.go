package egress

import (
	"regexp"

	"golang.org/x/net/idna"
)

// hostNames allows the underscores that container names have, and the hyphens of v2--docs.example.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// asciiName is checked after mapping, which turns some characters into a space, a slash or a colon.
var asciiName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?$`)

// ASCIIName spells a host's name as it is looked up, or returns "" for what is none. A last dot stays.
func ASCIIName(name string) string {
	name, err := hostNames.ToASCII(name)
	if err != nil || !asciiName.MatchString(name) {
		return ""
	}
	return name
}
