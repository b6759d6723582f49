package openairesponses

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

// minOutputTokens is the lowest limit that the API takes.
const minOutputTokens = 16

type item = responses.ResponseInputItemUnionParam

func (m *Model) params(prompt wire.Prompt, cacheKey string) responses.ResponseNewParams {
	name := m.endpoint.Model
	params := responses.ResponseNewParams{Model: name, Store: param.NewOpt(false), Instructions: optional(prompt.System)}
	if limit := m.endpoint.MaxOutputTokens; limit > 0 {
		params.MaxOutputTokens = param.NewOpt(int64(max(limit, minOutputTokens)))
	}
	if cacheKey != "" {
		// The digest fits the limit of 64 characters, and gives no ids away.
		sum := sha256.Sum256([]byte(cacheKey))
		params.PromptCacheKey = param.NewOpt(hex.EncodeToString(sum[:16]))
	}
	// Other models refuse the reasoning settings.
	if m.endpoint.ReasonsLikeOpenAI() && !strings.Contains(name, "-chat") {
		params.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
		if !m.noSummaries.Load() {
			params.Reasoning.Summary = shared.ReasoningSummaryAuto
		}
	}
	for _, tool := range prompt.Tools {
		params.Tools = append(params.Tools, responses.ToolUnionParam{OfFunction: &responses.FunctionToolParam{
			Name: tool.Name, Description: param.NewOpt(tool.Description), Parameters: tool.Parameters(),
			Strict: param.NewOpt(false), // The default would make every argument required.
		}})
	}
	for _, turn := range prompt.Turns {
		params.Input.OfInputItemList = append(params.Input.OfInputItemList, items(turn)...)
	}
	return params
}

func items(turn wire.Turn) []item {
	if turn.Role == model.User {
		return []item{userItem(turn)}
	}
	var list []item
	afterReasoning := false
	for _, part := range turn.Parts {
		// An id ties an item to the reasoning before it: both go back or neither.
		if part.Kind != model.PartReasoning && !afterReasoning {
			part.Replay.ItemID = ""
		}
		switch {
		case part.Kind == model.PartText:
			list = append(list, answerItem(part))
		case part.Kind == model.PartCall:
			list = append(list, item{OfFunctionCall: &responses.ResponseFunctionToolCallParam{
				ID: optional(part.Replay.ItemID), CallID: part.Call.ID, Name: part.Call.Tool, Arguments: part.Call.Arguments,
			}})
		case part.Kind == model.PartResult:
			output := responses.ResponseInputItemParamOfFunctionCallOutput(part.Result.Text)
			output.OfFunctionCallOutput.CallID = param.NewOpt(part.Result.CallID)
			list = append(list, output)
		case part.Replay.Opaque != "":
			afterReasoning = true
			list = append(list, reasoningItem(part))
		}
	}
	return list
}

func userItem(turn wire.Turn) item {
	content := make(responses.ResponseInputMessageContentListParam, len(turn.Parts))
	for i, part := range turn.Parts {
		if part.Kind == model.PartImage {
			content[i].OfInputImage = &responses.ResponseInputImageParam{
				ImageURL: param.NewOpt(wire.DataURL(part.Image)), Detail: responses.ResponseInputImageDetailAuto,
			}
		} else {
			content[i].OfInputText = &responses.ResponseInputTextParam{Text: part.Text}
		}
	}
	return responses.ResponseInputItemParamOfMessage(content, responses.EasyInputMessageRoleUser)
}

func answerItem(part wire.Part) item {
	if part.Replay.ItemID == "" {
		message := responses.ResponseInputItemParamOfMessage(part.Text, responses.EasyInputMessageRoleAssistant)
		message.OfMessage.Phase = responses.EasyInputMessagePhase(part.Replay.Phase)
		return message
	}
	return item{OfOutputMessage: &responses.ResponseOutputMessageParam{
		ID:     part.Replay.ItemID,
		Status: responses.ResponseOutputMessageStatusCompleted,
		Phase:  responses.ResponseOutputMessagePhase(part.Replay.Phase),
		Content: []responses.ResponseOutputMessageContentUnionParam{{OfOutputText: &responses.ResponseOutputTextParam{
			Text: part.Text, Annotations: []responses.ResponseOutputTextAnnotationUnionParam{},
		}}},
	}}
}

func reasoningItem(part wire.Part) item {
	summary := []responses.ResponseReasoningItemSummaryParam{}
	if part.Text != "" {
		summary = append(summary, responses.ResponseReasoningItemSummaryParam{Text: part.Text})
	}
	return item{OfReasoning: &responses.ResponseReasoningItemParam{
		ID: part.Replay.ItemID, Summary: summary, EncryptedContent: param.NewOpt(part.Replay.Opaque),
	}}
}

func optional(text string) param.Opt[string] {
	if text == "" {
		return param.Opt[string]{}
	}
	return param.NewOpt(text)
}
