package fakeprovider

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

const maxCacheMarkers = 4

var budgetedThinker = regexp.MustCompile(`^claude-(3|[a-z]+-4-[0-5])`)

func (t *turn) parseMessages() {
	t.MaxTokens = int(t.body.Get("max_tokens").Int())
	t.require(t.MaxTokens > 0, "max_tokens: Field required")
	t.require(t.Header.Get("Anthropic-Version") != "", "anthropic-version: header is required")
	t.require(t.body.Get("thinking.type").Str != "adaptive" || !budgetedThinker.MatchString(t.Model),
		"adaptive thinking is not supported on this model")
	for _, tool := range t.body.Get("tools").Array() {
		t.addBlock("tools", tool)
		t.Tools = append(t.Tools, ToolSpec{
			Name: tool.Get("name").Str, Description: tool.Get("description").Str,
			Schema: json.RawMessage(cmp.Or(tool.Get("input_schema").Raw, "null")),
		})
	}
	for _, block := range blocks(t.body.Get("system")) {
		t.addBlock("system", block)
		t.System += block.Get("text").Str
	}
	for i, message := range t.body.Get("messages").Array() {
		role, content := message.Get("role").Str, blocks(message.Get("content"))
		t.require(role == User || role == Assistant, "messages.%d: unexpected role %q", i, role)
		t.require(len(content) > 0, "messages.%d: all messages must have non-empty content", i)
		prefix := t.lastSegment().prefix
		for _, block := range content {
			t.addBlock(role, block)
			t.parseBlock(role, block, prefix)
		}
	}
	t.require(t.Last().Role != Assistant, "This model does not support assistant message prefill.")
	markers := 0
	for _, seg := range t.segments {
		if seg.marked {
			markers++
		}
	}
	t.require(markers <= maxCacheMarkers, "A maximum of %d blocks with cache_control may be provided.", maxCacheMarkers)
}

func blocks(content gjson.Result) []gjson.Result {
	if content.Type == gjson.String {
		return []gjson.Result{gjson.Parse(`{"type":"text","text":` + content.Raw + `}`)}
	}
	return content.Array()
}

// addBlock leaves the marker out of the prefix, since it moves with each request.
func (t *turn) addBlock(place string, block gjson.Result) {
	bare, _ := sjson.Delete(block.Raw, "cache_control")
	t.addSegment(place+bare, block.Get("cache_control").Exists())
}

func (t *turn) parseBlock(role string, block gjson.Result, prefix digest) {
	switch kind := block.Get("type").Str; kind {
	case "text":
		text := block.Get("text").Str
		t.require(strings.TrimSpace(text) != "", "text content blocks must contain non-whitespace text")
		t.message(role).addText(text)
	case "image":
		message := t.message(role)
		message.Images = append(message.Images, t.image(block.Get("source.media_type").Str, block.Get("source.data").Str))
	case "tool_use":
		message := t.message(role)
		message.Calls = append(message.Calls, Call{ID: block.Get("id").Str, Name: block.Get("name").Str, Arguments: block.Get("input").Raw})
	case "tool_result":
		var content Message
		for _, part := range blocks(block.Get("content")) {
			t.require(part.Get("text").Str != "", "text content blocks must be non-empty")
			content.addText(part.Get("text").Str)
		}
		message := t.message(Tool)
		message.Results = append(message.Results, Result{CallID: block.Get("tool_use_id").Str, Text: content.Text, IsError: block.Get("is_error").Bool()})
	case "thinking", "redacted_thinking":
		thought := block.Get("thinking").Str
		ofThought, ofPrefix, _ := strings.Cut(cmp.Or(block.Get("signature").Str, block.Get("data").Str), ".")
		t.require(ofThought == t.sign(thought), "Invalid `signature` in `thinking` block")
		t.require(ofPrefix == t.sign(string(prefix[:])), "The `thinking` block is bound to a different conversation")
		t.message(role).Reasoning += thought
	default:
		t.require(false, "unknown block type %q", kind)
	}
}

// signThought binds a thought to the whole of this request.
func (t *turn) signThought(thought string) string {
	prefix := t.lastSegment().prefix
	return t.sign(thought) + "." + t.sign(string(prefix[:]))
}
