package fakeprovider

import (
	"fmt"
	"maps"
	"strings"
)

// itemWriter renders the output items of a response.
type itemWriter struct {
	*turn
	index int
	// after ties the ids of later items to the reasoning.
	after  string
	output []object
	ids    map[int]any
}

func (t *turn) renderResponses() {
	w := itemWriter{turn: t, index: t.firstIndex(), ids: map[int]any{}}
	id := fmt.Sprint("resp_", t.serial)
	t.send(named("response.created", object{"response": object{"id": id, "status": "in_progress", "error": nil}}))
	if len(t.reply.Reasoning) > 0 {
		w.reasoning()
	}
	if len(t.reply.Text) > 0 {
		w.text()
	}
	w.calls()

	response := object{"id": id, "status": "completed", "error": nil, "output": w.output}
	if !t.has(NoUsage) {
		response["usage"] = object{
			"input_tokens": t.usage.Input, "output_tokens": t.usage.Output,
			"input_tokens_details": object{"cached_tokens": t.usage.CacheRead, "cache_write_tokens": t.usage.CacheWrite},
		}
	}
	if t.has(RepeatedUsage) {
		t.send(named("response.in_progress", object{"response": object{"usage": response["usage"]}}))
	}
	reason := t.reply.Finish
	switch reason {
	case "", FinishStop:
		t.sendTerminal(named("response.completed", object{"response": response}))
		return
	case FinishLength:
		reason = "max_output_tokens"
	}
	response["status"], response["incomplete_details"] = "incomplete", object{"reason": reason}
	t.sendTerminal(named("response.incomplete", object{"response": response}))
}

func (w *itemWriter) reasoning() {
	id := fmt.Sprint("rs_", w.serial)
	item := object{"type": "reasoning", "id": id, "summary": []object{}, "encrypted_content": "unfinished"}
	w.added(w.index, item)
	whole := object{"encrypted_content": w.sign(id)}
	if !w.has(HiddenReasoning) {
		w.send(w.event("response.reasoning_summary_part.added", w.index, object{"summary_index": 0}))
		w.deltas("response.reasoning_summary_text.delta", w.index, w.reply.Reasoning...)
		whole["summary"] = []object{{"type": "summary_text", "text": strings.Join(w.reply.Reasoning, "")}}
	}
	w.done(w.index, item, whole)
	w.index, w.after = w.index+1, afterMark+id
}

func (w *itemWriter) text() {
	item := object{"type": "message", "id": fmt.Sprint("msg_", w.serial, w.after), "role": Assistant, "content": []object{}}
	w.added(w.index, item)
	w.deltas("response.output_text.delta", w.index, w.reply.Text...)
	phase := "final_answer"
	if len(w.reply.Calls) > 0 {
		phase = "commentary"
	}
	w.done(w.index, item, object{"phase": phase, "content": []object{{"type": "output_text", "text": strings.Join(w.reply.Text, "")}}})
	w.index++
}

func (w *itemWriter) calls() {
	item := func(i int) object {
		return object{
			"type": "function_call", "id": fmt.Sprintf("fc_%d_%d%s", w.serial, i, w.after),
			"call_id": w.callID("call", i), "name": w.reply.Calls[i].Name, "arguments": "",
		}
	}
	w.sendCalls(
		func(i int) { w.added(w.index+i, item(i)) },
		func(i int, text string) {
			if !w.has(WholeCalls) {
				w.deltas("response.function_call_arguments.delta", w.index+i, text)
			}
		},
		func(i int) {
			w.done(w.index+i, item(i), object{"arguments": strings.Join(w.reply.Calls[i].Pieces, "")})
		})
}

func (w *itemWriter) event(kind string, index int, data object) string {
	if !w.has(NoIndex) {
		data["output_index"] = index
	}
	if data["item"] == nil {
		data["item_id"] = w.ids[index]
	}
	return named(kind, data)
}

func (w *itemWriter) added(index int, item object) {
	w.ids[index] = item["id"]
	w.send(w.event("response.output_item.added", index, object{"item": item}))
}

func (w *itemWriter) deltas(kind string, index int, pieces ...string) {
	for _, piece := range pieces {
		w.sendPiece(w.event(kind, index, object{"delta": piece}))
	}
}

func (w *itemWriter) done(index int, item, whole object) {
	maps.Copy(item, whole)
	w.output = append(w.output, item)
	w.send(w.event("response.output_item.done", index, object{"item": item}))
}
