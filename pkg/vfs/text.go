package vfs

import (
	"bytes"
	"io"
	"net/http"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// SniffSize is how much of its start tells what a file is.
const SniffSize = 4096

// Text reads a file as people save them: UTF-8, or whatever its byte order mark
// says. Bytes that are not valid UTF-8 pass through, for the caller to report.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// BinaryType returns the media type of a file that starts this way, or "" for text.
// The signature alone does not decide: "BMI,age" starts like a bitmap.
func BinaryType(start []byte) string {
	start = start[:min(len(start), SniffSize)]
	switch mediaType := http.DetectContentType(start); {
	case mediaType == "application/pdf":
		return mediaType
	case bytes.IndexByte(start, 0) < 0, strings.Contains(mediaType, "utf-16"):
		return ""
	case strings.HasPrefix(mediaType, "text/"):
		return "application/octet-stream"
	default:
		return mediaType
	}
}
