// Package anthropic speaks Anthropic's Messages API.
package anthropic

import (
	"context"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

// Model is a model behind the Messages API.
type Model struct {
	endpoint *wire.Endpoint
}

// New returns the model at an endpoint, whose base URL may end in /v1 or not.
func New(endpoint *wire.Endpoint) *Model {
	return &Model{endpoint: endpoint}
}

// Generate implements [model.Model] with a single attempt.
func (m *Model) Generate(ctx context.Context, req model.Request, emit func(model.Delta)) (model.Reply, error) {
	prompt := m.endpoint.Prepare(req, wire.Rules{BindsReasoning: true})
	return m.endpoint.Stream(ctx, prompt, emit, func(ctx context.Context, x *wire.Exchange) (model.Stop, model.Usage, error) {
		// A service, unlike a client, reads no credentials from the environment.
		// Tracing is off because a variable could put conversations in its spans.
		service := sdk.NewMessageService(
			option.WithBaseURL(m.endpoint.Root()), option.WithHTTPClient(x), option.WithMaxRetries(0),
			option.WithStreamIdleTimeout(0), option.WithoutOpenTelemetry())
		if err := service.NewStreaming(ctx, m.params(prompt)).Err(); err != nil {
			return "", model.Usage{}, err
		}
		return read(x)
	})
}
