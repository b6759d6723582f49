// Package openaichat speaks Chat Completions, in OpenAI's form and in the
// dialects of other vendors and of local servers.
package openaichat

import (
	"context"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

// Dialect is how a server's requests differ from the common form. Differences
// in streams need no setting: one reader takes them all.
type Dialect struct {
	// NeedsReasoning is set where every assistant message must have
	// reasoning_content, even one that another model wrote.
	NeedsReasoning bool
	// NumberedCalls is set where call ids must be functions.<name>:<n>.
	NumberedCalls bool
	// ClaudePrefix starts the names of the models that are Claude behind a
	// router. They need cache markers, and bind reasoning to the prompt.
	ClaudePrefix string
	// ToolFields are added to a request that offers tools.
	ToolFields map[string]any
}

// Model is a model behind Chat Completions.
type Model struct {
	endpoint *wire.Endpoint
	dialect  Dialect
}

// New returns the model at an endpoint.
func New(endpoint *wire.Endpoint, dialect Dialect) *Model {
	return &Model{endpoint: endpoint, dialect: dialect}
}

// Generate implements [model.Model] with a single attempt.
func (m *Model) Generate(ctx context.Context, req model.Request, emit func(model.Delta)) (model.Reply, error) {
	prompt := m.endpoint.Prepare(req, wire.Rules{BindsReasoning: m.isClaude(), NumberedCalls: m.dialect.NumberedCalls})
	return m.endpoint.Stream(ctx, prompt, emit, func(ctx context.Context, x *wire.Exchange) (model.Stop, model.Usage, error) {
		if err := x.Begin(ctx, m.endpoint.BaseURL+"/chat/completions", m.request(prompt)); err != nil {
			return "", model.Usage{}, err
		}
		return read(x)
	})
}
