package provider

import (
	"context"
	"unicode"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
	"warren/pkg/model/openaichat"
)

const (
	enlargeOllama = "Start Ollama with OLLAMA_CONTEXT_LENGTH=32768 or more."

	// tokensPerImage is what Ollama reckons when it decides what to drop.
	tokensPerImage   = 768
	tokensPerMessage = 8
	lettersPerToken  = 4
	// A count under a third of the estimate means that text was dropped.
	implausibleRatio = 3
)

// ollama refuses what Ollama would answer from a part of the conversation.
// Ollama drops the oldest messages of a prompt that is too long and says
// nothing, so the prompt is judged by an estimate that errs on the high side.
type ollama struct {
	endpoint *wire.Endpoint
	next     model.Model
}

func guardedOllama(e *wire.Endpoint) model.Model {
	return ollama{endpoint: e, next: openaichat.New(e, openaichat.Dialect{})}
}

func (o ollama) Generate(ctx context.Context, req model.Request, emit func(model.Delta)) (model.Reply, error) {
	estimate := estimateTokens(req, o.endpoint.Origin())
	window := ollamaWindow(ctx, o.endpoint)
	if window > 0 && estimate > window {
		return model.Reply{}, o.overflow()
	}
	reply, err := o.next.Generate(ctx, req, emit)
	if err != nil {
		return model.Reply{}, err
	}
	if window == 0 {
		window = ollamaWindow(ctx, o.endpoint) // The request has loaded the model.
	}
	if ctx.Err() != nil {
		return model.Reply{}, context.Cause(ctx)
	}
	used := reply.Usage
	outgrown := window > 0 && max(estimate, used.Input+used.Output) > window
	shrunk := window == 0 && used.Input > 0 && estimate > minWindow && used.Input < estimate/implausibleRatio
	if outgrown || shrunk {
		return model.Reply{}, o.overflow()
	}
	return reply, nil
}

func (o ollama) overflow() error {
	return o.endpoint.Errorf(model.Overflow,
		"has too small a context window for this conversation, and would silently drop part of it. %s", enlargeOllama)
}

func estimateTokens(req model.Request, origin string) int {
	tokens := textTokens(req.System)
	for _, tool := range req.Tools {
		tokens += tokensPerMessage + textTokens(tool.Name) + textTokens(tool.Description) + textTokens(string(tool.Schema))
	}
	for _, message := range req.Messages {
		tokens += tokensPerMessage
		for _, part := range message.Parts {
			switch {
			case part.Image != nil:
				tokens += tokensPerImage
			case part.Call != nil:
				tokens += tokensPerMessage + textTokens(part.Call.Tool) + textTokens(part.Call.Arguments)
			case part.Result != nil:
				tokens += tokensPerMessage + textTokens(part.Result.Text)
			case part.Kind == model.PartText, message.Origin == origin:
				tokens += textTokens(part.Text)
			}
		}
	}
	return tokens
}

// textTokens counts a token for every few lower-case letters, and one for each
// other character but a space: digits, signs and Chinese often take that many.
func textTokens(text string) int {
	tokens, letters := 0, 0
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			if letters%lettersPerToken == 0 {
				tokens++
			}
			letters++
		case r == ' ':
			letters = 0
		case unicode.IsUpper(r):
			tokens, letters = tokens+1, 1
		default:
			tokens, letters = tokens+1, 0
		}
	}
	return tokens
}
