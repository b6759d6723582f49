package channel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/fault"
	"warren/pkg/id"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/telemetry"
)

const (
	maxChats = 50_000
	// testAddress is that of a chat which is none, so that a test waits behind no reply.
	testAddress = "test"

	// keyLifetime is how long a redelivery is known for one. GitHub's come for 3 days.
	keyLifetime  = 7 * 24 * time.Hour
	chatLifetime = 30 * 24 * time.Hour
)

// Letter is something in the outbox. Exactly one field is set. Its JSON form is stored.
type Letter struct {
	// Seq is an event of the letter's conversation: a request for approval, or a run's end.
	Seq  int64  `json:"seq,omitempty"`
	Text string `json:"text,omitempty"`
	Test bool   `json:"test,omitempty"`
	// Parts replace Seq or Text before the first is sent, so that every attempt cuts alike.
	Parts []Part `json:"parts,omitempty"`
}

// Part is one message of a letter: text, or a version of a file in the author's workspace.
type Part struct {
	Text    string `json:"text,omitempty"`
	Path    string `json:"path,omitempty"`
	Version string `json:"version,omitempty"`
	// Apology marks text that stands in for a part which was given up.
	Apology bool `json:"apology,omitempty"`
}

// ChatAt returns the id of a channel's chat, which it adds if it is new.
func ChatAt(ctx context.Context, tx *db.Queries, channelID, address string) (string, error) {
	chatID, err := tx.ChatAt(ctx, db.ChatAtParams{ChannelID: channelID, Address: address})
	if !store.NoRows(err) {
		return chatID, err
	}
	switch chats, err := tx.CountChats(ctx, channelID); {
	case err != nil:
		return "", err
	case chats >= maxChats:
		return "", fault.New(fault.Busy, "too_many_chats", "a channel may have at most %d chats that were active in the last 30 days", maxChats)
	}
	return tx.CreateChat(ctx, db.CreateChatParams{ID: id.New(), ChannelID: channelID, Address: address})
}

// Reply posts to the chat of an event, in the caller's transaction, unless that chat is gone.
// conversationID is empty if it is Warren that speaks, and not the agent.
func Reply(ctx context.Context, tx *db.Queries, eventID, conversationID string, letter Letter) error {
	return reply(ctx, tx, eventID, conversationID, letter, false)
}

// ReplyFor is [Reply] for what comes of a schedule, which may be zero. What comes again and
// again goes to the address that [InView] gives, and is still admitted by its event.
func ReplyFor(ctx context.Context, tx *db.Queries, schedule db.Schedule, eventID, conversationID string, letter Letter) error {
	return reply(ctx, tx, eventID, conversationID, letter, schedule.Cron != "")
}

// InView returns the address without its thread, since a chat app buries an old one. A forge's stays, as it may have fewer readers than its topic.
func InView(kindName, address string) string {
	kind, unknown := kindNamed(kindName)
	chat, malformed := adapter.ParseChat(address)
	if unknown != nil || malformed != nil || kind.Public {
		return address
	}
	return chat.Whole().String()
}

func reply(ctx context.Context, tx *db.Queries, eventID, conversationID string, letter Letter, inView bool) error {
	asked, err := tx.ChatOfEvent(ctx, eventID)
	chatID := asked.ChatID
	if err == nil && inView {
		chatID, err = tx.CreateChat(ctx, db.CreateChatParams{ID: id.New(), ChannelID: asked.ChannelID, Address: InView(asked.Kind, asked.Address)})
	}
	if err == nil {
		err = post(ctx, tx, db.CreateLetterParams{ID: id.New(), ChatID: chatID, EventID: eventID, ConversationID: store.Reference(conversationID)}, letter)
	}
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("reply to event %s: %w", eventID, err)
	}
	return nil
}

func postTest(ctx context.Context, tx *db.Queries, channelID string) error {
	chatID, err := ChatAt(ctx, tx, channelID, testAddress)
	if err != nil {
		return err
	}
	return post(ctx, tx, db.CreateLetterParams{ID: id.New(), ChatID: chatID}, Letter{Test: true})
}

func post(ctx context.Context, tx *db.Queries, row db.CreateLetterParams, letter Letter) (err error) {
	if row.Body, err = json.Marshal(letter); err != nil {
		return err
	}
	if row.Number, err = tx.PokeChat(ctx, row.ChatID); err != nil {
		return err
	}
	row.TraceParent = telemetry.Parent(ctx)
	return tx.CreateLetter(ctx, row)
}

// Expire forgets the messages that can no longer come again, and chats that have gone quiet.
func Expire(ctx context.Context, q *db.Queries, now time.Time) error {
	keys := now.Add(-keyLifetime).UnixMicro()
	return errors.Join(q.DeleteLettersBefore(ctx, keys), q.DeleteChannelEventsBefore(ctx, keys), q.DeleteChatsBefore(ctx, now.Add(-chatLifetime).UnixMicro()))
}

// Fenced puts text in a block of code that it can't close, so that none of it passes for Warren's words.
func Fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + text + "\n" + fence
}

// ApprovalCode is what a request for approval is called in a chat: the end of its id, which is random.
func ApprovalCode(approvalID string) string {
	return approvalID[len(approvalID)-6:]
}
