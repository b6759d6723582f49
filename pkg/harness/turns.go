package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"warren/pkg/journal"
	"warren/pkg/model"
)

// A prompt holds the newest images that fit these limits, and only names the rest.
const (
	maxImages     = 20
	maxImageBytes = 20 << 20
)

// imageTypes are those that every provider with vision takes.
var imageTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// turn is one message of the prompt. It is either sent, or made by the model or the tools.
type turn struct {
	sent *journal.UserMessage
	// setAside means that this model refused the images, and images holds those to show, by attachment.
	setAside bool
	images   map[int]*model.Image

	made model.Message
	// unfinished marks an answer that a retry takes the place of.
	unfinished bool
}

// turnsOf orders a journal as the model should read it, which differs from the
// order of events when a message was sent during an earlier run.
func turnsOf(history []journal.Event, modelID string) []*turn {
	var turns []*turn
	waiting, entered := map[string]*journal.UserMessage{}, map[string]bool{}
	for _, event := range history {
		last := len(turns) - 1
		switch {
		case event.UserMessage != nil:
			waiting[event.RunID] = event.UserMessage
		case event.RunStarted != nil:
			message := waiting[event.RunID]
			if first := cmp.Or(message.RetryOf, event.RunID); !entered[first] {
				entered[first] = true
				turns = append(turns, &turn{sent: message})
			} else if turns[last].unfinished {
				turns = turns[:last]
			}
		case event.AssistantMessage != nil:
			// A run that is retried did not complete, so an answer without calls did not finish it.
			message := event.AssistantMessage.Message
			turns = append(turns, &turn{made: message, unfinished: len(message.Calls()) == 0})
		case event.ToolResult != nil:
			if turns[last].made.Role != model.Tool {
				turns, last = append(turns, &turn{made: model.Message{Role: model.Tool}}), last+1
			}
			turns[last].made.Parts = append(turns[last].made.Parts, model.Part{Kind: model.PartResult, Result: &event.ToolResult.Result})
		case event.ImagesSetAside != nil && event.ImagesSetAside.ModelID == modelID:
			for _, turn := range turns {
				turn.setAside = true
			}
		}
	}
	return turns
}

// loadImages reads the images to show, and reports whether there are any.
func loadImages(ctx context.Context, files Filesystem, turns []*turn) (bool, error) {
	count, room := 0, int64(maxImageBytes)
	for _, turn := range slices.Backward(turns) {
		if turn.sent == nil || turn.setAside {
			continue
		}
		for i, attachment := range turn.sent.Attachments {
			if !slices.Contains(imageTypes, attachment.MediaType) || count == maxImages || attachment.Size > room {
				continue
			}
			file, err := files.Version(ctx, attachment.Path, attachment.Version)
			if err != nil {
				return false, fmt.Errorf("find an attached image: %w", err)
			}
			data, err := file.ReadAll(ctx)
			if err != nil {
				return false, fmt.Errorf("read an attached image: %w", err)
			}
			if turn.images == nil {
				turn.images = map[int]*model.Image{}
			}
			turn.images[i] = &model.Image{MediaType: attachment.MediaType, Data: data}
			count, room = count+1, room-attachment.Size
		}
	}
	return count > 0, nil
}

func (t *turn) message() model.Message {
	if t.sent == nil {
		return t.made
	}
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
	// The time goes here because in the system prompt it would spoil providers' caches.
	text := strings.TrimLeft(t.sent.Text+"\n\n"+notes.String()+"[Sent "+t.sent.Sent+"]", "\n")
	return model.Message{Role: model.User, Parts: append(parts, model.TextPart(text))}
}
