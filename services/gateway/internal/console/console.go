// Package console serves the web console, which is built into the binary.
package console

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"warren/pkg/blob"
)

// static/dist is written by the console's build, and is absent until then.
//
//go:embed all:static
var static embed.FS

// policy lets nothing load from, or be sent to, another host, even if a model's text got past the renderer.
const policy = "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; " +
	"connect-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

const pageName = "index.html"

// Console serves the console's files, and its page for every other path.
type Console struct {
	http.Handler
	build fs.FS
	shelf *shelf
}

// New returns this binary's console. It looks in blobs for the assets of others.
func New(blobs blob.Store) *Console {
	build, _ := fs.Sub(static, "static/dist") // It fails only on a name that is no path.
	return newConsole(build, blobs)
}

func newConsole(build fs.FS, blobs blob.Store) *Console {
	c := &Console{build: build, shelf: &shelf{blobs: blobs}}
	c.Handler = gzhttp.GzipHandler(http.HandlerFunc(c.serve))
	return c
}

// Share lets gateways of other versions serve this one's assets.
func (c *Console) Share(ctx context.Context) error {
	if !c.has(pageName) {
		return nil
	}
	return c.shelf.put(ctx, c.build)
}

func (c *Console) serve(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-cache")
	switch name := path.Clean("/" + r.URL.Path)[1:]; {
	case name == "assets" || strings.HasPrefix(name, "assets/"):
		c.serveAsset(w, r, name)
	case c.has(name):
		http.ServeFileFS(w, r, c.build, name)
	case c.has(pageName):
		http.ServeFileFS(w, r, c.build, pageName)
	default:
		http.ServeFileFS(w, r, static, "static/unbuilt.html")
	}
}

func (c *Console) serveAsset(w http.ResponseWriter, r *http.Request, name string) {
	content, err := fs.ReadFile(c.build, name)
	if err != nil {
		content, err = c.shelf.find(r.Context(), name)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.NotFound(w, r)
	case err != nil:
		http.Error(w, "file storage does not answer", http.StatusServiceUnavailable)
	default:
		// The build puts a hash of its contents in each asset's name.
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}

func (c *Console) has(name string) bool {
	info, err := fs.Stat(c.build, name)
	return err == nil && !info.IsDir()
}
