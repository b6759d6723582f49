package openai

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"warren/pkg/model"
	"warren/services/gateway/internal/completion"
)

// writeTimeout drops a client that has stopped reading.
const writeTimeout = 30 * time.Second

type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, value object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only if the caller has gone.
}

// WriteModels answers with a list.
func WriteModels(w http.ResponseWriter, models []completion.Model) {
	data := make([]object, len(models))
	for i, one := range models {
		data[i] = modelObject(one)
	}
	writeJSON(w, http.StatusOK, object{"object": "list", "data": data})
}

// WriteModel answers with one.
func WriteModel(w http.ResponseWriter, one completion.Model) {
	writeJSON(w, http.StatusOK, modelObject(one))
}

func modelObject(one completion.Model) object {
	return object{"id": one.Called, "object": "model", "created": one.Created.Unix(), "owned_by": one.OwnerName, "name": one.Name, "description": one.Description}
}

// Reply writes the answer to one request. A stream's status is sent with its
// first text or keep-alive, so that a run which fails at once has a status that says so.
type Reply struct {
	w       http.ResponseWriter
	request Request
	id      string
	created time.Time
	begun   bool
}

// NewReply returns the reply for a run.
func NewReply(w http.ResponseWriter, request Request, runID string) *Reply {
	return &Reply{w: w, request: request, id: "chatcmpl-" + runID, created: time.Now()}
}

// Stream sends text, or a keep-alive if there is none.
func (r *Reply) Stream(text string) error {
	if err := r.begin(); err != nil {
		return err
	}
	if text == "" {
		return r.write(": still here")
	}
	return r.send(r.chunk(object{"content": text}, nil))
}

// Finish sends the whole answer, or ends a stream that has had all its text.
func (r *Reply) Finish(answer completion.Answer) {
	reason := "stop"
	switch answer.Stop {
	case model.StopLength:
		reason = "length"
	case model.StopRefused:
		reason = "content_filter"
	case model.StopDone:
	}
	usage := object{
		"prompt_tokens": answer.Usage.Input, "completion_tokens": answer.Usage.Output, "total_tokens": answer.Usage.Input + answer.Usage.Output,
		"prompt_tokens_details": object{"cached_tokens": answer.Usage.CacheRead},
	}
	where := object{"conversation_id": answer.ConversationID, "run_id": answer.RunID, "status": answer.Status}
	if !r.request.Stream {
		message := object{"role": "assistant", "content": answer.Text, "refusal": nil}
		whole := r.envelope("chat.completion", object{"index": 0, "message": message, "logprobs": nil, "finish_reason": reason})
		whole["usage"], whole["warren"] = usage, where
		writeJSON(r.w, http.StatusOK, whole)
		return
	}
	// These fail only if the caller has gone.
	last := r.chunk(object{}, &reason)
	last["warren"] = where
	_, _ = r.begin(), r.send(last)
	if r.request.IncludeUsage {
		counted := r.envelope("chat.completion.chunk")
		counted["usage"] = usage
		_ = r.send(counted)
	}
	_ = r.write("data: [DONE]")
}

// Break ends a stream with an error, and reports whether one had begun.
func (r *Reply) Break(with Error) bool {
	if r.begun {
		_ = r.send(object{"error": with}) // It fails only if the caller has gone.
	}
	return r.begun
}

func (r *Reply) begin() error {
	if r.begun {
		return nil
	}
	r.begun = true
	r.w.Header().Set("Content-Type", "text/event-stream")
	r.w.Header().Set("X-Accel-Buffering", "no")
	return r.send(r.chunk(object{"role": "assistant", "content": ""}, nil))
}

func (r *Reply) chunk(delta object, finishReason *string) object {
	return r.envelope("chat.completion.chunk", object{"index": 0, "delta": delta, "logprobs": nil, "finish_reason": finishReason})
}

func (r *Reply) envelope(kind string, choices ...object) object {
	return object{"id": r.id, "object": kind, "created": r.created.Unix(), "model": r.request.Model, "choices": append([]object{}, choices...)}
}

// send relies on JSON escaping every line end, so that no text can start an event of its own.
func (r *Reply) send(value object) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return r.write("data: " + string(data))
}

func (r *Reply) write(line string) error {
	control := http.NewResponseController(r.w)
	if err := control.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	if _, err := fmt.Fprint(r.w, line, "\n\n"); err != nil {
		return err
	}
	return control.Flush()
}
