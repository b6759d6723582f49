package vfs

import "strings"

// Within reports whether path is folder or is under it.
func Within(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (rest == "" || rest[0] == '/')
}
