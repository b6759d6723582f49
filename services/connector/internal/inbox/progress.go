package inbox

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/services/connector/internal/chats"
)

const (
	// progressTimeout is short, since the chat's replies wait meanwhile.
	progressTimeout = 5 * time.Second
	// progressInterval is for runs that end without a reply, which would have woken the chat.
	progressInterval = 5 * time.Second
)

// showProgress fails only if Warren does. It is called while the chat is held, and so before the answer can be delivered.
func (m *message) showProgress(ctx context.Context) error {
	indicator, ok := m.speaker.Adapter.(adapter.Indicator)
	if !ok {
		return nil
	}
	attempt, cancel := context.WithTimeout(ctx, progressTimeout)
	defer cancel()
	handle, err := indicator.ShowProgress(attempt, adapter.Progress{Chat: m.Chat, EventID: m.ID, Ref: m.Ref})
	if err != nil {
		m.Log.DebugContext(ctx, "progress could not be shown", "channel", m.chat.ChannelID, "error", err)
		return nil
	}
	return m.Store.Write().SetProgress(ctx, db.SetProgressParams{ID: m.eventID, Progress: store.Optional(&handle)})
}

// ClearProgress implements [chats.Inbox].
func (i *Inbox) ClearProgress(ctx context.Context, chat *chats.Chat) (wait time.Duration, _ error) {
	shown, err := i.Store.Read().EventsInProgress(ctx, chat.ID)
	if err != nil {
		return 0, fmt.Errorf("list the messages in progress: %w", err)
	}
	for _, event := range shown {
		if event.Running && !event.Asking {
			wait = progressInterval
			continue
		}
		if err := i.hideProgress(ctx, chat, event); err != nil {
			i.Log.DebugContext(ctx, "progress could not be cleared", "channel", chat.ChannelID, "error", err)
		}
		if err := i.Store.Write().SetProgress(ctx, db.SetProgressParams{ID: event.ID}); err != nil {
			return 0, err
		}
	}
	return wait, nil
}

func (i *Inbox) hideProgress(ctx context.Context, chat *chats.Chat, event db.EventsInProgressRow) error {
	ctx, cancel := context.WithTimeout(ctx, progressTimeout)
	defer cancel()
	in, err := adapter.ParseChat(chat.Address)
	if err != nil {
		return err
	}
	speaker, err := i.Speakers.Open(ctx, chat.Channel)
	if indicator, ok := speaker.Adapter.(adapter.Indicator); ok {
		return indicator.HideProgress(ctx, adapter.Progress{Chat: in, EventID: event.MessageID, Ref: event.Ref, Handle: event.Progress.String})
	}
	return err
}
