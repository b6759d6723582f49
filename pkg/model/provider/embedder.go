package provider

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"warren/pkg/model"
	"warren/pkg/model/embeddings"
)

// usualBatch is the most that every local server takes without being set up for more.
const usualBatch = 32

// NewEmbedder is [New] for an embedding model.
func NewEmbedder(cfg Config, client *http.Client) (model.Embedder, error) {
	preset, err := cfg.resolve()
	if err != nil {
		return nil, err
	}
	return preset.embedder(cfg, client), nil
}

func (p Preset) embedder(cfg Config, client *http.Client) model.Embedder {
	endpoint := p.endpoint(cfg, client)
	if p.imitation != "" {
		endpoint.BaseURL, endpoint.KeyHeader = endpoint.BaseURL+p.imitation, ""
	}
	return embeddings.New(endpoint, cmp.Or(p.embeddingBatch, usualBatch))
}

func probeEmbedder(ctx context.Context, embedder model.Embedder, preset Preset) Finding {
	vectors, _, err := embedder.Embed(ctx, []string{"The connection works.", "Apples ripen in autumn."})
	switch {
	case err != nil:
		return Finding{Problem: sentence(err.Error()) + advice(err, preset)}
	case slices.Equal(vectors[0], vectors[1]):
		return Finding{Problem: "The model gave two different texts the same vector. Choose an embedding model."}
	}
	return Finding{OK: true, Dimensions: len(vectors[0])}
}
