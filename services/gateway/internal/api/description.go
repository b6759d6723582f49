package api

import (
	"encoding/json"
	"net/http"
	"sync"

	"github.com/klauspost/compress/gzhttp"
	"go.yaml.in/yaml/v3"

	described "warren/pkg/api"
	"warren/pkg/telemetry"
)

// withDescription serves the OpenAPI file to anyone. It is the same in every installation of a version.
func withDescription(next http.Handler) http.Handler {
	files := map[string]http.Handler{
		"/api/openapi.yaml": staticFile("application/yaml", func() ([]byte, error) { return described.OpenAPI, nil }),
		"/api/openapi.json": staticFile("application/json", sync.OnceValues(descriptionAsJSON)),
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

func descriptionAsJSON() ([]byte, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(described.OpenAPI, &document); err != nil {
		return nil, err
	}
	return json.Marshal(inOrder{document.Content[0]})
}

// inOrder keeps the order of keys, which converters sort. A field's description may speak of those after it.
type inOrder struct{ node *yaml.Node }

func (o inOrder) MarshalJSON() ([]byte, error) {
	if o.node.Kind != yaml.MappingNode {
		var value any
		if err := o.node.Decode(&value); err != nil {
			return nil, err
		}
		return json.Marshal(value)
	}
	object := []byte{'{'}
	for i, child := range o.node.Content {
		encoded, err := inOrder{child}.MarshalJSON()
		if err != nil {
			return nil, err
		}
		if i > 0 {
			object = append(object, ",:"[i%2])
		}
		object = append(object, encoded...)
	}
	return append(object, '}'), nil
}
