package scripts_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const modelName = "maker/tiny-GGUF/tiny.gguf"

var weights = strings.Repeat("0123456789", 200_000)

// hub answers as Hugging Face does, with a checksum and a redirect to the bytes,
// and returns the variable that points scripts at it.
func hub(t *testing.T, get http.HandlerFunc) string {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/maker/tiny-GGUF/resolve/main/tiny.gguf", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Linked-ETag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(weights))))
		http.Redirect(w, r, "/bytes", http.StatusFound)
	})
	mux.HandleFunc("HEAD /bytes", serve(weights))
	mux.HandleFunc("GET /bytes", get)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return "HF_ENDPOINT=" + server.URL
}

func serve(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
	}
}

// inTurn answers each request with the next handler, and refuses any more.
func inTurn(handlers ...http.HandlerFunc) http.HandlerFunc {
	var served atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) {
		if n := int(served.Add(1)); n <= len(handlers) {
			handlers[n-1](w, r)
			return
		}
		http.Error(w, "one request too many", http.StatusGone)
	}
}

func breakOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
	_, _ = io.WriteString(w, weights[:len(weights)/2])
}

func wantWeights(t *testing.T, r result) {
	t.Helper()
	r.want(t, 0)
	got, err := os.ReadFile(r.stdout)
	if err != nil || string(got) != weights {
		t.Fatalf("%s has %d bytes that are not the model's: %v", r.stdout, len(got), err)
	}
}

func TestDownloadSaysTheSizeAndHappensOnce(t *testing.T) {
	c := newCheckout(t, hub(t, inTurn(serve(weights))))
	first := c.run("download", modelName)
	first.want(t, 0, "(2 MB)", "100.0%")
	wantWeights(t, first)
	wantWeights(t, c.run("download", modelName))
}

func TestDownloadContinues(t *testing.T) {
	// Only a download that keeps its first half can come out whole.
	secondHalf := strings.Repeat("x", len(weights)/2) + weights[len(weights)/2:]
	c := newCheckout(t, hub(t, inTurn(breakOff, serve(secondHalf))))
	c.run("download", modelName).want(t, 1, "broke off")
	wantWeights(t, c.run("download", modelName))
}

func TestDownloadStartsOverWhereItCannotContinue(t *testing.T) {
	ignoreRange := func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, weights) }
	c := newCheckout(t, hub(t, inTurn(breakOff, ignoreRange, ignoreRange)))
	c.run("download", modelName).want(t, 1)
	wantWeights(t, c.run("download", modelName))
}

func TestDownloadKeepsNoDamagedFile(t *testing.T) {
	c := newCheckout(t, hub(t, inTurn(serve("x"+weights[1:]), serve(weights))))
	c.run("download", modelName).want(t, 1, "damaged")
	wantWeights(t, c.run("download", modelName))
}

func TestDownloadRefusesOddNames(t *testing.T) {
	c := newCheckout(t, hub(t, inTurn()))
	for _, name := range []string{"", "maker/tiny-GGUF", "maker/tiny-GGUF/../tiny.gguf", "https://example.com/tiny.gguf"} {
		c.run("download", name).want(t, 1, "OWNER/REPOSITORY/FILE")
	}
}
