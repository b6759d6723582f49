package journal

import (
	"fmt"
	"maps"
	"slices"

	"warren/pkg/model"
)

const (
	// maxTold is how many files, and how many calls, a [Replacement] names.
	maxTold = 20
	// maxToldArguments is in characters.
	maxToldArguments = 200
)

// Replacement takes whole runs out of the conversation, so no call is parted from its
// result. It undoes nothing, and so carries what a later run must know of their effects.
type Replacement struct {
	// From is the message of the first run that goes. All later runs go with it.
	From int64 `json:"from"`
	// Paths and Calls are the latest files that those changed, and the latest calls that acted outside, for the model to read.
	Paths []string `json:"paths,omitempty"`
	Calls []string `json:"calls,omitempty"`
	// Done has the [ToolStarted.Digest] of every such call.
	Done map[string]bool `json:"done,omitempty"`
}

// Replace returns the replacement of some runs, given their events in order, and whether they
// themselves had any effect. It also carries on those of the runs that they had replaced.
func Replace(events []Event) (r *Replacement, acted bool) {
	r = &Replacement{From: events[0].Seq, Done: map[string]bool{}}
	calls := map[string]model.Call{}
	began := func(callID, digest string) {
		if call := calls[callID]; digest != "" {
			r.Calls, r.Done[digest], acted = latest(r.Calls, fmt.Sprintf("%s %.*s", call.Tool, maxToldArguments, call.Arguments)), true, true
		}
	}
	for _, event := range events {
		switch {
		case event.UserMessage != nil && event.UserMessage.Replaces != nil:
			earlier := event.UserMessage.Replaces
			r.Paths, r.Calls = latest(r.Paths, earlier.Paths...), latest(r.Calls, earlier.Calls...)
			maps.Copy(r.Done, earlier.Done)
		case event.AssistantMessage != nil:
			for _, call := range event.AssistantMessage.Message.Calls() {
				calls[call.ID] = call
			}
		case event.ToolStarted != nil:
			began(event.ToolStarted.CallID, event.ToolStarted.Digest)
		case event.TaskStarted != nil:
			began(event.TaskStarted.CallID, event.TaskStarted.Digest)
		case event.ToolResult != nil && len(event.ToolResult.Paths) > 0:
			r.Paths, acted = latest(r.Paths, event.ToolResult.Paths...), true
		}
	}
	return r, acted
}

func latest(known []string, more ...string) []string {
	for _, one := range more {
		if !slices.Contains(known, one) {
			known = append(known[max(0, len(known)+1-maxTold):], one)
		}
	}
	return known
}

// Standing leaves out the events that have been replaced. It reuses the slice.
func Standing(events []Event) []Event {
	return slices.DeleteFunc(events, func(event Event) bool { return event.ReplacedBy != 0 })
}
