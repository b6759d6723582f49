package wire

import "net/http"

var pictures = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}

// Picture returns the extension that goes with a picture's content, and nothing for any other file.
func Picture(content []byte) string {
	return pictures[http.DetectContentType(content)]
}
