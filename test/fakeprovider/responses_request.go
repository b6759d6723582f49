package fakeprovider

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// An item's id ends in this mark and the id of the reasoning that led to it.
const afterMark = "_after_"

func (t *turn) parseResponses() {
	t.System = t.body.Get("instructions").Str
	t.MaxTokens = int(t.body.Get("max_output_tokens").Int())
	t.require(t.MaxTokens == 0 || t.MaxTokens >= 16, "max_output_tokens must be at least 16")
	t.require(len(t.body.Get("prompt_cache_key").Str) <= 64, "prompt_cache_key is too long")
	t.require(!t.body.Get("reasoning").Exists() || !strings.HasPrefix(t.Model, "gpt-4"), "reasoning is not supported with this model")
	for _, tool := range t.body.Get("tools").Array() {
		t.require(tool.Get("strict").Exists(), "strict is on by default, and the schema is not strict")
		t.Tools = append(t.Tools, ToolSpec{
			Name: tool.Get("name").Str, Description: tool.Get("description").Str,
			Schema: json.RawMessage(cmp.Or(tool.Get("parameters").Raw, "null")),
		})
	}
	t.addSegment(t.body.Get("tools").Raw+t.System, true)

	reasoning, awaited := "", false
	for _, item := range t.body.Get("input").Array() {
		t.addSegment(item.Raw, true)
		id := item.Get("id").Str
		_, after, _ := strings.Cut(id, afterMark)
		t.require(!awaited || after == reasoning, "Item %q of type 'reasoning' was provided without its required following item.", reasoning)
		t.require(after == "" || after == reasoning, "Item %q was provided without its required 'reasoning' item.", id)
		if awaited = item.Get("type").Str == "reasoning"; awaited {
			reasoning = id
		}
		t.parseItem(item)
	}
	t.require(!awaited, "Item %q of type 'reasoning' was provided without its required following item.", reasoning)
}

func (t *turn) parseItem(item gjson.Result) {
	switch kind := item.Get("type").Str; kind {
	case "", "message":
		t.parseMessageItem(item)
	case "reasoning":
		id := item.Get("id").Str
		t.require(item.Get("encrypted_content").Str == t.sign(id), "The encrypted content for item %s could not be verified.", id)
		t.require(item.Get("summary").IsArray(), "Missing required parameter: summary")
		t.message(Assistant).Reasoning += item.Get("summary.0.text").Str
	case "function_call":
		message := t.message(Assistant)
		message.Calls = append(message.Calls, Call{ID: item.Get("call_id").Str, Name: item.Get("name").Str, Arguments: item.Get("arguments").Str})
	case "function_call_output":
		message := t.message(Tool)
		message.Results = append(message.Results, Result{CallID: item.Get("call_id").Str, Text: item.Get("output").Str})
	default:
		t.require(false, "unknown item type %q", kind)
	}
}

func (t *turn) parseMessageItem(item gjson.Result) {
	role, content := item.Get("role").Str, item.Get("content")
	t.require(role == User || role == Assistant, "the fake provider takes the system prompt as instructions, not as the role %q", role)
	message := t.message(role)
	if !content.IsArray() {
		message.addText(content.Str)
		return
	}
	for _, part := range content.Array() {
		kind := part.Get("type").Str
		t.require(strings.HasPrefix(kind, "input_") == (role == User), "Invalid value %q in a message from the %s", kind, role)
		if kind == "input_image" {
			message.Images = append(message.Images, t.imageAt(part.Get("image_url").Str))
		}
		message.addText(part.Get("text").Str)
	}
}
