// Package console serves the web console, which is built into the binary.
package console

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

// static/dist is written by the console's build, and is absent until then.
//
//go:embed all:static
var static embed.FS

// policy lets nothing load from, or be sent to, another host, even if a model's text got past the renderer.
const policy = "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; " +
	"connect-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// Handler serves the console's files, and its page for every other path.
func Handler() http.Handler {
	page := "static/dist/index.html"
	if !exists(page) {
		page = "static/unbuilt.html"
	}
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-cache")
		name := path.Join("static/dist", path.Clean("/"+r.URL.Path))
		switch isAsset := strings.HasPrefix(r.URL.Path, "/assets/"); {
		case isAsset && exists(name):
			// The build puts a hash of its contents in each asset's name.
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		case isAsset:
			http.NotFound(w, r)
			return
		case !exists(name):
			name = page
		}
		http.ServeFileFS(w, r, static, name)
	}))
}

func exists(name string) bool {
	info, err := fs.Stat(static, name)
	return err == nil && !info.IsDir()
}
