package anthropic

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"warren/pkg/model"
	"warren/pkg/model/internal/wire"
)

// defaultMaxTokens is needed because the API has no default.
const defaultMaxTokens = 32_000

// Models before 4.6 refuse adaptive thinking.
var thinksAdaptively = regexp.MustCompile(`^claude-[a-z]+-(4-[6-9]|[5-9])`)

func (m *Model) params(prompt wire.Prompt) sdk.MessageNewParams {
	params := sdk.MessageNewParams{
		Model:     m.endpoint.Model,
		MaxTokens: int64(cmp.Or(m.endpoint.MaxOutputTokens, defaultMaxTokens)),
		Messages:  messages(prompt.Turns),
	}
	if thinksAdaptively.MatchString(m.endpoint.Model) {
		params.Thinking.OfAdaptive = &sdk.ThinkingConfigAdaptiveParam{Display: sdk.ThinkingConfigAdaptiveDisplaySummarized}
	}
	for _, tool := range prompt.Tools {
		params.Tools = append(params.Tools, sdk.ToolUnionParam{OfTool: &sdk.ToolParam{
			Name: tool.Name, Description: sdk.String(tool.Description),
			InputSchema: param.Override[sdk.ToolInputSchemaParam](tool.Schema),
		}})
	}
	if strings.TrimSpace(prompt.System) != "" {
		params.System = []sdk.TextBlockParam{{Text: prompt.System}}
	}
	markCache(&params)
	return params
}

// messages puts results and the user's words that follow them in one message.
// Roles then alternate, starting and ending with the user.
func messages(turns []wire.Turn) []sdk.MessageParam {
	var list []sdk.MessageParam
	for i, turn := range turns {
		var blocks []sdk.ContentBlockParamUnion
		for _, part := range turn.Parts {
			if block, ok := contentBlock(part); ok {
				blocks = append(blocks, block)
			}
		}
		switch {
		case turn.Role == model.Assistant:
			list = append(list, sdk.NewAssistantMessage(blocks...))
		case i > 0 && turns[i-1].Role != model.Assistant:
			user := list[len(list)-1].OfUser
			user.Content = append(user.Content, blocks...)
		default:
			list = append(list, sdk.NewUserMessage(blocks...))
		}
	}
	return list
}

func contentBlock(part wire.Part) (sdk.ContentBlockParamUnion, bool) {
	switch part.Kind {
	case model.PartText:
		return sdk.NewTextBlock(part.Text), true
	case model.PartImage:
		return sdk.NewImageBlockBase64(part.Image.MediaType, base64.StdEncoding.EncodeToString(part.Image.Data)), true
	case model.PartCall:
		input := json.RawMessage(strings.ToValidUTF8(part.Call.Arguments, "\uFFFD"))
		return sdk.NewToolUseBlock(part.Call.ID, input, part.Call.Tool), true
	case model.PartResult:
		return sdk.NewToolResultBlock(part.Result.CallID, part.Result.Text, part.Result.IsError), true
	case model.PartReasoning:
		if part.Replay.Opaque != "" {
			return sdk.NewRedactedThinkingBlock(part.Replay.Opaque), true
		}
		return sdk.NewThinkingBlock(part.Replay.Signature, part.Text), part.Replay.Signature != ""
	default:
		return sdk.ContentBlockParamUnion{}, false
	}
}

// markCache ends one prefix after the tools and the system prompt, which other
// conversations share, and one at the end. A third marks where the request
// before this one ended, since the API looks only 20 blocks back for it.
func markCache(params *sdk.MessageNewParams) {
	marker := sdk.NewCacheControlEphemeralParam()
	if len(params.System) > 0 {
		params.System[0].CacheControl = marker
	} else if len(params.Tools) > 0 {
		params.Tools[len(params.Tools)-1].OfTool.CacheControl = marker
	}
	last := len(params.Messages) - 1
	for _, i := range []int{last - 2, last} {
		if i >= 0 {
			content := params.Messages[i].OfUser.Content
			*content[len(content)-1].GetCacheControl() = marker
		}
	}
}
