package openai

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A request is refused as the client's mistake, or ends in a message that awaits its answer.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{"model":"a","messages":[{"role":"system","content":"a"},{"role":"user","content":"b"},{"role":"assistant","content":null},{"role":"user","content":"c"}]}`,
		`{"model":"a","messages":[{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:image/png;base64,YQ=="}},{"type":"file","file":{"filename":"../a","file_data":"YQ=="}}]}]}`,
		`{"model":"a","stop":{},"tool_choice":[]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		request, err := ReadRequest(httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(body)))
		if err != nil {
			require.Less(t, ErrorOf(err).Status, http.StatusInternalServerError, "%v", err)
			return
		}
		require.NotEmpty(t, request.Turns)
		require.Empty(t, request.Turns[len(request.Turns)-1].Answer)
	})
}
