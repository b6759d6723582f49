// Package openairesponses speaks OpenAI's Responses API. It asks the provider
// to store nothing, and sends reasoning back in its encrypted form instead.
package openairesponses

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

// Model is a model behind the Responses API.
type Model struct {
	endpoint *wire.Endpoint
	// noSummaries is set once the account is known to be denied them.
	noSummaries atomic.Bool
}

// New returns the model at an endpoint.
func New(endpoint *wire.Endpoint) *Model {
	return &Model{endpoint: endpoint}
}

// Generate implements [model.Model]. It repeats no request, but OpenAI denies
// reasoning summaries to unverified organisations and says so only by refusing:
// those are asked again without.
func (m *Model) Generate(ctx context.Context, req model.Request, emit func(model.Delta)) (model.Reply, error) {
	prompt := m.endpoint.Prepare(req, wire.Rules{})
	send := func(ctx context.Context, x *wire.Exchange) (model.Stop, model.Usage, error) {
		// A service, unlike a client, reads nothing from the environment.
		service := responses.NewResponseService(
			option.WithBaseURL(m.endpoint.BaseURL), option.WithHTTPClient(x), option.WithMaxRetries(0))
		if err := service.NewStreaming(ctx, m.params(prompt, req.CacheKey)).Err(); err != nil {
			return "", model.Usage{}, err
		}
		return read(x)
	}
	reply, err := m.endpoint.Stream(ctx, prompt, emit, send)
	if failure, ok := errors.AsType[*model.Error](err); ok && deniesSummaries(failure) {
		m.noSummaries.Store(true)
		return m.endpoint.Stream(ctx, prompt, emit, send)
	}
	return reply, err
}

func deniesSummaries(failure *model.Error) bool {
	return failure.Kind == model.Rejected && failure.Status != 0 && strings.Contains(failure.Message, "reasoning summaries")
}
