package provider

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"
)

const (
	maxModelLength = 256
	maxURLLength   = 2048
	maxKeyLength   = 8192
	maxTokens      = 100_000_000
	minWindow      = 1024
)

// Config is a model profile.
type Config struct {
	// ID goes into [model.Reply.Profile].
	ID string
	// Provider is the ID of a [Preset].
	Provider string
	Model    string
	// BaseURL is the preset's when empty.
	BaseURL string
	APIKey  string
	// ContextWindow and MaxOutputTokens are zero when they are not known.
	ContextWindow, MaxOutputTokens int
	// MaxRuns is how many runs may use the model at once, on all runners
	// together. Zero is no limit.
	MaxRuns int
	// Embeds marks an embedding model, which can't chat.
	Embeds bool
}

var (
	errNoURL = errors.New("needs a base URL")
	errNoKey = errors.New("needs an API key")
)

// Validate reports the first thing that is wrong, in words for an admin. It
// quotes neither the key nor the URL, which may have a secret in it.
func (c Config) Validate() error {
	_, err := c.resolve()
	return err
}

// resolve returns the preset that serves the profile, with the base URL to use.
func (c Config) resolve() (Preset, error) {
	preset, err := find(c.Provider)
	if err != nil {
		return Preset{}, err
	}
	if c.BaseURL == "" && preset.BaseURL == "" {
		return Preset{}, fmt.Errorf("the provider %s %w", c.Provider, errNoURL)
	}
	address, err := parseBaseURL(cmp.Or(c.BaseURL, preset.BaseURL))
	if err != nil {
		return Preset{}, err
	}
	if preset.ID == openAIID && !isOpenAI(address) {
		preset = recognize(address)
	}
	if c.Embeds && !preset.Embeds {
		return Preset{}, fmt.Errorf("the provider %s has no embedding models", preset.ID)
	}
	address.Path = strings.TrimSuffix(address.Path, preset.imitation)
	address.Path = cmp.Or(address.Path, preset.path)
	preset.BaseURL = address.String()
	if preset.NeedsKey && c.APIKey == "" {
		return Preset{}, fmt.Errorf("the provider %s %w", c.Provider, errNoKey)
	}
	return preset, cmp.Or(checkModel(c.Model), checkKey(c.APIKey), c.checkLimits())
}

func find(id string) (Preset, error) {
	known := make([]string, len(presets))
	for i, preset := range presets {
		if preset.ID == id {
			return preset, nil
		}
		known[i] = preset.ID
	}
	return Preset{}, fmt.Errorf("unknown provider %.40q: choose one of %s", id, strings.Join(known, ", "))
}

// isOpenAI includes the regional hosts, such as eu.api.openai.com.
func isOpenAI(address *url.URL) bool {
	return strings.HasSuffix("."+address.Hostname(), ".api.openai.com")
}

// recognize finds the dialect of a server that was entered as openai.
func recognize(address *url.URL) Preset {
	for _, preset := range presets {
		isVendor := strings.HasPrefix(preset.BaseURL+"/", "https://"+address.Host+"/")
		if !preset.unrecognized && (isVendor || preset.port != "" && preset.port == address.Port()) {
			return preset
		}
	}
	return compatible
}

func parseBaseURL(text string) (*url.URL, error) {
	if len(text) > maxURLLength {
		return nil, fmt.Errorf("the base URL is longer than %d characters", maxURLLength)
	}
	address, err := url.Parse(strings.TrimRight(strings.TrimSpace(text), "/"))
	switch {
	case err != nil, address.Scheme != "http" && address.Scheme != "https", address.Hostname() == "":
		return nil, errors.New("the base URL must be an http:// or https:// address, such as http://localhost:8000/v1")
	case address.User != nil:
		return nil, errors.New("the base URL must not hold a user name or password: enter the secret as the API key")
	case strings.ContainsAny(text, "?#"):
		return nil, errors.New("the base URL must not have a query or a fragment")
	}
	for _, suffix := range []string{"/chat/completions", "/responses", "/messages", "/embeddings"} {
		if strings.HasSuffix(address.Path, suffix) {
			return nil, fmt.Errorf("the base URL must not end in %s: Warren adds that", suffix)
		}
	}
	address.Host = strings.ToLower(address.Host)
	return address, nil
}

func checkModel(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the model's name is missing")
	case len(name) > maxModelLength:
		return fmt.Errorf("the model's name is longer than %d characters", maxModelLength)
	case strings.ContainsFunc(name, unicode.IsControl), name != strings.TrimSpace(name):
		return errors.New("the model's name has a control character, or a space at one end")
	}
	return nil
}

func checkKey(key string) error {
	switch {
	case len(key) > maxKeyLength:
		return fmt.Errorf("the API key is longer than %d characters", maxKeyLength)
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return errors.New("the API key has a space, a control character or a character outside ASCII: copy it again")
	}
	return nil
}

func (c Config) checkLimits() error {
	switch {
	case c.ContextWindow != 0 && (c.ContextWindow < minWindow || c.ContextWindow > maxTokens):
		return fmt.Errorf("the context window must be between %d and %d tokens", minWindow, maxTokens)
	case c.MaxOutputTokens < 0 || c.MaxOutputTokens > maxTokens:
		return fmt.Errorf("the output limit must be between 1 and %d tokens", maxTokens)
	case c.ContextWindow != 0 && c.MaxOutputTokens >= c.ContextWindow:
		return errors.New("the output limit must be smaller than the context window")
	}
	return nil
}

// Address is where requests for a valid profile go, and so where its key does.
func (c Config) Address() string {
	preset, _ := find(c.Provider)
	return cmp.Or(c.BaseURL, preset.BaseURL)
}
