// Package wire is what the adapters share: one guarded HTTP exchange, the
// assembly of a streamed answer, the repair of a history that a provider would
// refuse, and the sorting of failures.
package wire

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// maxLookupBytes leaves room for OpenRouter's whole catalog.
const maxLookupBytes = 16 << 20

// Endpoint is one model on one server.
type Endpoint struct {
	// Profile goes into each reply.
	Profile string
	// Name is what messages call the provider.
	Name string
	// BaseURL has no slash at its end.
	BaseURL string
	Model   string
	APIKey  string
	// KeyHeader carries the key. Empty means a bearer token.
	KeyHeader string
	// MaxOutputTokens of zero leaves the limit to the provider.
	MaxOutputTokens int
	Timeouts        Timeouts
	// QuotaClears is set where "insufficient_quota" is a per-minute limit.
	QuotaClears bool
	Client      *http.Client
}

// Timeouts bound the waits for output. Keep-alives are not output.
type Timeouts struct {
	// First covers queueing, loading the model and reading the prompt.
	First time.Duration
	// Idle is the longest gap after that.
	Idle time.Duration
}

// Root is the base URL without a final /v1.
func (e *Endpoint) Root() string {
	return strings.TrimSuffix(e.BaseURL, "/v1")
}

// Origin names the endpoint in messages. Sealed reasoning is good only in the
// format and the account that made it, so those count too. Users can export
// messages, so all of it is a short digest.
func (e *Endpoint) Origin() string {
	sum := sha256.Sum256([]byte(e.Name + "\n" + e.BaseURL + "\n" + e.APIKey))
	return e.Model + "@" + hex.EncodeToString(sum[:6])
}

// Send makes one request. It follows no redirect, which would carry the key and
// the conversation to an address that no admin entered.
func (e *Endpoint) Send(req *http.Request) (*http.Response, error) {
	switch {
	case e.APIKey == "":
	case e.KeyHeader == "":
		req.Header.Set("Authorization", "Bearer "+e.APIKey)
	default:
		req.Header.Set(e.KeyHeader, e.APIKey)
	}
	client := *e.Client
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client.Do(req) //nolint:gosec,wrapcheck // An admin chose the address, and the error names it.
}

// Lookup fetches a JSON document that describes the server.
func (e *Endpoint) Lookup(ctx context.Context, url string, header http.Header) (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return gjson.Result{}, fmt.Errorf("look up %s: %w", url, err)
	}
	if header != nil {
		req.Header = header
	}
	res, err := e.Send(req)
	if err != nil {
		return gjson.Result{}, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, maxLookupBytes))
	if err != nil {
		return gjson.Result{}, fmt.Errorf("read %s: %w", url, err)
	}
	if res.StatusCode != http.StatusOK || !gjson.ValidBytes(body) {
		return gjson.Result{}, fmt.Errorf("look up %s: HTTP %d without the document", url, res.StatusCode)
	}
	return gjson.ParseBytes(body), nil
}

var openAIReasoning = regexp.MustCompile(`^(o\d|gpt-[5-9])`)

// ReasonsLikeOpenAI reports whether the model is of OpenAI's reasoning families, wherever it is hosted.
func (e *Endpoint) ReasonsLikeOpenAI() bool {
	return openAIReasoning.MatchString(e.Model)
}
