package run

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"
	_ "time/tzdata" // Small images have no time zone database.
	"unicode"

	"warren/pkg/conversation"
	"warren/pkg/fault"
	"warren/pkg/journal"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Limits on a message.
const (
	MaxTextSize    = 1 << 20
	MaxAttachments = 20
	MaxKeyLength   = conversation.MaxKeyLength
)

const titleLength = 60

// Message is what a user sends.
type Message struct {
	Text string
	// Attachments are paths in the sender's workspace.
	Attachments []string
	// ModelID, unless nil, becomes the conversation's model.
	ModelID *string
	// TimeZone is an IANA name. Empty is UTC.
	TimeZone string
	// IdempotencyKey, unless empty, makes sending the message again harmless.
	IdempotencyKey string
	// Patient leaves a request for approval that is waiting, because it is another person's to answer.
	Patient bool
	// Instructions and Preface are as in [journal.UserMessage].
	Instructions string
	Preface      int
	// Admit, unless nil, is part of the transaction that stores the message. It is called with the
	// conversation locked and the message last in its journal, and nothing is stored if it fails.
	Admit func(*db.Queries) error
}

func (m Message) check() error {
	switch {
	case strings.TrimSpace(m.Text) == "" && len(m.Attachments) == 0:
		return fault.New(fault.Invalid, "empty_message", "a message needs text or an attachment")
	case len(m.Text)+len(m.Instructions) > MaxTextSize:
		return fault.New(fault.TooLarge, "message_too_large", "a message may have at most %d MiB of text; attach it as a file", MaxTextSize>>20)
	case len(m.Attachments) > MaxAttachments:
		return fault.New(fault.Invalid, "too_many_attachments", "a message may have at most %d attachments", MaxAttachments)
	case len(m.IdempotencyKey) > MaxKeyLength:
		return fault.New(fault.Invalid, "invalid_field", "Idempotency-Key may have at most %d bytes", MaxKeyLength)
	}
	return nil
}

// identity is empty for a message with no key.
type identity struct {
	key, request string
}

func (m Message) identity() (identity, error) {
	if m.IdempotencyKey == "" {
		return identity{}, nil
	}
	request, err := json.Marshal([]any{m.Text, append([]string{}, m.Attachments...), m.ModelID})
	return identity{key: digest([]byte(m.IdempotencyKey)), request: digest(request)}, err
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// event pins the attachments and the time.
func (m Message) event(ctx context.Context, files *workspace.CompositeFilesystem) (*journal.UserMessage, error) {
	zone, err := time.LoadLocation(m.TimeZone)
	if err != nil {
		return nil, fault.New(fault.Invalid, "invalid_field", "timeZone %.80q is not an IANA name such as Asia/Shanghai", m.TimeZone)
	}
	event := &journal.UserMessage{Text: m.Text, Preface: m.Preface, Instructions: m.Instructions, Sent: journal.Clock(time.Now().In(zone))}
	for _, path := range m.Attachments {
		attachment, err := attach(ctx, files, path)
		if err != nil {
			return nil, err
		}
		event.Attachments = append(event.Attachments, attachment)
	}
	return event, nil
}

func attach(ctx context.Context, files *workspace.CompositeFilesystem, path string) (journal.Attachment, error) {
	file, err := files.File(ctx, path)
	if err != nil {
		return journal.Attachment{}, err
	}
	r, err := file.Open(ctx)
	if err != nil {
		return journal.Attachment{}, fmt.Errorf("open an attachment: %w", err)
	}
	defer r.Close()
	// Providers refuse an image whose declared type is wrong, and names lie.
	start, err := io.ReadAll(io.LimitReader(r, vfs.SniffSize))
	if err != nil {
		return journal.Attachment{}, fmt.Errorf("read an attachment: %w", err)
	}
	mediaType := cmp.Or(vfs.BinaryType(start), "text/plain")
	return journal.Attachment{Path: file.Path, Version: file.Version, MediaType: mediaType, Size: file.Size}, nil
}

// titleOf is the start of a message, on one line.
func titleOf(message *journal.UserMessage) string {
	text := strings.TrimSpace(message.Text)
	if text == "" {
		text = message.Attachments[0].Path
	}
	start := fmt.Sprintf("%.*s", 4*titleLength, text)
	words := strings.FieldsFunc(start, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	title := []rune(strings.Join(words, " "))
	if len(title) > titleLength {
		return strings.TrimSpace(string(title[:titleLength])) + "…"
	}
	return string(title)
}
