package feishu

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"time"
	"unicode/utf8"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const (
	messages = "im/v1/messages"
	// maxLength is in bytes of the request. Feishu's 30 KB also have to hold the styles that it makes of the Markdown.
	maxLength   = 20000
	maxFileSize = 10 << 20
)

var (
	mentionTag = regexp.MustCompile(`(?i)<\s*at\b|@_all`)
	// Feishu shows a picture only by the key of an upload, so one in the text becomes a link.
	picture = regexp.MustCompile(`!\[[^\]]*\]\(`)
)

func (*feishu) Limits() adapter.Limits {
	return adapter.Limits{Length: maxLength, Width: width, Format: format, FileSize: maxFileSize, DropsRepeatsFor: time.Hour}
}

func format(markdown string) string {
	return wire.Defuse(mentionTag, wire.Defuse(picture, markdown))
}

// width is for a string of JSON inside another, where each backslash and quote is escaped again.
func width(r rune) int {
	switch once := wire.JSONWidth(r); {
	case r == '"', r == '\\':
		return 2 * once
	case once > utf8.RuneLen(r):
		return once + 1
	default:
		return once
	}
}

func (f *feishu) Send(ctx context.Context, message adapter.Message) error {
	if message.File == nil {
		paragraphs := [][]map[string]string{{{"tag": "md", "text": message.Text}}}
		return f.post(ctx, message, "post", map[string]any{"zh_cn": map[string]any{"content": paragraphs}})
	}
	msgType, content, err := f.attach(ctx, *message.File)
	if err != nil {
		return wire.NotSent(err)
	}
	if message.Text != "" {
		caption := message
		caption.ID, caption.File = "", nil
		if err := f.Send(ctx, caption); err != nil {
			return err
		}
	}
	return f.post(ctx, message, msgType, content)
}

// post writes in the message's thread. In a room without one, an answer begins by quoting its question.
// Feishu has many ways to say that a message is gone, so any reply that it refuses is offered to the chat itself.
func (f *feishu) post(ctx context.Context, message adapter.Message, msgType string, content any) error {
	encoded, err := json.Marshal(content)
	if err != nil {
		return err
	}
	request := struct {
		To       string `json:"receive_id,omitempty"`
		Type     string `json:"msg_type"`
		Content  string `json:"content"`
		UUID     string `json:"uuid,omitempty"`
		InThread bool   `json:"reply_in_thread,omitempty"`
	}{Type: msgType, Content: string(encoded), UUID: message.ID, InThread: message.Chat.Thread != ""}
	parent := message.Chat.Thread
	if parent == "" && message.Chat.Room && message.Part == 1 {
		parent = message.ReplyTo
	}
	if parent != "" {
		err := f.call(ctx, http.MethodPost, messages+"/"+url.PathEscape(parent)+"/reply", request, nil)
		if !fault.Is(err, fault.Invalid) {
			return err
		}
	}
	idType := "open_id"
	if request.To, request.InThread = message.Chat.ID, false; message.Chat.Room {
		idType = "chat_id"
	}
	return f.call(ctx, http.MethodPost, messages+"?receive_id_type="+idType, request, nil)
}

// attach uploads a file, and returns the message that shows it. A picture that is refused, as for its resolution, goes as a file.
func (f *feishu) attach(ctx context.Context, file adapter.File) (msgType string, content map[string]string, err error) {
	if len(file.Content) == 0 {
		return "", nil, fault.New(fault.Invalid, "not_taken", "Feishu takes no empty file")
	}
	var uploaded element
	if wire.Picture(file.Content) != "" {
		err := f.call(ctx, http.MethodPost, "im/v1/images", wire.Upload("image", file, map[string]string{"image_type": "message"}), &uploaded)
		if !fault.Is(err, fault.Invalid) {
			return "image", map[string]string{"image_key": uploaded.ImageKey}, err
		}
	}
	err = f.call(ctx, http.MethodPost, "im/v1/files", wire.Upload("file", file, map[string]string{"file_type": "stream", "file_name": file.Name}), &uploaded)
	return "file", map[string]string{"file_key": uploaded.FileKey}, err
}

func reactions(on adapter.Progress) string {
	return messages + "/" + url.PathEscape(on.EventID) + "/reactions"
}

func (f *feishu) ShowProgress(ctx context.Context, on adapter.Progress) (string, error) {
	var added struct {
		ID string `json:"reaction_id"`
	}
	err := f.call(ctx, http.MethodPost, reactions(on), map[string]any{"reaction_type": map[string]string{"emoji_type": "Typing"}}, &added)
	return added.ID, err
}

func (f *feishu) HideProgress(ctx context.Context, on adapter.Progress) error {
	return f.call(ctx, http.MethodDelete, reactions(on)+"/"+url.PathEscape(on.Handle), nil, nil)
}
