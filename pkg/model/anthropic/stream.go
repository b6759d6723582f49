package anthropic

import (
	"cmp"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
	"github.com/tidwall/gjson"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

type reader struct {
	x      *wire.Exchange
	blocks map[int64]*wire.Block
	reason string
	// uncached is what the API calls the input.
	uncached int
	usage    model.Usage
}

func read(x *wire.Exchange) (model.Stop, model.Usage, error) {
	r := reader{x: x, blocks: map[int64]*wire.Block{}}
	events := ssestream.NewDecoder(x.Response())
	for events.Next() {
		data := events.Event().Data
		event := gjson.ParseBytes(data)
		if event.IsObject() && !gjson.ValidBytes(data) {
			return "", model.Usage{}, fmt.Errorf("an event of %d bytes is not JSON", len(data))
		}
		switch cmp.Or(events.Event().Type, event.Get("type").Str) {
		case "content_block_delta":
			r.extend(event.Get("index").Int(), event.Get("delta"))
		case "content_block_start":
			r.open(event.Get("index").Int(), event.Get("content_block"))
		case "message_start":
			r.count(event.Get("message.usage"))
		case "message_delta":
			r.reason = cmp.Or(event.Get("delta.stop_reason").Str, r.reason)
			r.count(event.Get("usage"))
		case "message_stop":
			stop, err := r.stop()
			return stop, r.usage, err
		case "error":
			return "", model.Usage{}, x.Failed(data)
		}
	}
	return "", model.Usage{}, x.Cut(events.Err())
}

func (r *reader) open(index int64, content gjson.Result) {
	var block *wire.Block
	switch content.Get("type").Str {
	case "text":
		block = r.x.Open(model.PartText)
	case "thinking", "redacted_thinking":
		block = r.x.Open(model.PartReasoning)
		block.Replay.Opaque = content.Get("data").Str
		r.x.Count(len(block.Replay.Opaque))
	case "tool_use":
		block = r.x.OpenCall(content.Get("id").Str, content.Get("name").Str)
		// Compatible servers may send the whole input here, and no deltas.
		if input := content.Get("input"); len(input.Map()) > 0 {
			r.x.Append(block, input.Raw)
		}
	default:
		return
	}
	r.blocks[index] = block
	r.x.Append(block, content.Get("text").Str+content.Get("thinking").Str)
	r.sign(block, content.Get("signature").Str)
}

func (r *reader) extend(index int64, delta gjson.Result) {
	block := r.blocks[index]
	if block == nil {
		return
	}
	switch delta.Get("type").Str {
	case "text_delta":
		r.x.Append(block, delta.Get("text").Str)
	case "thinking_delta":
		r.x.Append(block, delta.Get("thinking").Str)
	case "input_json_delta":
		r.x.Append(block, delta.Get("partial_json").Str)
	case "signature_delta":
		r.sign(block, delta.Get("signature").Str)
	}
}

func (r *reader) sign(block *wire.Block, signature string) {
	if r.x.Count(len(signature)) {
		block.Replay.Signature += signature
	}
}

// count takes cumulative figures, of which an event may hold only some.
func (r *reader) count(usage gjson.Result) {
	update := func(total *int, field string) { *total = cmp.Or(int(usage.Get(field).Int()), *total) }
	update(&r.uncached, "input_tokens")
	update(&r.usage.CacheRead, "cache_read_input_tokens")
	update(&r.usage.CacheWrite, "cache_creation_input_tokens")
	update(&r.usage.Output, "output_tokens")
	r.usage.Input = r.uncached + r.usage.CacheRead + r.usage.CacheWrite
}

func (r *reader) stop() (model.Stop, error) {
	switch r.reason {
	case "":
		return "", r.x.Cut(nil)
	case "max_tokens":
		return model.StopLength, nil
	case "refusal":
		return model.StopRefused, nil
	case "model_context_window_exceeded":
		return r.x.WindowFilled()
	case "schema_enforcement_failed":
		return "", r.x.GaveUp(r.reason)
	default:
		return model.StopDone, nil
	}
}
