// Package webhook is the channel for any program: JSON in both directions, signed as Standard Webhooks says.
package webhook

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf16"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
)

const (
	defaultLength, minLength, maxLength = 4096, 200, 100_000
	maxFileSize                         = 10 << 20

	secretPrefix = "whsec_"
	// minKeySize is the least that the standard allows.
	minKeySize, keySize = 24, 32
)

// Kind is the webhook.
var Kind = adapter.Kind{
	Name: "webhook",
	Fields: []adapter.Field{
		{Name: "replyUrl", Required: true},
		{Name: "maxLength"},
		{Name: "secret", Secret: true, Generate: newSecret},
	},
	Address: replyURL,
	Open:    open,
	Strict:  true,
}

type webhook struct {
	replyURL string
	length   int
	signer   *standardwebhooks.Webhook
	client   *http.Client
}

func newSecret() string {
	key := make([]byte, keySize)
	rand.Read(key)
	return secretPrefix + base64.StdEncoding.EncodeToString(key)
}

func replyURL(settings adapter.Settings) (string, error) {
	parsed, err := url.Parse(settings["replyUrl"])
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil {
		return "", fault.New(fault.Invalid, "invalid_field", "replyUrl must be an http:// or https:// URL without a user name")
	}
	return parsed.String(), nil
}

func open(settings adapter.Settings, client *http.Client) (adapter.Adapter, error) {
	length, err := strconv.Atoi(cmp.Or(settings["maxLength"], strconv.Itoa(defaultLength)))
	if err != nil || length < minLength || length > maxLength {
		return nil, fault.New(fault.Invalid, "invalid_field", "maxLength must be a whole number from %d to %d", minLength, maxLength)
	}
	encoded, prefixed := strings.CutPrefix(settings["secret"], secretPrefix)
	key, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || !prefixed || len(key) < minKeySize {
		return nil, fault.New(fault.Invalid, "invalid_field", "secret must be %s and then at least %d bytes in base64; leave it empty to have one made", secretPrefix, minKeySize)
	}
	signer, err := standardwebhooks.NewWebhookRaw(key)
	return webhook{replyURL: settings["replyUrl"], length: length, signer: signer, client: client}, err
}

// Limits counts in UTF-16, so a part also fits wherever characters are counted.
func (w webhook) Limits() adapter.Limits {
	return adapter.Limits{Length: w.length, Width: utf16.RuneLen, FileSize: maxFileSize, TellsRepeats: true}
}

// party is a sender or a room.
type party struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	Bot  bool   `json:"bot,omitempty"`
}

type file struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}
