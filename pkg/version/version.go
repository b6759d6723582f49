// Package version says which Warren this is.
package version

import (
	_ "embed"
	"strings"
)

// number is in the source, so that a copy without git's history knows it too.
//
//go:embed VERSION
var number string

// commit is set by the linker, from scripts/version. A release has none, and nor has a build without git.
var commit string

// String returns a semantic version: "1.2.0" for a release, and "1.3.0-dev+0a1b2c3d4e" for a commit after it.
func String() string {
	version := strings.TrimSpace(number)
	if commit != "" {
		version += "+" + commit
	}
	return version
}
