package bus

import (
	"encoding/json"

	"warren/pkg/journal"
	"warren/pkg/model"
)

// Update tells a conversation's watchers that there is something new.
type Update struct {
	// Seq is the number of an event that has been committed.
	Seq int64 `json:"seq"`
	// Events, unless empty, is the events of the commit that ended there, as JSON.
	Events json.RawMessage `json:"events,omitempty"`
	// Preview, if set, is part of the answer that will follow that event.
	Preview *Preview `json:"preview,omitempty"`
}

// Preview is a batch of an answer in progress.
type Preview struct {
	RunID string `json:"runId"`
	// Epoch tells the runner that holds the run from one that thinks it does.
	Epoch int64 `json:"epoch"`
	// Index counts from 0, which starts the answer afresh. A watcher that
	// misses one asks for a [Command] Replay.
	Index  int           `json:"index"`
	Deltas []model.Delta `json:"deltas"`
}

// Command asks something of the runner that is driving a conversation's run.
type Command struct {
	// Cancel names a run whose cancellation has been committed.
	Cancel string `json:"cancel,omitempty"`
	// Replay asks for the answer so far, from index 0.
	Replay bool `json:"replay,omitempty"`
}

// Update publishes to a conversation's watchers.
func (b *Bus) Update(conversationID string, update Update) {
	b.publish("warren.updates."+conversationID, update)
}

// maxCarried is in bytes. Watchers read a larger commit from the journal.
const maxCarried = 32 << 10

// Committed publishes the events of one commit, which spares each watcher a query.
func (b *Bus) Committed(conversationID string, events []journal.Event) {
	update := Update{Seq: events[len(events)-1].Seq}
	if encoded, err := json.Marshal(events); err == nil && len(encoded) <= maxCarried {
		update.Events = encoded
	}
	b.Update(conversationID, update)
}

// Carried returns the update's events, if it has them.
func (u Update) Carried() (events []journal.Event) {
	if u.Events == nil || json.Unmarshal(u.Events, &events) != nil {
		return nil
	}
	return events
}

// OnUpdate follows a conversation. handle must not block.
func (b *Bus) OnUpdate(conversationID string, handle func(Update)) (stop func(), err error) {
	stop, err = subscribe(b, "warren.updates."+conversationID, handle)
	b.carrier.settle()
	return stop, err
}

// Command publishes to whichever runner drives a conversation.
func (b *Bus) Command(conversationID string, command Command) {
	b.publish("warren.commands."+conversationID, command)
}

// OnCommand listens for a conversation's commands. handle must not block.
func (b *Bus) OnCommand(conversationID string, handle func(Command)) (stop func(), err error) {
	return subscribe(b, "warren.commands."+conversationID, handle)
}
