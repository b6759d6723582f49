package httpapi_test

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/fault"
)

// An entry that is accepted can be saved, and no argument takes its call away from the API's url, query or headers.
func FuzzCall(f *testing.F) {
	f.Add(byID, `{"id":"a b?c#d@other.example"}`)
	f.Add(listing, `{"q":[{"a":[1]}],"tenant":"c","ids":[1,2],"x-team":"blue"}`)
	f.Add(update, `{"id":"7","id_2":8,"note":null}`)
	f.Add(`{"path":"/{ a }.{b}","parameters":[{"name":"b","slashes":true,"schema":{"type":"array"}}]}`, `{"a":".","b":"/x"}`)
	f.Add(`{"method":"put","contentType":"text/csv","parameters":[{"name":"行","in":"body"}]}`, `{"body":"a,b"}`)
	f.Fuzz(func(t *testing.T, operation, arguments string) {
		if !json.Valid([]byte(operation)) {
			return // It could end the entry's own braces.
		}
		api, err := parse(operation)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		saved, err := api.Checked()
		require.NoError(t, err)
		require.Equal(t, api.Operations["do"].Path, saved.Operations["do"].Path)
		require.JSONEq(t, string(api.Operations["do"].Schema()), string(saved.Operations["do"].Schema()))

		call, err := api.Operations["do"].Bind(json.RawMessage(arguments))
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		request, err := call.Request(t.Context(), api.Endpoint(), "op-1")
		require.NoError(t, err)
		require.Equal(t, "shop.example", request.URL.Host)
		require.True(t, strings.HasPrefix(path.Clean(request.URL.Path)+"/", "/v1/"), request.URL.Path)
		require.Equal(t, []string{"a"}, request.URL.Query()["tenant"])
		require.Equal(t, []string{"red"}, request.Header.Values("X-Team"))
	})
}
