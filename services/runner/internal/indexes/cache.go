// Package indexes searches workspaces. It keeps the search indexes of the trees
// that were searched lately, and brings one up to date before each use, so
// losing them, or sharing the work with other runners, changes no match by words.
package indexes

import (
	"context"
	"log/slog"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/semaphore"

	"warren/pkg/store"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
	"warren/services/runner/internal/senses"
)

// idleTime also bounds how long an erased tree's words stay in memory, where nothing can reach them.
const idleTime = 30 * time.Minute

// patience covers compiling the PDF engine and a document of some hundred pages.
const patience = 15 * time.Second

// Cache holds an index for each tree, each published version, and each workspace's conversations.
type Cache struct {
	// Patience is how long searches wait for new documents to be extracted.
	Patience time.Duration
	// Senses is nil if no model is ever to be used.
	Senses *senses.Source
	// Store is where failures in the background are kept for admins, unless it is nil.
	Store *store.Store

	background background
	entries    *otter.Cache[string, *entry]
	reader     reader
	log        *slog.Logger
	// These bound the files that are being embedded and viewed, and so the memory that takes.
	embeddingSlots, viewingSlots *semaphore.Weighted
}

// NewCache returns a cache of about capacity bytes. Close must follow.
func NewCache(capacity uint64, log *slog.Logger) *Cache {
	c := &Cache{Patience: patience, log: log, reader: reader{room: semaphore.NewWeighted(maxReading)}}
	c.embeddingSlots, c.viewingSlots = semaphore.NewWeighted(maxEmbedding), semaphore.NewWeighted(maxViewing)
	c.background.ctx, c.background.stop = context.WithCancel(context.Background())
	c.entries = otter.Must(&otter.Options[string, *entry]{
		MaximumWeight:    capacity,
		Weigher:          func(_ string, e *entry) uint32 { return entryOverhead + e.size.Load() },
		ExpiryCalculator: otter.ExpiryAccessing[string, *entry](idleTime),
	})
	return c
}

// hold takes one turn at a tree's entry, which is then no older than the snapshot.
func (c *Cache) hold(ctx context.Context, e *entry, tree workspace.Snapshot) error {
	if err := e.turns.Acquire(ctx, 1); err != nil {
		return err
	}
	if e.index != nil && e.tree.At == tree.At && !e.backlog.stalled() {
		return nil
	}
	e.turns.Release(1)

	if err := e.turns.Acquire(ctx, allTurns); err != nil {
		return err
	}
	release := int64(allTurns)
	defer func() { e.turns.Release(release) }()
	defer c.weigh(tree.Key, e)
	if err := e.catchUp(ctx, tree, c.reader, c.log); err != nil {
		return err
	}
	c.resume(tree.Key, e)
	release--
	return nil
}

func (c *Cache) entry(key string) *entry {
	e, _ := c.entries.ComputeIfAbsent(key, func() (*entry, bool) {
		return &entry{turns: semaphore.NewWeighted(allTurns), backlog: backlog{files: map[string]vfs.File{}}}, false
	})
	return e
}

// holds reports whether an entry is still the one for its key. A model's work on one that was evicted would take memory that is not counted.
func (c *Cache) holds(key string, e *entry) bool {
	found, ok := c.entries.GetEntryQuietly(key)
	return ok && found.Value == e
}

// weigh follows any change to an index, also one that failed: what that had read is kept for the next search.
func (c *Cache) weigh(key string, e *entry) {
	if e.index != nil {
		e.size.Store(uint32(e.index.Size()))
		c.entries.Set(key, e)
	}
}
