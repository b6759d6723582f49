package console

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"warren/pkg/blob"
	"warren/pkg/blob/blobtest"
)

func started(t *testing.T, blobs blob.Store, version int) *Console {
	t.Helper()
	asset := fmt.Sprintf("assets/%d.js", version)
	c := newConsole(fstest.MapFS{pageName: {Data: []byte(asset)}, asset: {Data: fmt.Append(nil, "version ", version)}}, blobs)
	require.NoError(t, c.Share(t.Context()))
	return c
}

func get(t *testing.T, c *Console, path string) *httptest.ResponseRecorder {
	t.Helper()
	answer := httptest.NewRecorder()
	c.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
	return answer
}

func TestVersionsServeEachOthersAssets(t *testing.T) {
	t.Parallel()
	blobs := blobtest.Disk(t)
	old := started(t, blobs, 1)
	missing := get(t, old, "/assets/2.js")
	require.Equal(t, http.StatusNotFound, missing.Code)
	require.Equal(t, "no-cache", missing.Header().Get("Cache-Control"))

	for _, gateway := range []*Console{old, started(t, blobs, 2)} {
		for _, version := range []string{"1", "2"} {
			answer := get(t, gateway, "/assets/"+version+".js")
			require.Equal(t, "version "+version, answer.Body.String())
			require.Contains(t, answer.Header().Get("Content-Type"), "javascript")
			require.Contains(t, answer.Header().Get("Cache-Control"), "immutable")
		}
	}
	require.Equal(t, "assets/1.js", get(t, old, "/agents/any").Body.String(), "the page is always its own")
	require.Equal(t, http.StatusNotFound, get(t, old, "/assets/").Code)
}

func TestEachPageHasANonceOfItsOwn(t *testing.T) {
	t.Parallel()
	c := newConsole(fstest.MapFS{pageName: {Data: []byte(noncePlaceholder)}, "assets/frame.html": {}}, blobtest.Disk(t))
	seen := map[string]bool{noncePlaceholder: true}
	for _, path := range []string{"/", "/", "/index.html", "/agents/any"} {
		answer := get(t, c, path)
		nonce := answer.Body.String()
		require.NotContains(t, seen, nonce)
		require.Contains(t, answer.Header().Get("Content-Security-Policy"), "style-src 'self' 'nonce-"+nonce+"';")
		seen[nonce] = true
	}
	require.Equal(t, framePolicy, get(t, c, "/assets/frame.html").Header().Get("Content-Security-Policy"))
}

func TestOnlyTheLastBuildsAreKept(t *testing.T) {
	t.Parallel()
	blobs := blobtest.Disk(t)
	for version := range shelfSize {
		started(t, blobs, version)
		started(t, blobs, version)
	}
	latest := started(t, blobs, shelfSize)
	keys, err := latest.shelf.keys(t.Context())
	require.NoError(t, err)
	require.Len(t, keys, shelfSize)
	require.Equal(t, http.StatusNotFound, get(t, latest, "/assets/0.js").Code)
	require.Equal(t, http.StatusOK, get(t, latest, "/assets/1.js").Code)
}

func TestABuildThatWasCutShortIsPutAgain(t *testing.T) {
	t.Parallel()
	blobs := blobtest.Disk(t)
	keys, err := started(t, blobs, 1).shelf.keys(t.Context())
	require.NoError(t, err)
	require.NoError(t, blobs.Delete(t.Context(), keys[0]))
	require.NoError(t, blobs.Put(t.Context(), keys[0], strings.NewReader("PK")))

	next := started(t, blobs, 2)
	require.Equal(t, http.StatusNotFound, get(t, next, "/assets/1.js").Code)
	started(t, blobs, 1)
	require.Equal(t, http.StatusOK, get(t, next, "/assets/1.js").Code)
}

func TestABuildThatIsGoneBackToCountsAsTheLatest(t *testing.T) {
	t.Parallel()
	blobs := blobtest.Disk(t)
	for version := range shelfSize {
		started(t, blobs, version)
	}
	started(t, blobs, 0)
	next := started(t, blobs, shelfSize)
	require.Equal(t, http.StatusOK, get(t, next, "/assets/0.js").Code, "its gateways serve beside the new ones")
	keys, err := next.shelf.keys(t.Context())
	require.NoError(t, err)
	require.Len(t, keys, shelfSize)
}
