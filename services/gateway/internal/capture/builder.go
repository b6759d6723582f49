package capture

import (
	"fmt"
	"slices"
	"strings"

	"warren/pkg/check"
	"warren/pkg/permission"
)

const (
	// spare is how many bytes of a check's file are left for the editor's own changes.
	spare = 16 << 10
	// maxMessage is in characters, each of which YAML may spell in ten bytes.
	maxMessage = 16_000
	// onlyAttachments stands for a message that had no text, since a check's must have some.
	onlyAttachments = "See what I attached."
)

// builder fills a check for as long as the format has room. Every text passes its mask.
type builder struct {
	Captured
	// room is how many more bytes the file may have.
	room int
}

func newBuilder(message string, expected []check.Expectation) *builder {
	b := &builder{Captured: Captured{Copies: map[string]string{}}}
	b.Check.Message = b.clip(message, maxMessage, MessageEnd)
	for _, e := range expected {
		e.Value = b.clip(e.Value, maxRubric, RubricEnd)
		b.Check.Expect = append(b.Check.Expect, e)
	}
	b.room = check.MaxSize - spare - b.Check.Size()
	return b
}

func (b *builder) mask(text string) string {
	masked := permission.Redact(text)
	b.Masked = b.Masked || masked != text
	return masked
}

// clip masks first, since a credential that was cut short might no longer look like one.
func (b *builder) clip(text string, length int, end OmissionKind) string {
	whole := b.mask(text)
	kept := fmt.Sprintf("%.*s", length, whole)
	if kept != whole {
		b.omit(end, "")
	}
	return kept
}

func (b *builder) omit(kind OmissionKind, subject string) {
	if omission := (Omission{Kind: kind, Subject: subject}); !slices.Contains(b.Omissions, omission) {
		b.Omissions = append(b.Omissions, omission)
	}
}

// take reports whether there is room for a part of a check, and if so uses that up.
func (b *builder) take(part check.Check) bool {
	size := part.Size()
	if size > b.room {
		return false
	}
	b.room -= size
	return true
}

// addEarlier keeps the latest turns, in up to half of the room, so that files have the rest.
func (b *builder) addEarlier(turns []*turn) {
	forFiles := b.room / 2
	b.room -= forFiles
	for _, t := range slices.Backward(turns) {
		lines := []string{t.message.Text}
		for _, attachment := range t.message.Attachments {
			lines = append(lines, "[Attached: "+attachment.Path+"]")
		}
		kept := check.Turn{User: b.mask(strings.TrimSpace(strings.Join(lines, "\n"))), Agent: b.mask(t.answer())}
		if len(b.Check.Earlier) == check.MaxItems || !b.take(check.Check{Earlier: []check.Turn{kept}}) {
			b.omit(EarlierTurns, "")
			break
		}
		b.Check.Earlier = slices.Insert(b.Check.Earlier, 0, kept)
	}
	b.room += forFiles
}
