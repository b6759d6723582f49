package indexes

import (
	"context"
	"errors"
	"sync"
	"time"

	"warren/pkg/blob"
	"warren/pkg/search"
	"warren/pkg/vfs"
)

// backlog is the documents of a tree that have yet to be extracted. That is done in the background, so a
// search need not wait for a slow one, and giving up a search loses no work. The entry's turns guard it.
type backlog struct {
	files map[string]vfs.File
	// done is nil unless a worker is at them, and is closed when that stops.
	done chan struct{}
	// grew is when a file was last added.
	grew time.Time
}

// stalled means that there are files which nobody is working on, as after an outage.
func (b *backlog) stalled() bool { return len(b.files) > 0 && b.done == nil }

// resume starts a worker if one is needed. The caller has all the turns.
func (c *Cache) resume(key string, e *entry) {
	if e.backlog.stalled() {
		e.backlog.done = make(chan struct{})
		c.background.Go(func(ctx context.Context) { c.work(ctx, key, e) })
	}
}

// work extracts one document at a time, which leaves the runner room for other people's.
func (c *Cache) work(ctx context.Context, key string, e *entry) {
	failed := map[string]bool{}
	for {
		file, found := c.next(ctx, key, e, failed)
		if !found {
			return
		}
		text, err := search.ReadText(ctx, file)
		document := text.Document()
		if errors.Is(err, blob.ErrNotFound) {
			document.Status, err = search.Lost, nil
		}
		if e.turns.Acquire(ctx, allTurns) != nil {
			return
		}
		if err != nil {
			failed[file.Path] = true
		} else if e.backlog.files[file.Path].Version == file.Version { // It may have been replaced or deleted meanwhile.
			e.put(file, document, len(text.Content))
		}
		e.turns.Release(allTurns)
		if err != nil {
			c.log.WarnContext(ctx, "a document was not extracted, and the next search will try again", "tree", key, "error", c.failed(ctx, "extract documents", err))
		}
	}
}

// next returns the smallest file that has not failed, or else ends the work.
func (c *Cache) next(ctx context.Context, key string, e *entry, failed map[string]bool) (next vfs.File, found bool) {
	if e.turns.Acquire(ctx, allTurns) != nil {
		return next, false
	}
	defer e.turns.Release(allTurns)
	defer c.weigh(key, e)
	for path, file := range e.backlog.files {
		if !failed[path] && (!found || file.Size < next.Size) {
			next, found = file, true
		}
	}
	if !found {
		e.save(ctx, c.log)
		close(e.backlog.done)
		e.backlog.done = nil
	}
	return next, found
}

// await gives new documents until [Cache.Patience] after they were noticed. Then searches go on without them.
func (c *Cache) await(ctx context.Context, b backlog) {
	awaitUntil(ctx, b.done, b.grew.Add(c.Patience))
}

// background is work that outlives the request which began it.
type background struct {
	ctx  context.Context
	stop context.CancelFunc
	// starting keeps work from being added while it is waited for.
	starting sync.Mutex
	running  sync.WaitGroup
}

// Go does nothing after Close.
func (b *background) Go(work func(context.Context)) {
	b.starting.Lock()
	defer b.starting.Unlock()
	if b.ctx.Err() == nil {
		b.running.Go(func() { work(b.ctx) })
	}
}

// Close stops the work in the background, and waits until that has ended.
func (c *Cache) Close() {
	c.background.starting.Lock()
	c.background.stop()
	c.background.starting.Unlock()
	c.background.running.Wait()
}
