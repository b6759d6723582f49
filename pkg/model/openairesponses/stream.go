package openairesponses

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

type reader struct {
	x *wire.Exchange
	// blocks is keyed by [itemKey].
	blocks  map[string]*wire.Block
	refused bool
}

// read looks fields up as it needs them, so that the many events which repeat
// the whole response cost little, and those of unknown shapes cannot fail.
func read(x *wire.Exchange) (model.Stop, model.Usage, error) {
	r := reader{x: x, blocks: map[string]*wire.Block{}}
	events := ssestream.NewDecoder(x.Response())
	for events.Next() {
		data := events.Event().Data
		event := gjson.ParseBytes(data)
		if event.IsObject() && !gjson.ValidBytes(data) {
			return "", model.Usage{}, fmt.Errorf("an event of %d bytes is not JSON", len(data))
		}
		switch kind := cmp.Or(event.Get("type").Str, events.Event().Type); {
		case kind == "response.completed", kind == "response.incomplete":
			return r.finish(kind == "response.completed", event.Get("response"))
		case kind == "response.failed":
			return "", model.Usage{}, x.Failed([]byte(event.Get("response.error").Raw))
		case kind == "error", kind == "" && event.Get("error").Type != gjson.Null:
			return "", model.Usage{}, x.Failed(data)
		default:
			r.add(kind, event)
		}
	}
	return "", model.Usage{}, x.Cut(events.Err())
}

func (r *reader) add(kind string, event gjson.Result) {
	key := itemKey(event)
	switch kind {
	case "response.output_item.added":
		r.open(key, event.Get("item"))
	case "response.output_item.done":
		r.complete(key, event.Get("item"))
	case "response.reasoning_summary_part.added":
		if block := r.blocks[key]; block != nil && block.Text() != "" {
			r.x.Append(block, "\n\n")
		}
	case "response.output_text.delta", "response.refusal.delta", "response.function_call_arguments.delta",
		"response.reasoning_summary_text.delta", "response.reasoning_text.delta":
		if block := r.blocks[key]; block != nil {
			r.x.Append(block, event.Get("delta").Str)
		}
	}
}

// itemKey is the output index, or the item's id from a server that sends none.
func itemKey(event gjson.Result) string {
	if index := event.Get("output_index"); index.Exists() {
		return index.Raw
	}
	return cmp.Or(event.Get("item_id").Str, event.Get("item.id").Str, event.Get("item.call_id").Str)
}

func (r *reader) open(key string, item gjson.Result) {
	switch item.Get("type").Str {
	case "message":
		r.blocks[key] = r.x.Open(model.PartText)
	case "reasoning":
		r.blocks[key] = r.x.Open(model.PartReasoning)
	case "function_call":
		r.blocks[key] = r.x.OpenCall(item.Get("call_id").Str, item.Get("name").Str)
	}
}

// complete takes the finished item, which alone has whole encrypted content. It
// also supplies whatever a server did not send as deltas.
func (r *reader) complete(key string, item gjson.Result) {
	if r.blocks[key] == nil {
		r.open(key, item)
	}
	block := r.blocks[key]
	if block == nil {
		return
	}
	block.Replay.ItemID, block.Replay.Phase = item.Get("id").Str, item.Get("phase").Str
	block.Replay.Opaque = item.Get("encrypted_content").Str
	r.x.Count(len(block.Replay.ItemID) + len(block.Replay.Phase) + len(block.Replay.Opaque))

	var whole strings.Builder
	whole.WriteString(item.Get("arguments").Str)
	for _, content := range item.Get("content").Array() {
		whole.WriteString(content.Get("text").Str + content.Get("refusal").Str)
		r.refused = r.refused || content.Get("type").Str == "refusal"
	}
	if rest, ok := strings.CutPrefix(whole.String(), block.Text()); ok {
		r.x.Append(block, rest)
	}
}

func (r *reader) finish(completed bool, response gjson.Result) (model.Stop, model.Usage, error) {
	counts := response.Get("usage")
	usage := model.Usage{
		Input:      int(counts.Get("input_tokens").Int()),
		CacheRead:  int(counts.Get("input_tokens_details.cached_tokens").Int()),
		CacheWrite: int(counts.Get("input_tokens_details.cache_write_tokens").Int()),
		Output:     int(counts.Get("output_tokens").Int()),
	}
	switch reason := response.Get("incomplete_details.reason").Str; {
	case r.refused, reason == "content_filter":
		return model.StopRefused, usage, nil
	case reason == "max_output_tokens":
		return model.StopLength, usage, nil
	case completed:
		return model.StopDone, usage, nil
	default:
		return "", model.Usage{}, r.x.GaveUp(cmp.Or(reason, "incomplete"))
	}
}
