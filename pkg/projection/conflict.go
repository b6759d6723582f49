package projection

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// ConflictName returns a name, beside a file's own, for the directory's side of a conflict.
func ConflictName(name string, taken func(name string) bool) string {
	const maxStem, maxExtension = 200, 20
	parent, base := path.Split(name)
	extension := path.Ext(base)
	if extension == base || len(extension) > maxExtension {
		extension = ""
	}
	stem := strings.TrimSuffix(base, extension)
	stem = parent + strings.ToValidUTF8(stem[:min(len(stem), maxStem)], "")
	free := stem + " (conflict)" + extension
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s (conflict %d)%s", stem, n, extension)
	}
	return free
}

var conflictMark = regexp.MustCompile(` \(conflict(?: \d+)?\)(\.[^./]*)?$`)

// SetAsideFrom returns the path that a file had, if its own is that of the directory's side of a conflict.
func SetAsideFrom(path string) (string, bool) {
	original := conflictMark.ReplaceAllString(path, "$1")
	return original, original != path
}
