package intake

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"warren/pkg/channel"
	"warren/pkg/channel/adapter"
	"warren/pkg/counter"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/run"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
	"warren/pkg/workspace"
)

const (
	// maxText leaves room for a sender's name before it.
	maxText = run.MaxTextSize / 2

	// These are for one channel.
	maxPerMinute                = 600
	maxWaiting, maxWaitingBytes = 1000, 256 << 20
)

// Keep stores events. Once it has returned nil they may be acknowledged.
func (i *Intake) Keep(ctx context.Context, on db.Channel, kind adapter.Kind, events []adapter.Event) error {
	for _, event := range events {
		if event.Sender.Bot && !on.Bots {
			continue
		}
		unanswerable, unacceptable := checkIDs(event), checkSize(event)
		if kind.Strict {
			if err := cmp.Or(unacceptable, checkContent(event), unanswerable); err != nil {
				return err
			}
		}
		if unanswerable != nil {
			i.Log.WarnContext(ctx, "an event that can't be answered was dropped", "channel", on.ID, "error", unanswerable)
			continue
		}
		if unacceptable != nil {
			event.Refusal = unacceptable.Error()
		}
		if err := i.keep(ctx, on, event); err != nil {
			return err
		}
	}
	return nil
}

// keep stores an event, unless it has been stored before.
func (i *Intake) keep(ctx context.Context, on db.Channel, event adapter.Event) error {
	// A redelivery is acknowledged whatever the limits. Two that race are told apart by the insert.
	if known, err := i.Store.Read().HasChannelEvent(ctx, db.HasChannelEventParams{ChannelID: on.ID, MessageID: event.ID}); known || err != nil {
		return err
	}
	if err := i.checkRoom(ctx, on.ID); err != nil {
		return err
	}
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	row := db.CreateChannelEventParams{ID: id.New(), ChannelID: on.ID, MessageID: event.ID, SenderID: event.Sender.ID, Body: body, Size: int64(len(body))}
	row.Review, row.Ref, row.TraceParent = event.Review, event.Ref, telemetry.Parent(ctx)
	err = i.Store.Tx(ctx, func(tx *db.Queries) (err error) {
		if err := tx.NoteReceived(ctx, on.ID); err != nil {
			return err
		}
		if row.ChatID, err = channel.ChatAt(ctx, tx, on.ID, event.Chat.String()); err != nil {
			return err
		}
		if row.Number, err = tx.PokeChat(ctx, row.ChatID); err != nil {
			return err
		}
		return tx.CreateChannelEvent(ctx, row)
	})
	if err != nil {
		return fmt.Errorf("store an event of channel %s: %w", on.ID, err)
	}
	i.Stored()
	return nil
}

func (i *Intake) checkRoom(ctx context.Context, channelID string) error {
	if wait := counter.PerMinute(ctx, i.Counter, "events:"+channelID, maxPerMinute); wait > 0 {
		return fault.Throttled(wait, "rate_limited", "a channel takes at most %d messages a minute; send this one again shortly", maxPerMinute)
	}
	waiting, err := i.Store.Read().WaitingEvents(ctx, channelID)
	if waiting.Events >= maxWaiting || waiting.Bytes >= maxWaitingBytes {
		return fault.New(fault.Busy, "queue_full", "the channel has too many messages waiting; send this one again shortly")
	}
	return err
}

func checkSize(event adapter.Event) error {
	switch {
	case len(event.Text) > maxText:
		return fault.New(fault.TooLarge, "message_too_large", "a message may have at most %d KiB of text; send it as a file", maxText>>10)
	case len(event.Files) > run.MaxAttachments:
		return fault.New(fault.Invalid, "too_many_attachments", "a message may have at most %d files", run.MaxAttachments)
	}
	return nil
}

// checkContent refuses a program what the inbox would forgive, or tell a person.
func checkContent(event adapter.Event) error {
	if strings.TrimSpace(event.Text) == "" && len(event.Files) == 0 {
		return fault.New(fault.Invalid, "empty_message", "a message needs text or a file")
	}
	for _, file := range event.Files {
		if file.Name == "." || file.Name == ".." || len(file.Name) > workspace.MaxNameLength || strings.ContainsAny(file.Name, `/\`) {
			return fault.New(fault.Invalid, "invalid_field", "a file's name must have no folder, and at most %d bytes", workspace.MaxNameLength)
		}
		if err := fault.CheckLine("a file's name", file.Name, 1, workspace.MaxNameLength); err != nil {
			return err
		}
	}
	return fault.CheckLine("the sender's name", event.Sender.Name, 0, adapter.MaxIDLength)
}

func checkIDs(event adapter.Event) error {
	return cmp.Or(
		fault.CheckLine("the message's id", event.ID, 1, adapter.MaxIDLength),
		fault.CheckLine("the sender's id", event.Sender.ID, 1, adapter.MaxIDLength),
		fault.CheckLine("the room's id", event.Chat.ID, 1, adapter.MaxIDLength),
		fault.CheckLine("the thread's id", event.Chat.Thread, 0, adapter.MaxIDLength),
		fault.CheckText("the message's reference", event.Ref, 0, adapter.MaxRefLength),
	)
}
