package dingtalk

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
)

type message struct {
	MsgID, Msgtype, ConversationID, ConversationType  string
	SenderID, SenderNick, SenderStaffID, SenderCorpID string
	ChatbotUserID, ChatbotCorpID                      string
	IsInAtList                                        bool
	SessionWebhook                                    string
	SessionWebhookExpiredTime                         int64

	Text struct{ Content string }
	// Content has another shape for each type.
	Content json.RawMessage
}

// session is an event's Ref.
type session struct {
	Conversation, Webhook string
	// Ends is in Unix milliseconds.
	Ends int64
}

// sessionOf returns one that has ended if there is no Ref.
func sessionOf(ref string) (s session) {
	_ = json.Unmarshal([]byte(ref), &s)
	return s
}

func eventsIn(data string) []adapter.Event {
	var m message
	if json.Unmarshal([]byte(data), &m) != nil || m.SenderID == m.ChatbotUserID {
		return nil
	}
	ref, _ := json.Marshal(session{m.ConversationID, m.SessionWebhook, m.SessionWebhookExpiredTime}) // Strings and a number can't fail.
	// A staff id is no identity: another company may have the same one, and an admin may give it to someone else.
	sender := adapter.Sender{ID: m.SenderID, Name: m.SenderNick, Member: m.SenderStaffID != "" && m.SenderCorpID != "" && m.SenderCorpID == m.ChatbotCorpID}
	event := adapter.Event{ID: m.MsgID, Sender: sender, Ref: string(ref)}
	switch direct := m.ConversationType == "1"; {
	case direct && sender.Member:
		event.Chat.ID = m.SenderStaffID
	case direct:
		event.Chat.ID = noStaffID + m.SenderID
	case m.IsInAtList:
		event.Chat = adapter.Chat{ID: m.ConversationID, Room: true}
	default:
		return nil
	}
	m.fill(&event)
	return []adapter.Event{event}
}

// mention is left out of plain text by DingTalk, but not out of rich text.
var mention = regexp.MustCompile(`^\s*@\S+`)

func (m message) fill(event *adapter.Event) {
	var content struct {
		Recognition, DownloadCode, FileName string
		RichText                            []struct{ Text, DownloadCode string }
	}
	_ = json.Unmarshal(m.Content, &content) // What can't be read is refused below, as empty.
	var text strings.Builder
	switch m.Msgtype {
	case "text":
		event.Text = strings.TrimSpace(m.Text.Content)
		return
	case "audio":
		text.WriteString(content.Recognition)
	case "picture", "file":
		if content.DownloadCode != "" {
			event.Files = []adapter.File{{Name: content.FileName, Ref: content.DownloadCode}}
		}
	case "richText":
		for _, piece := range content.RichText {
			if event.Chat.Room && text.Len() == 0 {
				piece.Text = mention.ReplaceAllString(piece.Text, " ")
			}
			if text.WriteString(piece.Text); piece.DownloadCode != "" {
				event.Files = append(event.Files, adapter.File{Ref: piece.DownloadCode})
			}
		}
	}
	if event.Text = strings.TrimSpace(text.String()); text.Len() == 0 && len(event.Files) == 0 {
		event.Refusal = "only text, speech, pictures and files can be read"
	}
}

func (d *dingtalk) Download(ctx context.Context, file adapter.File) (adapter.File, error) {
	var found struct{ DownloadURL string }
	if err := d.call(ctx, "messageFiles/download", map[string]any{"downloadCode": file.Ref}, &found); err != nil {
		return file, err
	}
	// DingTalk may name plain HTTP, although its storage takes the same link over TLS.
	if rest, plain := strings.CutPrefix(found.DownloadURL, "http://"); plain && strings.HasPrefix(d.api.Base, "https://") {
		found.DownloadURL = "https://" + rest
	}
	storage := d.api.At(found.DownloadURL)
	storage.Judge = nil
	response, err := storage.Download(ctx, "")
	if err != nil {
		return file, err
	}
	return adapter.File{Name: cmp.Or(file.Name, "image"+wire.Picture(response.Body)), Content: response.Body}, nil
}
