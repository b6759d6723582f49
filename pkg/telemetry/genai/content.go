package genai

import (
	"encoding/json"
	"os"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"

	"warren/pkg/model"
	"warren/pkg/permission"
)

// ContentVariable is the conventions' opt-in.
const ContentVariable = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"

// A collector refuses a whole batch of spans if that is too large.
const (
	maxMessages = 8
	maxText     = 2048
)

// RecordsContent reports whether the operator has asked for what people and models write to be in spans.
func RecordsContent() bool {
	return strings.EqualFold(os.Getenv(ContentVariable), "true")
}

type message struct {
	Role         model.Role `json:"role"`
	Parts        []part     `json:"parts"`
	FinishReason string     `json:"finish_reason,omitempty"`
}

type part map[string]string

// conversation has the end of what a model was asked, and its answer if there is one.
func conversation(request model.Request, reply model.Reply) []attribute.KeyValue {
	var input []message
	for _, said := range request.Messages[max(len(request.Messages)-maxMessages, 0):] {
		input = append(input, messageOf(said))
	}
	attributes := []attribute.KeyValue{
		encoded(semconv.GenAISystemInstructionsKey, []part{{"type": "text", "content": clip(request.System)}}),
		encoded(semconv.GenAIInputMessagesKey, input),
	}
	if reply.Message.Role == "" {
		return attributes
	}
	output := messageOf(reply.Message)
	output.FinishReason = finishReason(reply)
	return append(attributes, encoded(semconv.GenAIOutputMessagesKey, []message{output}))
}

// messageOf leaves out pictures.
func messageOf(from model.Message) message {
	to := message{Role: from.Role, Parts: []part{}}
	for _, p := range from.Parts {
		switch p.Kind {
		case model.PartText, model.PartReasoning:
			to.Parts = append(to.Parts, part{"type": string(p.Kind), "content": clip(p.Text)})
		case model.PartCall:
			to.Parts = append(to.Parts, part{"type": "tool_call", "id": p.Call.ID, "name": clip(p.Call.Tool), "arguments": clip(p.Call.Arguments)})
		case model.PartResult:
			to.Parts = append(to.Parts, part{"type": "tool_call_response", "id": p.Result.CallID, "response": clip(p.Result.Text)})
		case model.PartImage:
		}
	}
	return to
}

func encoded(key attribute.Key, value any) attribute.KeyValue {
	text, _ := json.Marshal(value) // It has only strings.
	return key.String(string(text))
}

// clip masks credentials before it cuts, since half of one may not be recognized.
func clip(text string) string {
	text = permission.Redact(text[:min(len(text), 4*maxText)])
	return strings.ToValidUTF8(text[:min(len(text), maxText)], "")
}
