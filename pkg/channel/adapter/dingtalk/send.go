package dingtalk

import (
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const (
	// maxLength is in bytes of JSON, and leaves room for a title within DingTalk's 15,000.
	// No character counts for less than minWidth, which keeps a message within 5,000 of them too.
	maxLength, minWidth = 14400, 3
	maxTitle            = 20

	// noStaffID begins the ID of a direct chat that only a session webhook reaches.
	noStaffID = "outside:"
)

func (*dingtalk) Limits() adapter.Limits {
	return adapter.Limits{Length: maxLength, Width: func(r rune) int { return max(wire.JSONWidth(r), minWidth) }, Format: format, FileSize: maxFileSize}
}

var (
	everyone = regexp.MustCompile(`(?i)@(all\b|所有人)`)
	// A reader's app would fetch a picture, with whatever the model was talked into putting in its URL.
	picture = regexp.MustCompile(`(?i)!\[|<img`)
)

func format(markdown string) string {
	text := wire.Defuse(everyone, strings.TrimRight(markdown, "\n"))
	if wire.HasCodeBlock(text) {
		return text
	}
	// DingTalk joins lines that don't end with two spaces.
	return strings.ReplaceAll(wire.Defuse(picture, text), "\n", "  \n")
}

// Send uses the session webhook of the message that it answers while that lasts, and otherwise the send API.
func (d *dingtalk) Send(ctx context.Context, message adapter.Message) error {
	if message.File != nil {
		return d.sendFile(ctx, message)
	}
	msgtype, template, content := "text", "sampleText", map[string]string{"content": message.Text}
	if !wire.HasCodeBlock(message.Text) {
		msgtype, template, content = "markdown", "sampleMarkdown", map[string]string{"title": title(message.Text), "text": message.Text}
	}
	// A webhook that has failed to answer is not tried again, if there is another way.
	in, onlyWay := sessionOf(message.Ref), !reachable(message.Chat)
	if time.Now().UnixMilli() < in.Ends && (onlyWay || !message.MayRepeat) {
		err := d.api.At(in.Webhook).Call(ctx, http.MethodPost, "", map[string]any{"msgtype": msgtype, msgtype: content}, nil)
		if refused := fault.Is(err, fault.Invalid) || fault.Is(err, fault.Busy); !refused || onlyWay {
			return err
		}
	}
	return d.post(ctx, message.Chat, template, content)
}

// title is what notifications and the list of chats show.
func title(text string) string {
	line, _, _ := strings.Cut(strings.TrimLeft(text, "#>*- \n"), "\n")
	start := []rune(strings.TrimSpace(line))
	if len(start) == 0 {
		return "…"
	}
	return string(start[:min(len(start), maxTitle)])
}

func reachable(chat adapter.Chat) bool {
	return chat.Room || !strings.HasPrefix(chat.ID, noStaffID)
}

// post uses the send API.
func (d *dingtalk) post(ctx context.Context, to adapter.Chat, template string, content map[string]string) error {
	if !reachable(to) {
		return fault.New(fault.Invalid, "not_taken", "someone without a staff id can be sent only text, and only soon after they have written")
	}
	parameters, err := json.Marshal(content)
	if err != nil {
		return err
	}
	request := map[string]any{"msgKey": template, "msgParam": string(parameters)}
	if to.Room {
		request["openConversationId"] = to.ID
		return d.call(ctx, "groupMessages/send", request, nil)
	}
	request["userIds"] = []string{to.ID}
	return d.call(ctx, "oToMessages/batchSend", request, nil)
}

func (d *dingtalk) ShowProgress(ctx context.Context, on adapter.Progress) (string, error) {
	return "", d.react(ctx, "emotion/reply", on)
}

func (d *dingtalk) HideProgress(ctx context.Context, on adapter.Progress) error {
	return d.react(ctx, "emotion/recall", on)
}

func (d *dingtalk) react(ctx context.Context, path string, on adapter.Progress) error {
	const thinking, ofText = "🤔思考中", 2
	return d.call(ctx, path, map[string]any{
		"openMsgId": on.EventID, "openConversationId": sessionOf(on.Ref).Conversation, "emotionType": ofText, "emotionName": thinking,
		"textEmotion": map[string]string{"emotionId": "2659900", "emotionName": thinking, "text": thinking, "backgroundId": "im_bg_1"},
	}, nil)
}
