package permission

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const workspaceRoot = "/workspace"

// Matching tries every combination of a glob's {a,b} alternatives.
const (
	maxBraces       = 4
	maxAlternatives = 32
)

func checkPathPattern(pattern string) error {
	switch glob := pathGlob(pattern); {
	case !doublestar.ValidatePattern(glob):
		return invalid("%q is not a path pattern: a bracket or brace is not closed, or it ends with a backslash", pattern)
	case slices.ContainsFunc(strings.Split(glob, "/"), func(name string) bool { return name == "" || name == "." || name == ".." }):
		return invalid(`%q would match nothing, because paths are judged without ".", ".." and doubled slashes`, pattern)
	}
	return checkAlternatives(pattern)
}

func checkAlternatives(pattern string) error {
	if braces := strings.Count(pattern, "{"); braces > maxBraces || braces > 1 && strings.Count(pattern, ",") > maxAlternatives {
		return invalid("a pattern may have %d pairs of braces, with %d commas between them; use several rules", maxBraces, maxAlternatives)
	}
	return nil
}

// pathGlob reads /workspace/docs/, /docs/ and ./docs/ as docs/**.
func pathGlob(pattern string) string {
	if strings.HasSuffix(pattern, "/") || pattern == workspaceRoot {
		pattern = strings.TrimSuffix(pattern, "/") + "/**"
	}
	for _, root := range []string{workspaceRoot + "/", "/", "./"} {
		if rest, ok := strings.CutPrefix(pattern, root); ok {
			return rest
		}
	}
	return pattern
}

// pathAllowed is the strict match. What may be a folder fits only a pattern
// that names it outright or takes in all that is under it. An absolute path fits only an absolute pattern.
func pathAllowed(pattern, path string, mayBeFolder bool) bool {
	glob := pathGlob(pattern)
	path, absolute := strings.CutPrefix(path, "/")
	if absolute && (!strings.HasPrefix(pattern, "/") || strings.HasPrefix(pattern+"/", workspaceRoot+"/")) {
		return false
	}
	if mayBeFolder && after(glob, "/") != "**" {
		return glob == path
	}
	// The empty path is the workspace itself, which * would take for a file.
	return (path != "" || mayBeFolder) && doublestar.MatchUnvalidated(glob, path)
}

// pathCaught is the generous match. A pattern covers all that is under what it
// names, and one with no slash before its end does so at any depth.
func pathCaught(pattern, path string) bool {
	if pattern == "" {
		return true
	}
	glob, path := pathGlob(pattern), strings.TrimPrefix(path, "/")
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimSuffix(glob, "/**")
	fits := func(glob, path string) bool {
		return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
	}
	// Folding alone would narrow a class such as [^a-z].
	return fits(glob, path) || fits(fold(glob), fold(path))
}

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`, `=`, `\=`)
