package provider

import (
	"cmp"
	"net/http"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

// New returns the model of a profile. It makes one attempt at each request: wrap
// it in [model.Retrying]. New opens no connection and is cheap.
//
// The client should have no Timeout, which would cut long answers. A nil client
// is the default one.
func New(cfg Config, client *http.Client) (model.Model, error) {
	preset, err := cfg.resolve()
	if err != nil {
		return nil, err
	}
	return preset.adapter(preset.endpoint(cfg, client)), nil
}

func (p Preset) endpoint(cfg Config, client *http.Client) *wire.Endpoint {
	return &wire.Endpoint{
		Profile:         cfg.ID,
		Name:            p.Name,
		BaseURL:         p.BaseURL,
		Model:           cfg.Model,
		APIKey:          cfg.APIKey,
		KeyHeader:       p.keyHeader,
		MaxOutputTokens: cfg.MaxOutputTokens,
		Timeouts:        p.timeouts,
		QuotaClears:     p.quotaClears,
		Client:          cmp.Or(client, http.DefaultClient),
	}
}
