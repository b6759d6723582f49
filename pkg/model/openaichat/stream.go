package openaichat

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/openai/openai-go/v3/packages/ssestream"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

type chunk struct {
	Choices []choice `json:"choices"`
	Usage   *usage   `json:"usage"`
	Timings struct {
		Cached int `json:"cache_n"`
	} `json:"timings"`
	Error any `json:"error"`
}

type choice struct {
	Delta struct {
		Content          string            `json:"content"`
		Refusal          string            `json:"refusal"`
		Reasoning        string            `json:"reasoning"`
		ReasoningContent string            `json:"reasoning_content"`
		ReasoningDetails []json.RawMessage `json:"reasoning_details"`
		ToolCalls        []callDelta       `json:"tool_calls"`
	} `json:"delta"`
	FinishReason string `json:"finish_reason"`
	Usage        *usage `json:"usage"`
}

type usage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Cached     int `json:"cached_tokens"`
	CacheHit   int `json:"prompt_cache_hit_tokens"`
	Details    struct {
		Cached  int `json:"cached_tokens"`
		Written int `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
}

type reader struct {
	x               *wire.Exchange
	text, reasoning *wire.Block
	details         details
	calls           []call
	refused         bool
	stop            model.Stop
	usage           model.Usage
}

// read takes the finish reason as the terminal event. [DONE] is not one: some
// servers send it after a failure, and others never do.
func read(x *wire.Exchange) (model.Stop, model.Usage, error) {
	r := reader{x: x}
	events := ssestream.NewDecoder(x.Response())
	for events.Next() {
		data := bytes.TrimSpace(events.Event().Data)
		if bytes.Equal(data, []byte("[DONE]")) {
			break
		}
		if err := r.add(events.Event().Type, data); err != nil {
			return "", model.Usage{}, err
		}
	}
	if r.stop == "" {
		return "", model.Usage{}, x.Cut(events.Err())
	}
	if len(r.details) > 0 {
		r.reasoningBlock().Replay.Opaque = r.details.encode()
	}
	if r.refused {
		r.stop = model.StopRefused
	}
	return r.stop, r.usage, nil
}

func (r *reader) add(event string, data []byte) error {
	if event == "error" {
		return r.x.Failed(data)
	}
	if len(data) == 0 || data[0] != '{' {
		return nil // A keep-alive that is sent as data.
	}
	var c chunk
	if err := json.Unmarshal(data, &c); err != nil {
		return fmt.Errorf("decode a chunk: %w", err)
	}
	if c.Error != nil {
		return r.x.Failed(data)
	}
	r.count(c.Usage)
	r.usage.CacheRead = cmp.Or(r.usage.CacheRead, c.Timings.Cached)
	if len(c.Choices) == 0 {
		return nil
	}
	r.count(c.Choices[0].Usage)
	r.addDelta(&c.Choices[0])
	return r.finish(c.Choices[0].FinishReason)
}

func (r *reader) addDelta(c *choice) {
	delta := &c.Delta
	if thought := cmp.Or(delta.ReasoningContent, delta.Reasoning); thought != "" {
		block := r.reasoningBlock()
		if delta.ReasoningContent == "" {
			block.Replay.Field = fieldReasoning
		}
		r.x.Append(block, thought)
	}
	for _, detail := range delta.ReasoningDetails {
		r.reasoningBlock()
		if r.x.Count(len(detail)) {
			r.details.add(detail)
		}
	}
	if text := delta.Content + delta.Refusal; text != "" {
		if r.text == nil {
			r.text = r.x.Open(model.PartText)
		}
		r.refused = r.refused || delta.Refusal != ""
		r.x.Append(r.text, text)
	}
	for _, piece := range delta.ToolCalls {
		r.addCall(piece)
	}
}

func (r *reader) reasoningBlock() *wire.Block {
	if r.reasoning == nil {
		r.reasoning = r.x.OpenFirst(model.PartReasoning)
	}
	return r.reasoning
}

// count replaces the totals: a server that repeats them means the same tokens.
func (r *reader) count(u *usage) {
	if u == nil || u.Prompt+u.Completion == 0 {
		return
	}
	r.usage = model.Usage{
		Input:      u.Prompt,
		CacheRead:  cmp.Or(u.Details.Cached, u.CacheHit, u.Cached, r.usage.CacheRead),
		CacheWrite: u.Details.Written,
		Output:     u.Completion,
	}
}

func (r *reader) finish(reason string) (err error) {
	switch reason {
	case "":
		return nil
	case "length":
		r.stop = model.StopLength
	case "content_filter", "sensitive":
		r.stop = model.StopRefused
	case "model_context_window_exceeded":
		r.stop, err = r.x.WindowFilled()
	case "error", "abort", "network_error", "insufficient_system_resource":
		return r.x.GaveUp(reason)
	default:
		// A second reason never makes a cut or filtered answer whole.
		r.stop = cmp.Or(r.stop, model.StopDone)
	}
	r.x.Linger()
	return err
}
