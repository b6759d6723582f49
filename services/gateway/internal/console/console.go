// Package console serves the web console, which is built into the binary.
package console

import (
	"bytes"
	"context"
	"crypto/rand"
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
	nonce := rand.Text()
	w.Header().Set("Content-Security-Policy", policy(nonce))
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-cache")
	switch name := path.Clean("/" + r.URL.Path)[1:]; {
	case name == "assets" || strings.HasPrefix(name, "assets/"):
		c.serveAsset(w, r, name)
	case name != pageName && c.has(name):
		http.ServeFileFS(w, r, c.build, name)
	default:
		c.servePage(w, r, nonce)
	}
}

func (c *Console) servePage(w http.ResponseWriter, r *http.Request, nonce string) {
	page, err := fs.ReadFile(c.build, pageName)
	if err != nil {
		http.ServeFileFS(w, r, static, "static/unbuilt.html")
		return
	}
	page = bytes.ReplaceAll(page, []byte(noncePlaceholder), []byte(nonce))
	http.ServeContent(w, r, pageName, time.Time{}, bytes.NewReader(page))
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
		if path.Ext(name) == ".html" {
			w.Header().Set("Content-Security-Policy", framePolicy)
		}
		// The build puts a hash of its contents in each asset's name.
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}

func (c *Console) has(name string) bool {
	info, err := fs.Stat(c.build, name)
	return err == nil && !info.IsDir()
}
