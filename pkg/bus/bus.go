// Package bus carries what is happening right now between processes. Anything
// on it may be lost, which costs time but never data: the journal and the run's
// row say the same, and every listener also reads those.
package bus

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"sync/atomic"
)

// Bus is a connection to NATS, or its stand-in for a process that is alone.
type Bus struct {
	carrier                carrier
	log                    *slog.Logger
	sent, received, unsent atomic.Uint64
}

// carrier moves encoded messages, so that no listener shares memory with a sender.
type carrier interface {
	publish(subject string, message []byte) error
	subscribe(subject string, handle func([]byte)) (stop func(), err error)
	// settle waits until every subscription so far gets what any process publishes.
	settle()
	connected() bool
	close()
}

// Close ends every subscription.
func (b *Bus) Close() error {
	b.carrier.close()
	return nil
}

// publish never blocks on a listener, and has no error to return: nobody could act on one.
func (b *Bus) publish(subject string, message any) {
	encoded, err := json.Marshal(message)
	if err == nil {
		err = b.carrier.publish(subject, encoded)
	}
	if err != nil {
		b.unsent.Add(1)
		b.log.Debug("bus message lost", "subject", subject, "error", err)
		return
	}
	b.sent.Add(1)
}

// subscribe calls handle for each sender's messages in order, until stop is called. Calls for different senders may overlap.
func subscribe[Message any](b *Bus, subject string, handle func(Message)) (stop func(), err error) {
	stop, err = b.carrier.subscribe(subject, func(encoded []byte) {
		b.received.Add(1)
		var message Message
		if err := json.Unmarshal(encoded, &message); err != nil {
			b.log.Warn("unreadable bus message", "subject", subject, "error", err)
			return
		}
		handle(message)
	})
	if err != nil {
		return nil, fmt.Errorf("subscribe to %s: %w", subject, err)
	}
	return stop, nil
}
