package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"warren/pkg/fault"
	"warren/pkg/model"
)

// A prompt holds the newest images that fit these limits, and only names the rest.
const (
	maxImages     = 20
	maxImageBytes = 20 << 20
)

func (all turns) loadImages(ctx context.Context, files Filesystem) error {
	count, room := 0, int64(maxImageBytes)
	for _, turn := range slices.Backward(all) {
		if turn.setAside || turn.imagesSetAside {
			continue
		}
		for i, attachment := range turn.sent.Attachments {
			if !slices.Contains(model.ImageTypes, attachment.MediaType) || count == maxImages || attachment.Size > room {
				continue
			}
			file, err := files.Version(ctx, attachment.Path, attachment.Version)
			if fault.Is(err, fault.NotFound) {
				continue // Retention has taken it, or it was in a definition that has changed.
			}
			if err != nil {
				return fmt.Errorf("find an attached image: %w", err)
			}
			data, err := file.ReadAll(ctx)
			if err != nil {
				return fmt.Errorf("read an attached image: %w", err)
			}
			if turn.images == nil {
				turn.images = map[int]*model.Image{}
			}
			turn.images[i] = &model.Image{MediaType: attachment.MediaType, Data: data}
			count, room = count+1, room-attachment.Size
		}
	}
	return nil
}

func (t *turn) userMessage() model.Message {
	var parts []model.Part
	var notes strings.Builder
	for i, attachment := range t.sent.Attachments {
		fmt.Fprintf(&notes, "[Attached: %s (%s, %s)", attachment.Path, attachment.MediaType, humanize.IBytes(uint64(attachment.Size)))
		if image := t.images[i]; image != nil {
			parts = append(parts, model.Part{Kind: model.PartImage, Image: image})
		} else if strings.HasPrefix(attachment.MediaType, "image/") {
			notes.WriteString(". You can't see this image")
		}
		notes.WriteString("]\n")
	}
	if t.skill != nil {
		notes.WriteString("[The user called this skill. Follow it.]\n" + t.skill.Text + "\n\n")
	}
	if t.learned != "" {
		notes.WriteString("[Your workspace has changed. " + t.learned + "]\n")
	}
	for _, replaced := range t.replaced {
		notes.WriteString(replacedNote(replaced))
	}
	if t.sent.FromChat {
		notes.WriteString("[From a chat, where the user can't see the workspace. To send them a file, link to its path in your answer: [name](path).]\n")
	}
	if scheduled := t.sent.Scheduled; scheduled != nil {
		fmt.Fprintf(&notes, "[The user's schedule %q sent this, for %s. Do it now, and ask no questions: they will read your answer later.]\n", scheduled.Name, scheduled.Due)
	}
	var sender string
	if report := t.sent.Report; report != nil {
		sender = fmt.Sprintf("[This is from your subagent %s, and not from the user. Its task %s has %s.]\n", report.Agent, report.TaskID, report.Status)
	}
	// The time goes here because in the system prompt it would spoil providers' caches.
	if !t.sent.Imported() {
		notes.WriteString("[Sent " + t.sent.Sent + "]")
	}
	text := strings.Trim(sender+t.sent.Text+"\n\n"+notes.String(), "\n")
	return model.Message{Role: model.User, Parts: append(parts, model.TextPart(text))}
}
