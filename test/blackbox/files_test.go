package blackbox

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/pkg/client"
	fake "warren/test/fakeprovider"
	"warren/test/warrentest"
)

func TestPreconditions(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, _ *fake.Server) {
		agent := server.Admin().NewAgent("")
		const stale = http.StatusPreconditionFailed
		path := client.FilePath(agent.ID, "a.md")

		agent.Refused(stale, http.MethodPut, path, "x", "If-Match", "*")
		first := agent.Put("a.md", "one", "If-None-Match", "*")
		agent.Refused(stale, http.MethodPut, path, "x", "If-None-Match", "*")
		second := agent.Put("a.md", "two", "If-Match", first)
		agent.Refused(stale, http.MethodPut, path, "x", "If-Match", first)
		agent.Refused(stale, http.MethodDelete, path, "", "If-Match", first)
		agent.Refused(stale, http.MethodPut, path, "x", "If-Match", `""`)

		content, header, err := agent.Raw(t.Context(), http.MethodGet, path, nil, "Range", "bytes=1-")
		require.NoError(t, err)
		require.Equal(t, []string{"wo", second}, []string{string(content), header.Get("ETag")})
		content, _, err = agent.Raw(t.Context(), http.MethodGet, path+"?version="+strings.Trim(first, `"`), nil)
		require.NoError(t, err)
		require.Equal(t, "one", string(content))

		agent.Must(http.MethodDelete, path, nil, nil, "If-Match", `"other", W/`+second)
		agent.Refused(http.StatusNotFound, http.MethodGet, path, "")
	})
}

func TestHistoryDiffAndUndo(t *testing.T) {
	warrentest.Each(t, func(t *testing.T, server *warrentest.Server, _ *fake.Server) {
		agent := server.Admin().NewAgent("")
		agent.Put("docs/a.md", "one\ntwo\n")
		agent.Put("docs/a.md", "one\n2\n")
		change := agent.Path("/revisions/" + agent.Revisions("")[0].GetId())

		var diff warrenv1.DiffRevisionResponse
		agent.Must(http.MethodGet, change+"/diff", nil, &diff)
		require.Contains(t, diff.GetFiles()[0].GetPatch(), " one\n-two\n+2\n")
		agent.Must(http.MethodPost, change+"/revert", nil, nil)
		require.Equal(t, "one\ntwo\n", agent.File("docs/a.md"))

		agent.Must(http.MethodPost, agent.Path("/move"), &warrenv1.MoveEntryRequest{From: "docs", To: "knowledge"}, nil)
		agent.Refused(http.StatusConflict, http.MethodDelete, client.FilePath(agent.ID, "knowledge"), "")
		agent.Must(http.MethodDelete, client.FilePath(agent.ID, "knowledge")+"?recursive=true", nil, nil)
		agent.Must(http.MethodPost, agent.Path("/revisions/"+agent.Revisions("")[0].GetId()+"/revert"), nil, nil)
		require.Equal(t, "one\ntwo\n", agent.File("knowledge/a.md"))

		var paths []string
		for page := (&warrenv1.ListEntriesResponse{}); paths == nil || page.GetNextPageToken() != ""; {
			agent.Must(http.MethodGet, agent.Path("/entries?pageSize=1&pageToken="+page.GetNextPageToken()), nil, page)
			paths = append(paths, page.GetEntries()[0].GetPath())
		}
		require.Equal(t, []string{"AGENTS.md", "knowledge"}, paths)
	})
}

func TestPathsOverHTTP(t *testing.T) {
	t.Parallel()
	agent := warrentest.Start(t, warrentest.Options{}).Admin().NewAgent("")
	for _, path := range []string{"a b#c?d.md", "100%25 real.md", "10:30.md", "a+b/ü.md", "笔记/周五.md", "index.html"} {
		agent.Put(path, path)
		require.Equal(t, path, agent.File(path))
		require.Equal(t, []string{path}, agent.Revisions("")[0].GetPaths())
	}
	for _, escaped := range []string{"../x", "a/../../x", "%2e%2e%2fx", "%2Fetc%2Fpasswd", "a%5Cb", "a%00b", "a%FFb", strings.Repeat("x", 256)} {
		require.Equal(t, "invalid_path", agent.Refused(http.StatusBadRequest, http.MethodPut, agent.Path("/files/"+escaped), "x").Reason, escaped)
	}
}

func TestFilesCannotRunInABrowser(t *testing.T) {
	t.Parallel()
	agent := warrentest.Start(t, warrentest.Options{}).Admin().NewAgent("")
	agent.Put(`x";.html`, "<script>alert(1)</script>")

	_, header, err := agent.Raw(t.Context(), http.MethodGet, client.FilePath(agent.ID, `x";.html`), nil)

	require.NoError(t, err)
	require.Equal(t, `attachment; filename="x\";.html"`, header.Get("Content-Disposition"))
	require.Contains(t, header.Get("Content-Security-Policy"), "sandbox")
	require.Equal(t, "nosniff", header.Get("X-Content-Type-Options"))
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestUploadWithNoLengthIsStoppedAtTheLimit(t *testing.T) {
	t.Parallel()
	agent := warrentest.Start(t, warrentest.Options{}).Admin().NewAgent("")
	agent.Put("big.bin", "kept")

	_, err := agent.Open(t.Context(), http.MethodPut, client.FilePath(agent.ID, "big.bin"), io.LimitReader(zeros{}, 100<<20+1)) //nolint:bodyclose // There is none.

	require.Equal(t, &client.Error{Status: http.StatusRequestEntityTooLarge, Reason: "file_too_large", Message: "a file may have at most 100 MiB"}, err)
	require.Equal(t, "kept", agent.File("big.bin"))
}
