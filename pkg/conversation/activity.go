package conversation

import (
	"context"
	"fmt"
	"time"

	"warren/pkg/access"
	"warren/pkg/journal"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

// How far back an [Activity] goes.
const (
	maxEnded    = 20
	endedWithin = time.Hour
)

// Activity is what has become of the messages that someone sent while signed in.
// Programs, channels and schedules get their answers by other ways.
type Activity struct {
	Working int
	// Ended has the newest first, and none that was cancelled.
	Ended []EndedRun
}

// EndedRun is one that completed or failed. Title is its conversation's.
type EndedRun struct {
	ID, AgentID, ConversationID, Title string
	Status                             journal.Status
}

// Activity returns the caller's.
func (s *Store) Activity(ctx context.Context) (Activity, error) {
	actor, err := access.Caller(ctx)
	if err != nil {
		return Activity{}, err
	}
	// In this order, a run that ends in between is in both and not in neither.
	working, err := s.store.Read().OpenRunsOfPerson(ctx, actor.ID)
	if err != nil {
		return Activity{}, fmt.Errorf("count open runs: %w", err)
	}
	rows, err := s.store.Read().EndedRunsOfPerson(ctx, db.EndedRunsOfPersonParams{UserID: actor.ID, WithinUs: endedWithin.Microseconds(), Most: maxEnded})
	ended, err := store.Convert("ended runs", rows, err, func(row db.EndedRunsOfPersonRow) EndedRun {
		return EndedRun{ID: row.ID, AgentID: row.AgentID, ConversationID: row.ConversationID, Title: row.Title, Status: journal.Status(row.Status)}
	})
	return Activity{Working: int(working), Ended: ended}, err
}
