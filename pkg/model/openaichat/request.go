package openaichat

import (
	"encoding/json"
	"maps"
	"strings"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

const (
	fieldReasoning = "reasoning"
	// noReasoning is not empty, because Kimi takes empty for missing.
	noReasoning = " "
)

// The SDK's types would copy the whole history once for each level of their nesting.
type (
	message struct {
		Role string `json:"role"`
		// Content is a string or a list of parts.
		Content          any             `json:"content,omitempty"`
		ToolCalls        []toolCall      `json:"tool_calls,omitempty"`
		ToolCallID       string          `json:"tool_call_id,omitempty"`
		Reasoning        string          `json:"reasoning,omitempty"`
		ReasoningContent string          `json:"reasoning_content,omitempty"`
		ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	}
	contentPart struct {
		Type         string          `json:"type"`
		Text         string          `json:"text,omitempty"`
		Image        imageURL        `json:"image_url,omitzero"`
		CacheControl json.RawMessage `json:"cache_control,omitempty"`
	}
	imageURL struct {
		URL string `json:"url"`
	}
	toolCall struct {
		ID       string         `json:"id"`
		Type     string         `json:"type"`
		Function calledFunction `json:"function"`
	}
	calledFunction struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	}
	offeredTool struct {
		Type     string          `json:"type"`
		Function offeredFunction `json:"function"`
	}
	offeredFunction struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Parameters  json.RawMessage `json:"parameters"`
	}
)

func (m *Model) request(prompt wire.Prompt) map[string]any {
	request := map[string]any{
		"model": m.endpoint.Model, "messages": m.messages(prompt), "stream": true, "stream_options": json.RawMessage(`{"include_usage":true}`),
	}
	if limit := m.endpoint.MaxOutputTokens; limit > 0 {
		// OpenAI's reasoning models refuse max_tokens, behind a proxy too, and it is
		// the only limit that several dialects obey.
		if m.endpoint.ReasonsLikeOpenAI() {
			request["max_completion_tokens"] = limit
		} else {
			request["max_tokens"] = limit
		}
	}
	if len(prompt.Tools) > 0 {
		tools := make([]offeredTool, len(prompt.Tools))
		for i, tool := range prompt.Tools {
			tools[i] = offeredTool{"function", offeredFunction{tool.Name, tool.Description, tool.Schema}}
		}
		request["tools"] = tools
		maps.Copy(request, m.dialect.ToolFields)
	}
	return request
}

func (m *Model) messages(prompt wire.Prompt) []message {
	messages := make([]message, 0, 1+len(prompt.Turns))
	if prompt.System != "" {
		messages = append(messages, message{Role: "system", Content: textContent(prompt.System, m.isClaude())})
	}
	for i, turn := range prompt.Turns {
		endsCache := m.isClaude() && i == len(prompt.Turns)-1
		switch turn.Role {
		case model.User:
			messages = append(messages, message{Role: "user", Content: userContent(turn, endsCache)})
		case model.Assistant:
			messages = append(messages, m.assistantMessage(turn))
		case model.Tool:
			for j, part := range turn.Parts {
				content := textContent(part.Result.Text, endsCache && j == len(turn.Parts)-1)
				messages = append(messages, message{Role: "tool", Content: content, ToolCallID: part.Result.CallID})
			}
		}
	}
	return messages
}

// textContent is a plain string, unless it ends a prefix for Claude to cache.
func textContent(text string, endsCache bool) any {
	if endsCache {
		return []contentPart{{Type: "text", Text: text, CacheControl: json.RawMessage(`{"type":"ephemeral"}`)}}
	}
	return text
}

// userContent is a plain string where it can be: servers for text-only models refuse a list of parts.
func userContent(turn wire.Turn, endsCache bool) any {
	if !turn.HasImages() {
		return textContent(turn.Text(), endsCache)
	}
	parts := make([]contentPart, len(turn.Parts))
	for i, part := range turn.Parts {
		if part.Kind == model.PartImage {
			parts[i] = contentPart{Type: "image_url", Image: imageURL{wire.DataURL(part.Image)}}
		} else {
			parts[i] = contentPart{Type: "text", Text: part.Text}
		}
	}
	return parts
}

func (m *Model) assistantMessage(turn wire.Turn) message {
	answer := message{Role: "assistant"}
	if text := turn.Text(); text != "" {
		answer.Content = text
	}
	if m.dialect.NeedsReasoning {
		answer.ReasoningContent = noReasoning
	}
	for _, part := range turn.Parts {
		switch {
		case part.Kind == model.PartCall:
			answer.ToolCalls = append(answer.ToolCalls, toolCall{part.Call.ID, "function", calledFunction{part.Call.Tool, part.Call.Arguments}})
		case part.Replay.Opaque != "":
			answer.ReasoningDetails = json.RawMessage(part.Replay.Opaque)
		case part.Kind != model.PartReasoning || part.Text == "":
		case part.Replay.Field == fieldReasoning:
			answer.Reasoning = part.Text
		default:
			answer.ReasoningContent = part.Text
		}
	}
	return answer
}

func (m *Model) isClaude() bool {
	return m.dialect.ClaudePrefix != "" && strings.HasPrefix(m.endpoint.Model, m.dialect.ClaudePrefix)
}
