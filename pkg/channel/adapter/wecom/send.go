package wecom

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

// All are in bytes. WeCom cuts off a longer text without a word.
const maxLength, minFileSize, maxFileSize = 2048, 6, 10 << 20

// live is a mention, a colour, or a link that works even in plain text.
var live = regexp.MustCompile(`(?i)<\s*(@|a\s|/?font\b)`)

func (*wecom) Limits() adapter.Limits {
	format := func(markdown string) string { return wire.Defuse(live, markdown) }
	return adapter.Limits{Length: maxLength, Width: utf8.RuneLen, Format: format, FileSize: maxFileSize}
}

func (w *wecom) Send(ctx context.Context, message adapter.Message) error {
	to := message.Chat
	if !to.Room && (strings.HasPrefix(strings.TrimSpace(to.ID), "@") || strings.Contains(to.ID, "|")) {
		return fault.New(fault.Invalid, "invalid_field", "a direct address must name one member, and not @all or a list")
	}
	if message.File == nil {
		return w.postText(ctx, to, message.Text)
	}
	msgtype, id, err := w.attach(ctx, *message.File)
	if err != nil {
		return wire.NotSent(err)
	}
	if message.Text != "" {
		if err := w.postText(ctx, to, message.Text); err != nil {
			return err
		}
	}
	return w.post(ctx, to, msgtype, map[string]string{"media_id": id})
}

func (w *wecom) postText(ctx context.Context, to adapter.Chat, text string) error {
	msgtype := "markdown"
	if wire.HasCodeBlock(text) {
		msgtype = "text"
	}
	return w.post(ctx, to, msgtype, map[string]string{"content": text})
}

func (w *wecom) post(ctx context.Context, to adapter.Chat, msgtype string, content map[string]string) error {
	if wait := w.pace.take(to); wait > 0 {
		return fault.Throttled(wait, "rate_limited", "WeCom takes only 30 messages a minute for one member, and 1,000 an hour")
	}
	request := map[string]any{"msgtype": msgtype, msgtype: content}
	if to.Room {
		request["chatid"] = to.ID
		return w.api.Call(ctx, http.MethodPost, "appchat/send", request, nil)
	}
	request["touser"], request["agentid"] = to.ID, w.agentID
	return w.api.Call(ctx, http.MethodPost, "message/send", request, nil)
}

// attach uploads a file. A picture that is refused, as for its size, goes as a file.
func (w *wecom) attach(ctx context.Context, file adapter.File) (msgtype, id string, err error) {
	if len(file.Content) < minFileSize {
		return "", "", fault.New(fault.Invalid, "not_taken", "WeCom takes no file of under %d bytes", minFileSize)
	}
	if extension := wire.Picture(file.Content); extension == ".png" || extension == ".jpg" {
		if id, err := w.upload(ctx, "image", file); !fault.Is(err, fault.Invalid) {
			return "image", id, err
		}
	}
	id, err = w.upload(ctx, "file", file)
	return "file", id, err
}

func (w *wecom) upload(ctx context.Context, as string, file adapter.File) (string, error) {
	var uploaded struct {
		ID string `json:"media_id"`
	}
	err := w.api.Call(ctx, http.MethodPost, "media/upload?type="+as, wire.Upload("media", file, nil), &uploaded)
	return uploaded.ID, err
}
