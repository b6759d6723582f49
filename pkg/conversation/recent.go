package conversation

import (
	"context"
	"slices"
	"time"

	"github.com/maypok86/otter/v2"

	"warren/pkg/journal"
	"warren/pkg/store/db"
)

const (
	// maxRecent is in bytes of stored events.
	maxRecent = 32 << 20
	// recentLifetime is also the longest that a deleted conversation stays in memory.
	recentLifetime = 10 * time.Minute
	// leastRecent leaves out a journal that is as quick to read again.
	leastRecent = 8
)

// Recent keeps the journals that runs have read, so that the next run reads only what has been added.
type Recent struct {
	journals *otter.Cache[string, recent]
}

type recent struct {
	events []journal.Event
	size   int
}

// NewRecent returns an empty one.
func NewRecent() *Recent {
	return &Recent{otter.Must(&otter.Options[string, recent]{
		MaximumWeight:    maxRecent,
		Weigher:          func(_ string, kept recent) uint32 { return uint32(kept.size) },
		ExpiryCalculator: otter.ExpiryWriting[string, recent](recentLifetime),
	})}
}

// ReadForRun is like the function of that name. What the events point to is shared, and must not be changed.
func (r *Recent) ReadForRun(ctx context.Context, q *db.Queries, conversationID string) ([]journal.Event, error) {
	known, _ := r.journals.GetIfPresent(conversationID)
	whole, fits, err := known.extend(ctx, q, conversationID)
	if err == nil && !fits {
		whole, _, err = recent{}.extend(ctx, q, conversationID)
	}
	if err != nil {
		return nil, err
	}
	if len(whole.events) >= leastRecent {
		r.journals.Set(conversationID, whole)
	} else {
		r.journals.Invalidate(conversationID)
	}
	return slices.Clip(whole.events), nil
}

// extend reads the last known event again. It does not fit if that is gone or is another, as after
// a failover that lost commits, or if a compaction or a replacement has changed what a run reads.
func (known recent) extend(ctx context.Context, q *db.Queries, conversationID string) (_ recent, fits bool, _ error) {
	var last journal.Event
	if len(known.events) > 0 {
		last = known.events[len(known.events)-1]
	}
	rows, err := q.EventsForRun(ctx, db.EventsForRunParams{ID: conversationID, FromSeq: last.Seq})
	added, err := decode(rows, err)
	if err != nil {
		return recent{}, false, err
	}
	if last.Seq > 0 {
		changed := slices.ContainsFunc(added, func(event journal.Event) bool {
			return event.Compacted != nil || event.Seq > last.Seq && event.UserMessage != nil && event.UserMessage.Replaces != nil
		})
		if changed || len(added) == 0 || added[0].Seq != last.Seq || !added[0].At.Equal(last.At) {
			return recent{}, false, nil
		}
		rows, added = rows[1:], added[1:]
	}
	for _, row := range rows {
		known.size += len(row.Body)
	}
	return recent{slices.Concat(known.events, added), known.size}, true, nil
}
