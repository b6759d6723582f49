package run

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/fault"
	"warren/pkg/usage"
)

// Limits bound the messages that are waiting for an answer or getting one.
// They are checked without a lock, so a burst may pass them by a little.
type Limits struct {
	PerUser, Total int64
}

// MaxJournalSize bounds the memory that reading a conversation takes.
const MaxJournalSize = 64 << 20

// countLifetime spares each message a count of the whole queue.
const countLifetime = time.Second

type count struct {
	runs int64
	at   time.Time
}

// Admit counts a message against the limits on queues and on rates, or refuses it.
func (q *Queue) Admit(ctx context.Context, agent access.Agent) error {
	if err := q.checkRoom(ctx, agent.Principal()); err != nil {
		return err
	}
	return usage.CountMessage(ctx, q.Store.Read(), q.Counter, usage.Payer{UserID: agent.Principal(), AgentID: agent.ID()})
}

func (q *Queue) checkRoom(ctx context.Context, userID string) error {
	own, err := q.Store.Read().CountOpenRunsOf(ctx, userID)
	if err != nil {
		return fmt.Errorf("count a user's runs: %w", err)
	}
	if own >= q.Limits.PerUser {
		return fault.New(fault.Busy, "queue_full", "%d of your messages are still waiting for an answer; send this one again shortly", own)
	}
	total := q.total.Load()
	if total == nil || time.Since(total.at) > countLifetime {
		total = &count{at: time.Now()}
		if total.runs, err = q.Store.Read().CountOpenRuns(ctx); err != nil {
			return fmt.Errorf("count runs: %w", err)
		}
	}
	if total.runs >= q.Limits.Total {
		q.total.Store(total)
		return fault.New(fault.Busy, "queue_full", "Warren has too many messages waiting for an answer; send this one again shortly")
	}
	q.total.Store(&count{runs: total.runs + 1, at: total.at})
	return nil
}
