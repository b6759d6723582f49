package permission

import (
	"slices"
	"strings"
)

// HasKey reports whether a text has a key of a well-known shape. Unlike [Redact], it passes
// over code that only speaks of one, and over a placeholder such as sk-your-key-goes-here-in-full.
func HasKey(text string) bool {
	hasDigit := func(key string) bool { return strings.ContainsAny(key, "0123456789") }
	return slices.ContainsFunc(wellKnownKey.FindAllString(text, -1), hasDigit) || slices.ContainsFunc(privateKey.FindAllString(text, -1), keyLine.MatchString)
}
