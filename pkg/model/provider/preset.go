// Package provider turns a model profile into a [model.Model]. It holds the
// table of providers, reads their usual variables and tests connections.
package provider

import (
	"slices"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
	"warren/pkg/model/openaichat"
)

// Preset is what Warren knows of a provider.
type Preset struct {
	ID, Name string
	// BaseURL and SuggestedModel are empty where only the admin can know them.
	BaseURL, SuggestedModel string
	// NeedsKey holds at the preset's own address. The provider openai needs no
	// key at any other.
	NeedsKey bool
	// Embeds means that it has /embeddings. EmbeddingModel is one to start with, if that is known.
	Embeds         bool
	EmbeddingModel string

	// variables is the prefix of _API_KEY and _BASE_URL.
	variables string
	// urlVariable is another that may have the base URL.
	urlVariable string
	adapter     adapter
	timeouts    wire.Timeouts
	// unrecognized leaves a profile that was entered as openai, with this provider's host or port, to Chat Completions.
	unrecognized bool
	// port tells a local server, on any host.
	port string
	// imitation is the path, under the base URL, of a provider's copy of OpenAI's API. Only embeddings use it.
	imitation string
	// path completes a base URL that has none.
	path        string
	keyHeader   string
	quotaClears bool
	// embeddingBatch is how many texts a request may have, where that is fewer than usual.
	embeddingBatch int
	// windows are the places that may tell the context window, best first.
	windows []windowLookup
	// enlarge and enableTools tell a local server's admin how to give it a larger
	// context window, and how to make it parse tool calls.
	enlarge, enableTools string
}

type adapter func(*wire.Endpoint) model.Model

const openAIID = "openai"

// Presets lists the providers.
func Presets() []Preset {
	return slices.Clone(presets)
}

// speaks makes an adapter of a wire format's constructor.
func speaks[M model.Model](construct func(*wire.Endpoint) M) adapter {
	return func(e *wire.Endpoint) model.Model { return construct(e) }
}

func chat(dialect openaichat.Dialect) adapter {
	return func(e *wire.Endpoint) model.Model { return openaichat.New(e, dialect) }
}
