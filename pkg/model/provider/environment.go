package provider

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// FromEnvironment reads the profile that spec names as "provider:name" from that
// provider's usual variables. An empty spec means the first provider whose key
// is set, with its suggested model; ok is false if there is none. The caller
// gives the profile its ID.
func FromEnvironment(spec string, getenv func(string) string) (cfg Config, ok bool, err error) {
	variable := func(name string) string { return strings.TrimSpace(getenv(name)) }
	return fromVariables("--model", cmp.Or(strings.TrimSpace(spec), firstWithKey(variable)), false, variable)
}

// EmbedderFromEnvironment is [FromEnvironment] for an embedding model, which an empty spec never names.
func EmbedderFromEnvironment(spec string, getenv func(string) string) (cfg Config, ok bool, err error) {
	return fromVariables("--embedding-model", strings.TrimSpace(spec), true, func(name string) string { return strings.TrimSpace(getenv(name)) })
}

func fromVariables(flag, spec string, embeds bool, variable func(string) string) (cfg Config, ok bool, err error) {
	if spec == "" {
		return Config{}, false, nil
	}
	id, name, _ := strings.Cut(spec, ":")
	preset, err := find(strings.ToLower(id))
	if err != nil {
		return Config{}, false, fmt.Errorf("give it as provider:name: %w", err)
	}
	suggested := preset.SuggestedModel
	if embeds {
		suggested = preset.EmbeddingModel
	}
	keyVariable, urlVariable := preset.variables+"_API_KEY", preset.variables+"_BASE_URL"
	cfg = Config{
		Provider: preset.ID,
		Model:    cmp.Or(strings.TrimSpace(name), suggested),
		BaseURL:  variable(urlVariable),
		APIKey:   variable(keyVariable),
		Embeds:   embeds,
	}
	if preset.urlVariable != "" {
		cfg.BaseURL = cmp.Or(cfg.BaseURL, variable(preset.urlVariable))
	}
	if cfg.Model == "" && (preset.Embeds || !embeds) {
		return Config{}, false, fmt.Errorf("the provider %s has no default model: pass %s %s:<name>", preset.ID, flag, preset.ID)
	}
	switch err := cfg.Validate(); {
	case errors.Is(err, errNoKey):
		return Config{}, false, fmt.Errorf("%w: set %s", err, keyVariable)
	case errors.Is(err, errNoURL):
		return Config{}, false, fmt.Errorf("%w: set %s", err, urlVariable)
	case err != nil:
		return Config{}, false, fmt.Errorf("check %s, %s and %s: %w", flag, keyVariable, urlVariable, err)
	}
	return cfg, true, nil
}

func firstWithKey(variable func(string) string) string {
	for _, preset := range presets {
		if preset.NeedsKey && variable(preset.variables+"_API_KEY") != "" {
			return preset.ID
		}
	}
	return ""
}
