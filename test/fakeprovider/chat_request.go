package fakeprovider

import (
	"cmp"
	"encoding/json"
	"regexp"

	"github.com/tidwall/gjson"
)

var (
	openAIReasoner = regexp.MustCompile(`^(o\d|gpt-[5-9])`)
	// These models reason unless told not to, and then take no tools on Chat.
	reasonsByDefault = regexp.MustCompile(`^gpt-(5\.[6-9]|[6-9])`)
)

func (t *turn) parseChat() {
	tools := t.body.Get("tools")
	t.require(!tools.Exists() || len(tools.Array()) > 0, "tools must not be empty")
	for _, tool := range tools.Array() {
		function := tool.Get("function")
		t.Tools = append(t.Tools, ToolSpec{
			Name: function.Get("name").Str, Description: function.Get("description").Str,
			Schema: json.RawMessage(cmp.Or(function.Get("parameters").Raw, "null")),
		})
	}
	t.addSegment(tools.Raw, true)
	for i, message := range t.body.Get("messages").Array() {
		t.addSegment(message.Raw, true)
		t.parseChatMessage(i, message)
	}
	t.parseChatSettings()
}

func (t *turn) parseChatSettings() {
	t.MaxTokens = int(t.body.Get("max_tokens").Int())
	if t.dialect != OpenAI && t.dialect != Azure {
		t.require(!t.body.Get("store").Exists(), "unknown field: store")
		return
	}
	t.require(t.MaxTokens == 0 || !openAIReasoner.MatchString(t.Model), "max_tokens is not supported with this model")
	t.MaxTokens = cmp.Or(int(t.body.Get("max_completion_tokens").Int()), t.MaxTokens)
	effort := t.body.Get("reasoning_effort").Str
	reasons := effort != "none" && (effort != "" || reasonsByDefault.MatchString(t.Model))
	t.require(!reasons || len(t.Tools) == 0,
		"Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.")
}

func (t *turn) parseChatMessage(i int, raw gjson.Result) {
	message := Message{Role: raw.Get("role").Str}
	content := raw.Get("content")
	message.Text = content.Str
	if content.IsArray() {
		for _, part := range content.Array() {
			if part.Get("type").Str == "image_url" {
				message.Images = append(message.Images, t.imageAt(part.Get("image_url.url").Str))
			}
			message.addText(part.Get("text").Str)
		}
	}
	switch message.Role {
	case "system":
		t.require(i == 0, "the system message must be at the beginning")
		t.System = message.Text
	case "developer":
		t.require(t.dialect == OpenAI || t.dialect == Azure, "unknown role: developer")
		t.System = message.Text
	case Tool:
		results := t.message(Tool)
		results.Results = append(results.Results, Result{CallID: raw.Get("tool_call_id").Str, Text: message.Text})
	case User, Assistant:
		isLocal := t.dialect == LlamaCpp || t.dialect == VLLM
		t.require(!isLocal || t.Last().Role != message.Role, "conversation roles must alternate")
		t.require(message.Role != User || message.Text != "" || len(message.Images) > 0, "message %d must not be empty", i)
		for _, call := range raw.Get("tool_calls").Array() {
			message.Calls = append(message.Calls, Call{
				ID: call.Get("id").Str, Name: call.Get("function.name").Str, Arguments: call.Get("function.arguments").Str,
			})
		}
		if message.Role == Assistant {
			t.parseChatReasoning(&message, raw)
		}
		t.Messages = append(t.Messages, message)
	default:
		t.require(false, "unknown role: %s", message.Role)
	}
}

func (t *turn) parseChatReasoning(message *Message, raw gjson.Result) {
	reasoning := raw.Get(t.reasoningField())
	message.Reasoning = reasoning.Str
	t.require(t.dialect != DeepSeek || len(t.Tools) == 0 || reasoning.Exists(),
		"The reasoning_content in the thinking mode must be passed back to the API.")
	t.require(t.dialect != Kimi || len(message.Calls) == 0 || reasoning.Str != "",
		"thinking is enabled but reasoning_content is missing in assistant tool call message")
	for _, detail := range raw.Get("reasoning_details").Array() {
		message.Reasoning = detail.Get("text").Str
		t.require(detail.Get("signature").Str == t.sign(message.Reasoning), "Invalid signature in reasoning_details")
	}
}

func (t *turn) reasoningField() string {
	return cmp.Or(vendors[t.dialect].reasoningField, "reasoning_content")
}
