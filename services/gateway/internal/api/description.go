package api

import (
	"net/http"
	"sync"

	"github.com/klauspost/compress/gzhttp"
	"sigs.k8s.io/yaml"

	described "warren/pkg/api"
	"warren/pkg/telemetry"
)

// withDescription serves the OpenAPI file to anyone. It is the same in every installation of a version.
func withDescription(next http.Handler) http.Handler {
	files := map[string]http.Handler{
		"/api/openapi.yaml": staticFile("application/yaml", func() ([]byte, error) { return described.OpenAPI, nil }),
		"/api/openapi.json": staticFile("application/json", sync.OnceValues(func() ([]byte, error) { return yaml.YAMLToJSON(described.OpenAPI) })),
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file := files[r.URL.Path]; file != nil && r.Method == http.MethodGet {
			telemetry.SetRoute(w, r.URL.Path)
			file.ServeHTTP(w, r)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func staticFile(mediaType string, read func() ([]byte, error)) http.Handler {
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, err := read()
		if err != nil {
			WriteError(w, r, err)
			return
		}
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(content) // It fails only if the caller has gone.
	}))
}
