package fakeprovider

import (
	"fmt"
	"strings"
)

func (t *turn) renderChat() {
	if t.has(EmptyFirstChunk) {
		t.send("data: " + encode(object{"id": "", "choices": []object{}, "prompt_filter_results": []object{}}) + "\n\n")
	}
	t.send(t.deltaChunk(object{"role": Assistant, "content": nil}))
	for _, piece := range t.reply.Reasoning {
		delta := object{t.reasoningField(): piece}
		if t.dialect == OpenRouter {
			delta["reasoning_details"] = []object{{"type": "reasoning.text", "index": 0, "text": piece, "signature": ""}}
		}
		t.sendPiece(t.deltaChunk(delta))
	}
	if t.dialect == OpenRouter && len(t.reply.Reasoning) > 0 {
		signature := t.sign(strings.Join(t.reply.Reasoning, ""))
		t.send(t.deltaChunk(object{"reasoning_details": []object{{"type": "reasoning.text", "index": 0, "signature": signature}}}))
	}
	for _, piece := range t.reply.Text {
		t.sendPiece(t.deltaChunk(object{"content": piece}))
	}
	t.renderChatCalls()
	t.renderChatEnd()
}

func (t *turn) renderChatCalls() {
	calls := t.reply.Calls
	if len(calls) == 0 {
		return
	}
	if t.has(WholeCalls) || (t.dialect == GLM && !t.body.Get("tool_stream").Bool()) {
		var whole []object
		for i, call := range calls {
			whole = append(whole, t.callDelta(i, true, strings.Join(call.Pieces, "")))
		}
		t.sendPiece(t.deltaChunk(object{"tool_calls": whole}))
		return
	}
	chunk := func(i int, first bool, arguments any) string {
		return t.deltaChunk(object{"tool_calls": []object{t.callDelta(i, first, arguments)}})
	}
	t.sendCalls(
		func(i int) { t.send(chunk(i, true, "")) },
		func(i int, text string) { t.sendPiece(chunk(i, false, text)) },
		func(i int) {
			if t.has(EmptyLaterIDs) {
				t.send(chunk(i, false, nil))
			}
		})
}

func (t *turn) callDelta(i int, first bool, arguments any) object {
	function := object{"arguments": arguments}
	delta := object{"function": function, "index": t.firstIndex() + i}
	switch {
	case t.has(NoIndex):
		delete(delta, "index")
	case t.has(IndexZero):
		delta["index"] = 0
	}
	switch name := t.reply.Calls[i].Name; {
	case first && t.dialect == Kimi:
		delta["id"], delta["type"], function["name"] = fmt.Sprintf("functions.%s:%d", name, i), "function", name
	case first, t.has(RepeatedIDs):
		delta["id"], delta["type"], function["name"] = t.callID("call", i), "function", name
	case t.has(EmptyLaterIDs):
		delta["id"], function["name"] = "", nil
	}
	return delta
}

func (t *turn) renderChatEnd() {
	reason := t.reply.Finish
	if reason == "" && len(t.reply.Calls) > 0 {
		reason = "tool_calls"
	} else if reason == "" {
		reason = FinishStop
	}
	choice := object{"index": 0, "delta": object{}, "finish_reason": reason}
	counted := !t.has(NoUsage) && t.body.Get("stream_options.include_usage").Bool()
	if counted && t.has(UsageInChoice) {
		choice["usage"], counted = t.chatUsage(), false
	}
	t.sendTerminal(t.chunk(object{"choices": []object{choice}}))

	last := object{"choices": []object{}}
	if t.has(FinishTwice) {
		last["choices"] = []object{choice}
	}
	if counted {
		last["usage"] = t.chatUsage()
		if t.dialect == LlamaCpp {
			last["timings"] = object{"cache_n": t.usage.CacheRead}
		}
	}
	t.send(t.chunk(last))
	if t.has(RepeatedUsage) {
		t.send(t.chunk(last))
	}
	if !t.has(NoDone) {
		t.send("data: [DONE]\n\n")
	}
}

func (t *turn) chatUsage() object {
	u := t.usage
	usage := object{"prompt_tokens": u.Input, "completion_tokens": u.Output, "total_tokens": u.Input + u.Output}
	switch t.dialect {
	case DeepSeek:
		usage["prompt_cache_hit_tokens"] = u.CacheRead
	case Kimi:
		usage["cached_tokens"] = u.CacheRead
	case LlamaCpp:
	default:
		usage["prompt_tokens_details"] = object{"cached_tokens": u.CacheRead, "cache_write_tokens": u.CacheWrite}
	}
	return usage
}

func (t *turn) deltaChunk(delta object) string {
	return t.chunk(object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": nil}}})
}

func (t *turn) chunk(fields object) string {
	id := fmt.Sprint("chatcmpl-", t.serial)
	if t.has(ChangingChunkID) {
		id = fmt.Sprint(id, "-", len(t.frames))
	}
	if t.has(NullError) {
		fields["error"] = nil
	}
	fields["id"], fields["object"], fields["model"], fields["created"] = id, "chat.completion.chunk", t.Model, 1
	return "data: " + encode(fields) + "\n\n"
}
