package main

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAProbeFailsUnlessTheServiceIsReady(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/readyz" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()
	require.NoError(t, probeCommand{URL: server.URL + "/healthz"}.Run(t.Context()))
	require.ErrorContains(t, probeCommand{URL: server.URL + "/readyz"}.Run(t.Context()), "503")
}
