package harness

import (
	"cmp"
	"slices"

	"warren/pkg/journal"
	"warren/pkg/model"
)

// leftOut stands for a message that has been set aside, with all that was done about it.
const leftOut = "[A message from the user, and any work on it, is left out here because the model's provider refused it.]"

// A summary goes before the first message that is kept, or after it if it tells of work on that message.
const (
	summaryBefore = "[The start of this conversation is left out. This is your own summary of it, and not a message from the user.]\n\n"
	summaryWithin = "[What came before that message, and your first steps on it, are left out. This is your own summary of them, and not a message from the user. Go on from here.]\n\n"
)

// turn is a user's message and what came of it.
type turn struct {
	// run is the first run that had the message. Retries add to the same turn.
	run  string
	sent *journal.UserMessage
	// sentSeq and startSeq are the events of its message and of its start.
	sentSeq, startSeq int64
	// learned and skill are from its start.
	learned string
	skill   *journal.CalledSkill
	made    []step
	// replaced has its message's replacement, and those of messages before it that were withdrawn unread.
	replaced []*journal.Replacement
	// summary stands for all before the turn and, if summarised is set, for its own first steps.
	summary    string
	summarised bool
	// refused means that its last run failed because of the prompt.
	refused bool

	setAside, imagesSetAside bool
	// images holds those to show, by attachment.
	images map[int]*model.Image
}

// step is a message that the model or its tools made, and the event that it begins with.
type step struct {
	model.Message
	seq int64
}

// turns is a conversation in the order that the model reads it, which differs
// from the order of events when a message was sent during an earlier run.
type turns []*turn

// turnsOf applies what the journal has set aside for aside's model, and then aside itself.
func turnsOf(history []journal.Event, aside journal.SetAside) turns {
	var all, noted, suspects turns
	var current *turn
	var running string
	var untold []*journal.Replacement
	waiting := map[string]journal.Event{}
	for _, event := range history {
		switch {
		case event.UserMessage != nil:
			if waiting[event.RunID] = event; event.UserMessage.Replaces != nil {
				untold = append(untold, event.UserMessage.Replaces)
			}
		case event.RunStarted != nil && waiting[event.RunID].UserMessage != nil:
			message := waiting[event.RunID].UserMessage
			if first := cmp.Or(message.RetryOf, event.RunID); current == nil || current.run != first {
				current = &turn{run: first, sent: message, sentSeq: waiting[event.RunID].Seq, startSeq: event.Seq, learned: event.RunStarted.Learned}
				all, noted = append(all, current), append(noted, current)
				current.replaced, untold = untold, nil
			}
			running = event.RunID
			current.skill = cmp.Or(current.skill, event.RunStarted.Skill) // The first try may have failed before it loaded one.
			current.reopen()
		case event.RunID != running: // A queued run that was cancelled, or one from before the events that were read.
		case event.Context != nil:
			for _, turn := range noted {
				turn.learned = "" // The new start of the prompt has it all.
			}
			noted = nil
		case event.Compacted != nil && event.Compacted.Failure == "":
			all = all.compacted(event.Compacted)
		case event.AssistantMessage != nil:
			current.made = append(current.made, step{event.AssistantMessage.Message, event.Seq})
			// The turns that were refused have now been read, or else set aside.
			for _, turn := range suspects {
				turn.refused = false
			}
			suspects = nil
		case event.ToolResult != nil:
			current.addResult(&event.ToolResult.Result, event.Seq)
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

func (t *turn) addResult(result *model.Result, seq int64) {
	if t.made[len(t.made)-1].Role != model.Tool {
		t.made = append(t.made, step{model.Message{Role: model.Tool}, seq})
	}
	results := &t.made[len(t.made)-1]
	results.Parts = append(results.Parts, model.Part{Kind: model.PartResult, Result: result})
}

// compacted keeps the message of a turn that is cut in two, since that is what its later steps answer.
func (all turns) compacted(cut *journal.Compacted) turns {
	for len(all) > 1 && all[1].startSeq <= cut.KeptFrom {
		all = all[1:]
	}
	first := all[0]
	first.made = slices.DeleteFunc(first.made, func(s step) bool { return s.seq < cut.KeptFrom })
	first.summary, first.summarised = cut.Summary, first.startSeq < cut.KeptFrom
	return all
}

func (all turns) setAside(aside journal.SetAside) {
	for _, turn := range all {
		turn.setAside = turn.setAside || slices.Contains(aside.Messages, turn.run)
		turn.imagesSetAside = turn.imagesSetAside || aside.Images
	}
}

func (t *turn) suspect() bool { return t.refused && !t.setAside }

// shrink adds to aside what a refusal may be about, and reports whether there was any.
func (all turns) shrink(aside *journal.SetAside, refusal *model.Error) bool {
	var refused []string
	hasImages := false
	for _, turn := range all {
		if turn.suspect() {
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
		if turn.summary != "" && !turn.summarised {
			messages = append(messages, userText(summaryBefore+turn.summary))
		}
		if turn.setAside {
			messages = append(messages, userText(leftOut))
		} else {
			messages = append(messages, turn.userMessage())
		}
		if turn.summarised {
			messages = append(messages, userText(summaryWithin+turn.summary))
		}
		for i := 0; i < len(turn.made) && !turn.setAside; i++ {
			messages = append(messages, turn.made[i].Message)
		}
	}
	return messages
}

func userText(text string) model.Message {
	return model.Message{Role: model.User, Parts: []model.Part{model.TextPart(text)}}
}
