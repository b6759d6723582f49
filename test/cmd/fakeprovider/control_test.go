package main

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/test/fakeprovider"
)

func TestScriptingOverHTTP(t *testing.T) {
	t.Parallel()
	server := fakeprovider.Start(t)
	addControl(server)
	send := func(method, path, body string) (int, string) {
		req, err := http.NewRequestWithContext(t.Context(), method, strings.TrimSuffix(server.URL, "/v1")+path, strings.NewReader(body))
		require.NoError(t, err)
		res, err := http.DefaultClient.Do(req)
		require.NoError(t, err)
		defer res.Body.Close()
		answer, err := io.ReadAll(res.Body)
		require.NoError(t, err)
		return res.StatusCode, string(answer)
	}
	control := func(method, path, body string) int {
		status, _ := send(method, "/control/org%2Fmine/"+path, body)
		return status
	}
	ask := func(model string) string {
		_, answer := send(http.MethodPost, "/v1/chat/completions", `{"model":"`+model+`","stream":true,"messages":[{"role":"user","content":"Hi"}]}`)
		return answer
	}

	require.Equal(t, http.StatusBadRequest, control(http.MethodPost, "replies", `[{"txet":["a"]}]`))
	require.Equal(t, http.StatusOK, control(http.MethodPost, "replies", `[{"text":["held ","back"],"hold":{},"after":1}]`))
	require.Equal(t, http.StatusOK, control(http.MethodPut, "default", `{"text":["usual"]}`))
	require.Equal(t, http.StatusOK, control(http.MethodPost, "release", ""))
	require.Equal(t, http.StatusConflict, control(http.MethodPost, "release", ""))

	require.Contains(t, ask("other"), "no reply scripted")
	require.Contains(t, ask("org/mine"), `"back"`)
	require.Contains(t, ask("org/mine"), `"usual"`)

	_, log := send(http.MethodGet, "/control/org%2Fmine/requests", "")
	var requests []fakeprovider.Request
	require.NoError(t, json.Unmarshal([]byte(log), &requests))
	require.Len(t, requests, 2)
	require.Equal(t, "Hi", requests[0].UserText())
}
