package bus

import (
	"time"

	"warren/pkg/model"
)

// Update tells a conversation's watchers that there is something new.
type Update struct {
	// Seq is the number of an event that has been committed.
	Seq int64 `json:"seq"`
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

// OnUpdate follows a conversation. handle must not block.
func (b *Bus) OnUpdate(conversationID string, handle func(Update)) (stop func(), err error) {
	stop, err = subscribe(b, "warren.updates."+conversationID, handle)
	// Updates come from other processes, so wait until the server knows of the
	// subscription. If it does not answer, the caller's polling covers for it.
	if b.embedded == nil && b.conn.IsConnected() {
		_ = b.conn.FlushTimeout(time.Second)
	}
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
