package slack

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/wire"
	"warren/pkg/fault"
)

const reasonNoThread = "no_thread"

// Send posts in the chat itself, which has the same readers, if the thread is gone.
func (s *slack) Send(ctx context.Context, message adapter.Message) error {
	err := s.post(ctx, message)
	if failure, ok := fault.As(err); ok && failure.Reason == reasonNoThread {
		message.Chat = message.Chat.Whole()
		return s.post(ctx, message)
	}
	return err
}

func (s *slack) post(ctx context.Context, message adapter.Message) error {
	form := url.Values{}
	if message.Chat.Thread != "" {
		form.Set("thread_ts", message.Chat.Thread)
	}
	if message.File != nil {
		return s.share(ctx, message, form)
	}
	form.Set("channel", message.Chat.ID)
	form.Set("text", message.Text)
	// To unfurl a link Slack would fetch it, with whatever the model was talked into putting there.
	form.Set("unfurl_links", "false")
	form.Set("unfurl_media", "false")
	return s.call(ctx, "chat.postMessage", form, nil)
}

func (s *slack) share(ctx context.Context, message adapter.Message, form url.Values) error {
	if len(message.File.Content) == 0 {
		return fault.New(fault.Invalid, "not_taken", "Slack takes no empty file")
	}
	channelID, err := s.channelOf(ctx, message.Chat)
	if err != nil {
		return wire.NotSent(err)
	}
	fileID, err := s.upload(ctx, *message.File)
	if err != nil {
		return wire.NotSent(err)
	}
	files, err := json.Marshal([]map[string]string{{"id": fileID}})
	if err != nil {
		return err
	}
	form.Set("files", string(files))
	form.Set("channel_id", channelID)
	if message.Text != "" {
		form.Set("initial_comment", message.Text)
	}
	return s.call(ctx, "files.completeUploadExternal", form, nil)
}

// channelOf is for the methods that take no user's id in place of a channel's.
func (s *slack) channelOf(ctx context.Context, chat adapter.Chat) (string, error) {
	if chat.Room {
		return chat.ID, nil
	}
	var opened struct{ Channel struct{ ID string } }
	err := s.call(ctx, "conversations.open", url.Values{"users": {chat.ID}}, &opened)
	return opened.Channel.ID, err
}

func (s *slack) upload(ctx context.Context, file adapter.File) (string, error) {
	var slot struct {
		URL string `json:"upload_url"`
		ID  string `json:"file_id"`
	}
	if err := s.call(ctx, "files.getUploadURLExternal", url.Values{"filename": {file.Name}, "length": {strconv.Itoa(len(file.Content))}}, &slot); err != nil {
		return "", err
	}
	storage := s.bot.At(slot.URL)
	storage.Judge = nil
	return slot.ID, storage.Call(ctx, http.MethodPost, "", wire.Body{Type: "application/octet-stream", Content: file.Content}, nil)
}

func (s *slack) ShowProgress(ctx context.Context, on adapter.Progress) (string, error) {
	return "", s.react(ctx, "reactions.add", on)
}

func (s *slack) HideProgress(ctx context.Context, on adapter.Progress) error {
	return s.react(ctx, "reactions.remove", on)
}

func (s *slack) react(ctx context.Context, method string, on adapter.Progress) error {
	channelID, timestamp, _ := strings.Cut(on.EventID, ":")
	return s.call(ctx, method, url.Values{"channel": {channelID}, "timestamp": {timestamp}, "name": {"eyes"}}, nil)
}
