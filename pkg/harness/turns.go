package harness

import (
	"cmp"
	"slices"

	"warren/pkg/journal"
	"warren/pkg/model"
)

// leftOut stands for a message that has been set aside, with all that was done about it.
const leftOut = "[A message from the user, and any work on it, is left out here because the model's provider refused it.]"

// turn is a user's message and what came of it.
type turn struct {
	// run is the first run that had the message. Retries add to the same turn.
	run  string
	sent *journal.UserMessage
	made []model.Message
	// refused means that its last run failed because of the prompt.
	refused bool

	setAside, imagesSetAside bool
	// images holds those to show, by attachment.
	images map[int]*model.Image
}

// turns is a conversation in the order that the model reads it, which differs
// from the order of events when a message was sent during an earlier run.
type turns []*turn

// turnsOf applies what the journal has set aside for aside's model, and then aside itself.
func turnsOf(history []journal.Event, aside journal.SetAside) turns {
	var all, suspects turns
	var current *turn
	var running string
	waiting := map[string]*journal.UserMessage{}
	for _, event := range history {
		switch {
		case event.UserMessage != nil:
			waiting[event.RunID] = event.UserMessage
		case event.RunStarted != nil:
			message := waiting[event.RunID]
			if first := cmp.Or(message.RetryOf, event.RunID); current == nil || current.run != first {
				current = &turn{run: first, sent: message}
				all = append(all, current)
			}
			running = event.RunID
			current.reopen()
		case event.RunID != running: // A queued run that was cancelled.
		case event.AssistantMessage != nil:
			current.made = append(current.made, event.AssistantMessage.Message)
			// The turns that were refused have now been read, or else set aside.
			for _, turn := range suspects {
				turn.refused = false
			}
			suspects = nil
		case event.ToolResult != nil:
			current.addResult(&event.ToolResult.Result)
		case event.SetAside != nil && event.SetAside.ModelID == aside.ModelID:
			all.setAside(*event.SetAside)
		case event.RunEnded != nil && event.RunEnded.Failure != nil:
			current.refused = event.RunEnded.Failure.Reason == reasonRejected || event.RunEnded.Failure.Reason == reasonOverflow
			suspects = append(suspects, current)
		}
	}
	all.setAside(aside)
	return all
}

// reopen drops the answer that a retry takes the place of. A run that is retried
// did not complete, so an answer without calls at its end is not a whole one.
func (t *turn) reopen() {
	t.refused = false
	if last := len(t.made) - 1; last >= 0 && t.made[last].Role == model.Assistant && len(t.made[last].Calls()) == 0 {
		t.made = t.made[:last]
	}
}

func (t *turn) addResult(result *model.Result) {
	if t.made[len(t.made)-1].Role != model.Tool {
		t.made = append(t.made, model.Message{Role: model.Tool})
	}
	results := &t.made[len(t.made)-1]
	results.Parts = append(results.Parts, model.Part{Kind: model.PartResult, Result: result})
}

func (all turns) setAside(aside journal.SetAside) {
	for _, turn := range all {
		turn.setAside = turn.setAside || slices.Contains(aside.Messages, turn.run)
		turn.imagesSetAside = turn.imagesSetAside || aside.Images
	}
}

// shrink adds to aside what a refusal may be about, and reports whether there was any.
func (all turns) shrink(aside *journal.SetAside, refusal *model.Error) bool {
	var refused []string
	hasImages := false
	for _, turn := range all {
		if turn.refused && !turn.setAside {
			refused = append(refused, turn.run)
		}
		hasImages = hasImages || len(turn.images) > 0
	}
	switch {
	case len(refused) > 0 && (refusal.Kind == model.Rejected || refusal.Kind == model.Overflow):
		aside.Messages = refused
	case hasImages && (refusal.Kind == model.ImagesRefused || refusal.Kind == model.Overflow):
		aside.Images = true
	default:
		return false
	}
	aside.Why = refusal.Message
	return true
}

func (all turns) messages() []model.Message {
	var messages []model.Message
	for _, turn := range all {
		if turn.setAside {
			messages = append(messages, model.Message{Role: model.User, Parts: []model.Part{model.TextPart(leftOut)}})
			continue
		}
		messages = append(append(messages, turn.userMessage()), turn.made...)
	}
	return messages
}
