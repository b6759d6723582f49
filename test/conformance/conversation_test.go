package conformance

import (
	"encoding/json"
	"slices"

	"warren/pkg/model"
	fake "warren/test/fakeprovider"
)

var readFile = model.ToolSpec{
	Name: "read_file", Description: "Reads a file.",
	Schema: json.RawMessage(`{"type":"object","properties":{"path":{"type":"string"},"limit":{"type":"integer"}},"required":["path"]}`),
}

var (
	twoCalls   = []fake.Call{{Name: "read_file", Arguments: `{"path":"a.md"}`}, {Name: "read_file", Arguments: `{"path":"预算.md"}`}}
	thoughtful = fake.Reply{Reasoning: []string{"I should ", "look."}, Text: []string{"Looking."}, Calls: twoCalls}
)

func request(messages ...model.Message) model.Request {
	return model.Request{System: "Be brief.", Tools: []model.ToolSpec{readFile}, Messages: messages, CacheKey: "conversation"}
}

func hello() model.Request { return request(user("Hello")) }

func user(text string) model.Message {
	return model.Message{Role: model.User, Parts: []model.Part{model.TextPart(text)}}
}

func assistant(parts ...model.Part) model.Message {
	return model.Message{Role: model.Assistant, Parts: parts}
}

func call(id, tool, arguments string) model.Part {
	return model.Part{Kind: model.PartCall, Call: &model.Call{ID: id, Tool: tool, Arguments: arguments}}
}

func picture(mediaType string) model.Message {
	image := model.Part{Kind: model.PartImage, Image: &model.Image{MediaType: mediaType, Data: []byte("\x89PNG\x00")}}
	return model.Message{Role: model.User, Parts: []model.Part{model.TextPart("What is this?"), image}}
}

// results answers each call with the text of its arguments.
func results(answer model.Message) model.Message {
	message := model.Message{Role: model.Tool}
	for _, call := range answer.Calls() {
		message.Parts = append(message.Parts, model.Part{Kind: model.PartResult, Result: &model.Result{CallID: call.ID, Text: call.Arguments}})
	}
	return message
}

func extended(req model.Request, messages ...model.Message) model.Request {
	req.Messages = slices.Concat(req.Messages, messages)
	return req
}

// afterCalls extends a request by an answer and the results of its calls.
func afterCalls(req model.Request, reply model.Reply) model.Request {
	return extended(req, reply.Message, results(reply.Message))
}

func kinds(message model.Message) []model.PartKind {
	var kinds []model.PartKind
	for _, part := range message.Parts {
		kinds = append(kinds, part.Kind)
	}
	return kinds
}
