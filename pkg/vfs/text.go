package vfs

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file as people save them: UTF-8, or whatever its byte order
// mark says. A byte that is not valid there becomes U+FFFD.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}
