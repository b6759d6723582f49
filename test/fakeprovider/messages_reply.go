package fakeprovider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

var stopReasons = map[string]string{"": "end_turn", FinishStop: "end_turn", FinishLength: "max_tokens", FinishFilter: "refusal"}

func (t *turn) renderMessages() {
	first, last := object{}, object{}
	if u := t.usage; !t.has(NoUsage) {
		first = object{
			"input_tokens": u.Input - u.CacheRead - u.CacheWrite, "output_tokens": min(u.Output, 1),
			"cache_read_input_tokens": u.CacheRead, "cache_creation_input_tokens": u.CacheWrite,
		}
		last["output_tokens"] = u.Output
	}
	t.send(named("message_start", object{"message": object{
		"id": fmt.Sprint("msg_", t.serial), "type": "message", "role": Assistant, "model": t.Model, "content": []object{}, "usage": first,
	}}))
	index := t.firstIndex()
	if len(t.reply.Reasoning) > 0 {
		t.renderThinking(index)
		index++
	}
	if len(t.reply.Text) > 0 {
		t.startBlock(index, object{"type": "text", "text": ""})
		for _, piece := range t.reply.Text {
			t.sendPiece(blockDelta(index, "text_delta", "text", piece))
		}
		t.stopBlock(index)
		index++
	}
	t.renderToolUses(index)

	reason := cmp.Or(stopReasons[t.reply.Finish], t.reply.Finish)
	if t.reply.Finish == "" && len(t.reply.Calls) > 0 {
		reason = "tool_use"
	}
	if t.has(RepeatedUsage) {
		t.send(named("message_delta", object{"delta": object{}, "usage": first}))
	}
	t.send(named("message_delta", object{"delta": object{"stop_reason": reason}, "usage": last}))
	t.sendTerminal(named("message_stop", object{}))
}

func (t *turn) renderThinking(index int) {
	defer t.stopBlock(index)
	if t.has(HiddenReasoning) {
		t.startBlock(index, object{"type": "redacted_thinking", "data": t.signThought("")})
		return
	}
	t.startBlock(index, object{"type": "thinking", "thinking": "", "signature": ""})
	for _, piece := range t.reply.Reasoning {
		t.sendPiece(blockDelta(index, "thinking_delta", "thinking", piece))
	}
	t.send(blockDelta(index, "signature_delta", "signature", t.signThought(strings.Join(t.reply.Reasoning, ""))))
}

func (t *turn) renderToolUses(index int) {
	t.sendCalls(
		func(i int) {
			call := t.reply.Calls[i]
			input := "{}"
			if t.has(WholeCalls) {
				input = cmp.Or(strings.Join(call.Pieces, ""), input)
			}
			t.startBlock(index+i, object{"type": "tool_use", "id": t.callID("toolu", i), "name": call.Name, "input": json.RawMessage(input)})
		},
		func(i int, text string) {
			if !t.has(WholeCalls) {
				t.sendPiece(blockDelta(index+i, "input_json_delta", "partial_json", text))
			}
		},
		func(i int) { t.stopBlock(index + i) })
}

func (t *turn) startBlock(index int, block object) {
	t.send(named("content_block_start", object{"index": index, "content_block": block}))
}

func (t *turn) stopBlock(index int) {
	t.send(named("content_block_stop", object{"index": index}))
}

func blockDelta(index int, kind, field, text string) string {
	return named("content_block_delta", object{"index": index, "delta": object{"type": kind, field: text}})
}
