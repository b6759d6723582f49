package openaichat

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"

	"github.com/openai/openai-go/v3"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

const (
	fieldReasoning        = "reasoning"
	fieldReasoningContent = "reasoning_content"
	// noReasoning is not empty, because Kimi takes empty for missing.
	noReasoning = " "
)

func (m *Model) params(prompt wire.Prompt) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{
		Model:         m.endpoint.Model,
		Messages:      m.messages(prompt),
		StreamOptions: openai.ChatCompletionStreamOptionsParam{IncludeUsage: openai.Bool(true)},
	}
	if limit := int64(m.endpoint.MaxOutputTokens); limit > 0 {
		// OpenAI's reasoning models refuse max_tokens, behind a proxy too, and it is
		// the only limit that several dialects obey.
		if m.endpoint.ReasonsLikeOpenAI() {
			params.MaxCompletionTokens = openai.Int(limit)
		} else {
			params.MaxTokens = openai.Int(limit)
		}
	}
	for _, tool := range prompt.Tools {
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
			Name: tool.Name, Description: openai.String(tool.Description), Parameters: tool.Parameters(),
		}))
	}
	if len(prompt.Tools) > 0 {
		params.SetExtraFields(maps.Clone(m.dialect.ToolFields))
	}
	return params
}

func (m *Model) messages(prompt wire.Prompt) []openai.ChatCompletionMessageParamUnion {
	var messages []openai.ChatCompletionMessageParamUnion
	if prompt.System != "" && m.isClaude() {
		messages = append(messages, openai.SystemMessage(cached(prompt.System)))
	} else if prompt.System != "" {
		messages = append(messages, openai.SystemMessage(prompt.System))
	}
	for i, turn := range prompt.Turns {
		endsCache := m.isClaude() && i == len(prompt.Turns)-1
		switch turn.Role {
		case model.User:
			messages = append(messages, userMessage(turn, endsCache))
		case model.Assistant:
			messages = append(messages, m.assistantMessage(turn))
		case model.Tool:
			for j, part := range turn.Parts {
				if endsCache && j == len(turn.Parts)-1 {
					messages = append(messages, openai.ToolMessage(cached(part.Result.Text), part.Result.CallID))
				} else {
					messages = append(messages, openai.ToolMessage(part.Result.Text, part.Result.CallID))
				}
			}
		}
	}
	return messages
}

// userMessage uses a plain string where it can: servers for text-only models
// refuse a list of parts.
func userMessage(turn wire.Turn, endsCache bool) openai.ChatCompletionMessageParamUnion {
	if !turn.HasImages() {
		if endsCache {
			return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{{OfText: &cached(turn.Text())[0]}})
		}
		return openai.UserMessage(turn.Text())
	}
	parts := make([]openai.ChatCompletionContentPartUnionParam, len(turn.Parts))
	for i, part := range turn.Parts {
		if part.Kind == model.PartImage {
			parts[i] = openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: wire.DataURL(part.Image)})
		} else {
			parts[i] = openai.TextContentPart(part.Text)
		}
	}
	return openai.UserMessage(parts)
}

func (m *Model) assistantMessage(turn wire.Turn) openai.ChatCompletionMessageParamUnion {
	var message openai.ChatCompletionAssistantMessageParam
	if text := turn.Text(); text != "" {
		message.Content.OfString = openai.String(text)
	}
	reasoning := map[string]any{}
	if m.dialect.NeedsReasoning {
		reasoning[fieldReasoningContent] = noReasoning
	}
	for _, part := range turn.Parts {
		switch {
		case part.Kind == model.PartCall:
			message.ToolCalls = append(message.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{
				OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{
					ID: part.Call.ID,
					Function: openai.ChatCompletionMessageFunctionToolCallFunctionParam{
						Name: part.Call.Tool, Arguments: part.Call.Arguments,
					},
				},
			})
		case part.Replay.Opaque != "":
			reasoning["reasoning_details"] = json.RawMessage(part.Replay.Opaque)
		case part.Kind == model.PartReasoning && part.Text != "":
			reasoning[cmp.Or(part.Replay.Field, fieldReasoningContent)] = part.Text
		}
	}
	message.SetExtraFields(reasoning)
	return openai.ChatCompletionMessageParamUnion{OfAssistant: &message}
}

func (m *Model) isClaude() bool {
	return m.dialect.ClaudePrefix != "" && strings.HasPrefix(m.endpoint.Model, m.dialect.ClaudePrefix)
}

// cached is text that ends a prefix for Claude to cache.
func cached(text string) []openai.ChatCompletionContentPartTextParam {
	part := openai.ChatCompletionContentPartTextParam{Text: text}
	part.SetExtraFields(map[string]any{"cache_control": json.RawMessage(`{"type":"ephemeral"}`)})
	return []openai.ChatCompletionContentPartTextParam{part}
}
