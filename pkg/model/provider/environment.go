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
	if spec = strings.TrimSpace(spec); spec == "" {
		if spec = firstWithKey(variable); spec == "" {
			return Config{}, false, nil
		}
	}
	id, name, _ := strings.Cut(spec, ":")
	preset, err := find(strings.ToLower(id))
	if err != nil {
		return Config{}, false, fmt.Errorf("--model must be provider:name: %w", err)
	}
	keyVariable, urlVariable := preset.variables+"_API_KEY", preset.variables+"_BASE_URL"
	cfg = Config{
		Provider: preset.ID,
		Model:    cmp.Or(strings.TrimSpace(name), preset.SuggestedModel),
		BaseURL:  variable(urlVariable),
		APIKey:   variable(keyVariable),
	}
	if preset.ID == "azure" {
		cfg.BaseURL = cmp.Or(cfg.BaseURL, variable("AZURE_OPENAI_ENDPOINT"))
	}
	if cfg.Model == "" {
		return Config{}, false, fmt.Errorf("the provider %s has no default model: pass --model %s:<name>", preset.ID, preset.ID)
	}
	switch err := cfg.Validate(); {
	case errors.Is(err, errNoKey):
		return Config{}, false, fmt.Errorf("%w: set %s", err, keyVariable)
	case errors.Is(err, errNoURL):
		return Config{}, false, fmt.Errorf("%w: set %s", err, urlVariable)
	case err != nil:
		return Config{}, false, fmt.Errorf("check --model, %s and %s: %w", keyVariable, urlVariable, err)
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
