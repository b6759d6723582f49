// Package openai is OpenAI's Chat Completions protocol, as a server speaks it.
package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"warren/pkg/fault"
	"warren/services/gateway/internal/completion"
)

// MaxRequestSize has room for a history with all its images.
const MaxRequestSize = 64 << 20

// ErrRequestTooLarge is for a request past [MaxRequestSize].
var ErrRequestTooLarge = fault.New(fault.TooLarge, "request_too_large", "a request may have at most %d MiB; start another chat", MaxRequestSize>>20)

// Request is a request for a chat completion.
type Request struct {
	completion.Request
	Stream, IncludeUsage bool
}

// body has the fields that are obeyed or refused. The rest, such as temperature and
// max_tokens, front ends send by habit, and the agent's own settings take their place.
type body struct {
	Model         string    `json:"model"`
	Messages      []message `json:"messages"`
	Stream        bool      `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	User             string `json:"user"`
	SafetyIdentifier string `json:"safety_identifier"`

	N              int      `json:"n"`
	Logprobs       bool     `json:"logprobs"`
	Modalities     []string `json:"modalities"`
	Stop           any      `json:"stop"`
	ToolChoice     any      `json:"tool_choice"`
	FunctionCall   any      `json:"function_call"`
	ResponseFormat struct {
		Type string `json:"type"`
	} `json:"response_format"`
}

// ReadRequest refuses what could only be ignored by giving a wrong result.
func ReadRequest(r *http.Request) (Request, error) {
	content, err := io.ReadAll(r.Body)
	if err := cmp.Or(err, fault.CheckValues(content)); err != nil {
		return Request{}, err
	}
	var sent body
	if err := json.Unmarshal(content, &sent); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return Request{}, invalid(wrong.Field, "can't be this %.40s", wrong.Value)
		}
		return Request{}, fault.New(fault.Invalid, "invalid_request", "the request is not a JSON object: %.200s", err)
	}
	if err := sent.check(); err != nil {
		return Request{}, err
	}
	// OpenAI's own clients count their retries.
	retries, uncounted := strconv.Atoi(r.Header.Get("X-Stainless-Retry-Count"))
	request := Request{Stream: sent.Stream, IncludeUsage: sent.StreamOptions.IncludeUsage, Request: completion.Request{
		Model: sent.Model, EndUser: cmp.Or(sent.SafetyIdentifier, sent.User), Key: r.Header.Get("Idempotency-Key"),
		Retry: retries > 0, First: uncounted == nil && retries == 0,
	}}
	request.Instructions, request.Turns, err = readHistory(sent.Messages)
	request.Aside = isOpenWebUITask(request.Turns)
	return request, err
}

func (b body) check() error {
	switch {
	case b.Model == "":
		return invalid("model", "is required: give an agent's id or name")
	case b.N > 1 || b.N < 0:
		return unsupported("n", "an agent gives one answer")
	case b.Logprobs:
		return unsupported("logprobs", "an agent's answer has none")
	case slices.ContainsFunc(b.Modalities, func(modality string) bool { return modality != "text" }):
		return unsupported("modalities", "an agent answers in text")
	case !isEmpty(b.Stop):
		return unsupported("stop", "an agent's answer is not cut short")
	case forcesCall(b.ToolChoice):
		return unsupported("tool_choice", "an agent calls its own tools, and never the client's")
	case forcesCall(b.FunctionCall):
		return unsupported("function_call", "an agent calls its own tools, and never the client's")
	case b.ResponseFormat.Type != "" && b.ResponseFormat.Type != "text":
		return unsupported("response_format", "nothing holds an agent to a format; ask for it in the message")
	}
	return nil
}

func isEmpty(value any) bool {
	list, isList := value.([]any)
	return value == nil || value == "" || isList && len(list) == 0
}

func forcesCall(choice any) bool {
	return choice != nil && choice != "auto" && choice != "none"
}

// isOpenWebUITask knows the prompts with which Open WebUI, unless it is told otherwise, asks a chat's own
// model for a title, tags and follow-ups. They quote the chat, which an agent must not act on again.
func isOpenWebUITask(turns []completion.Turn) bool {
	return len(turns) == 1 && strings.HasPrefix(turns[0].Text, "### Task:") && strings.HasSuffix(strings.TrimSpace(turns[0].Text), "</chat_history>")
}
