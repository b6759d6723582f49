package api

import (
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

	"warren/pkg/telemetry"
)

var wildcards = strings.NewReplacer("=**}", "}", "=*}", "}")

// nameRoute tells telemetry which route a request took, as the protos spell it.
func nameRoute(next runtime.HandlerFunc) runtime.HandlerFunc {
	// The mux wraps each route once, but only a request knows which.
	var route atomic.Pointer[string]
	return func(w http.ResponseWriter, r *http.Request, params map[string]string) {
		if route.Load() == nil {
			pattern, _ := runtime.HTTPPattern(r.Context())
			route.Store(new(wildcards.Replace(pattern.String())))
		}
		telemetry.SetRoute(w, *route.Load())
		next(w, r, params)
	}
}
