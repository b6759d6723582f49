package inbox

import (
	"context"
	"time"

	"warren/pkg/channel"
	"warren/pkg/fault"
	"warren/pkg/store/db"
)

const (
	askTimeout = time.Minute
	// A message waits for its vendor, and holds up its chat, for patience if its sender can then be told, and else for longer.
	patience, silentPatience = time.Minute, 24 * time.Hour
	firstDelay, lastDelay    = time.Second, time.Minute
)

// postponed has a message handled again after a while.
type postponed struct{ time.Duration }

func (postponed) Error() string { return "the vendor is to be asked again" }

// ask makes a call to the vendor. If that fails, the message is postponed or refused.
// The keeper is shown why, unless the fault is the message's own and its sender can be told.
func (m *message) ask(ctx context.Context, otherwise string, call func(context.Context) error) error {
	attempt, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	err := call(attempt)
	if err == nil {
		return nil
	}
	failure, hasCause := channel.Explain(err)
	if !hasCause || ctx.Err() != nil {
		return err
	}
	if failure.Kind != fault.Invalid || !m.addressed {
		if err := m.Store.Write().NoteNotDelivered(ctx, db.NoteNotDeliveredParams{ID: m.chat.ChannelID, Problem: otherwise + ": " + failure.Message}); err != nil {
			return err
		}
	}
	if failure.Kind != fault.Invalid && (m.age < patience || !m.addressed && m.age < silentPatience) {
		return postponed{min(max(firstDelay, m.age/2, failure.RetryAfter), lastDelay)}
	}
	return fault.New(fault.Invalid, failure.Reason, "%s: %s", otherwise, failure.Message)
}
