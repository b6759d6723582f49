package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"warren/pkg/access"
	"warren/pkg/bus"
	"warren/pkg/store"
	"warren/pkg/store/db"
)

const (
	// roundInterval bounds how late an event or a revocation is noticed without the bus.
	roundInterval = 2 * time.Second
	roundBatch    = 500
)

// Hub has a gateway's watches. It asks the database about all of them together,
// and has a client check its own access only if that may have changed.
type Hub struct {
	Store *store.Store
	Bus   *bus.Bus
	Seats Seats

	mu sync.Mutex
	// watches is nil while no goroutine makes rounds.
	watches map[*watch]struct{}
}

// finding is what a round has to say to one watch.
type finding struct {
	lastSeq int64
	// doubtful means that its viewer's login, token or level may not be what it was.
	doubtful bool
	err      error
}

func (h *Hub) join(w *watch) (leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.watches == nil {
		h.watches = map[*watch]struct{}{}
		go h.makeRounds()
	}
	h.watches[w] = struct{}{}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.watches, w)
	}
}

// makeRounds returns once it finds nobody watching.
func (h *Hub) makeRounds() {
	for range time.Tick(roundInterval) {
		h.mu.Lock()
		watches := slices.Collect(maps.Keys(h.watches))
		if len(watches) == 0 {
			h.watches = nil
			h.mu.Unlock()
			return
		}
		h.mu.Unlock()
		h.round(store.OnBehalfOf(context.Background(), "all watchers"), watches)
	}
}

func (h *Hub) round(ctx context.Context, watches []*watch) {
	var found survey
	var err error
	for batch := range slices.Chunk(watches, roundBatch) {
		// After one failure the rest are told at once, or each would wait for a database that hangs.
		if err == nil {
			if found, err = h.survey(ctx, batch); err != nil {
				found, err = h.survey(ctx, batch) // One broken connection must not end every watch.
			}
		}
		for _, w := range batch {
			told := found.about(w.Viewer)
			told.err = err
			select {
			case <-w.findings: // A watch that is held up by its client gets only the latest.
			default:
			}
			w.findings <- told
		}
	}
}

// survey is how some conversations and credentials stand, by their ids.
type survey struct {
	conversations map[string]db.WatchedConversationsRow
	credentials   map[string]bool
}

func (h *Hub) survey(ctx context.Context, watches []*watch) (survey, error) {
	found := survey{map[string]db.WatchedConversationsRow{}, map[string]bool{}}
	conversations, err := h.Store.Read().WatchedConversations(ctx, list(watches, func(v Viewer) string { return v.Conversation.ID() }))
	if err != nil {
		return found, fmt.Errorf("read the watched conversations: %w", err)
	}
	for _, row := range conversations {
		found.conversations[row.ID] = row
	}
	credentials, err := h.Store.Read().StandingCredentials(ctx, list(watches, func(v Viewer) string { return v.CredentialID }))
	if err != nil {
		return found, fmt.Errorf("read the credentials of watchers: %w", err)
	}
	for _, credentialID := range credentials {
		found.credentials[credentialID] = true
	}
	return found, nil
}

// about needs no word on whether the user is disabled, since that takes away every level.
func (s survey) about(viewer Viewer) finding {
	row := s.conversations[viewer.Conversation.ID()]
	return finding{lastSeq: row.LastSeq, doubtful: access.Level(row.Level) != viewer.Conversation.Agent().Level() || !s.credentials[viewer.CredentialID]}
}

func list(watches []*watch, idOf func(Viewer) string) string {
	ids := make([]string, len(watches))
	for i, w := range watches {
		ids[i] = idOf(w.Viewer)
	}
	encoded, _ := json.Marshal(ids) //nolint:errchkjson // It holds only strings.
	return string(encoded)
}
