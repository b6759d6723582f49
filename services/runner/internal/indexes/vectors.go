package indexes

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"warren/pkg/fault"
	"warren/pkg/search"
	"warren/pkg/workspace"
	"warren/services/runner/internal/senses"
)

const (
	// vectorPatience covers embedding what has just been written.
	vectorPatience = 2 * time.Second
	// maxEmbedding is how many files a runner embeds at once.
	maxEmbedding = 4
	// maxPassages is how many of one file's are embedded.
	maxPassages = 10_000
	// These are when a file is tried again, after its payer's budget was used up and after the model refused a passage.
	retryUnpaid, retryRefused = time.Minute, time.Hour
)

// understand asks for a query's meaning, which wait returns. That is none if the model fails or takes long.
func (c *Cache) understand(embedder *senses.Embedder, query search.Query) (wait func(context.Context) search.Meaning) {
	if embedder == nil {
		return func(context.Context) search.Meaning { return search.Meaning{} }
	}
	answer, done, deadline := make(chan search.Meaning, 1), make(chan struct{}), time.Now().Add(senses.QueryPatience)
	// The call outlives the search, so that it is counted, and a local server goes on loading the model.
	c.background.Go(func(ctx context.Context) {
		defer close(done)
		meaning, err := embedder.Query(ctx, query.Text)
		c.noteFailure(ctx, err)
		answer <- meaning
	})
	return func(ctx context.Context) (meaning search.Meaning) {
		if awaitUntil(ctx, done, deadline); len(answer) > 0 {
			meaning = <-answer
		}
		return meaning
	}
}

func (c *Cache) noteFailure(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && !fault.Is(err, fault.Forbidden) && !errors.Is(err, senses.ErrWithdrawn) {
		c.log.WarnContext(ctx, "a text was not embedded, so it is searched by words alone", "error", c.failed(ctx, "embed texts", err))
	}
}

// embeddable is a file, or a stretch of a conversation.
type embeddable struct {
	passages []search.Passage
	shelf    shelf
	// check fails with a NotFound fault once it is gone.
	check func(context.Context) error
}

// embedding is the work on one entry.
type embedding struct {
	*Cache
	key      string
	entry    *entry
	embedder senses.Embedder
	skips    func(path string) bool
	// open returns up to most of a text's passages. It fails with a NotFound fault if that is not as the index has it.
	open func(ctx context.Context, u search.Unembedded, most int) (embeddable, error)
}

// startEmbedding is called with a turn.
func (v *visit) startEmbedding(e *entry) {
	open := func(ctx context.Context, u search.Unembedded, most int) (embeddable, error) {
		return v.openFile(ctx, e, u, most)
	}
	embedding{Cache: v.Cache, key: e.tree.Key, entry: e, embedder: v.aids.Embedder.On(e.tree.Mount), skips: v.aids.Withholds, open: open}.start()
}

func (c *Cache) openFile(ctx context.Context, e *entry, u search.Unembedded, most int) (found embeddable, _ error) {
	var tree workspace.Snapshot
	if err := e.with(ctx, 1, func() { tree = e.tree }); err != nil || tree.Key == "" {
		return found, cmp.Or[error](err, fault.Missing("file"))
	}
	file, err := tree.File(ctx, u.Path)
	if err != nil || file.Version != u.Version {
		return found, cmp.Or[error](err, fault.Missing("file"))
	}
	found = embeddable{shelf: file.Derived, check: func(ctx context.Context) error { return stillThere(ctx, tree, file) }}
	moved := false
	err = c.reader.readIndexed(ctx, file, func(text search.Text) {
		moved = text.Scans.Read != u.Transcribed
		for passage := range text.Passages() {
			if len(found.passages) == most {
				break
			}
			found.passages = append(found.passages, passage)
		}
	})
	if moved {
		return found, cmp.Or[error](c.reindex(ctx, e, u.Path), fault.Missing("file"))
	}
	return found, err
}

// start is called with a turn.
func (m embedding) start() {
	if len(m.entry.index.Unembedded(m.embedder.Known().Model, time.Now(), m.skips)) > 0 {
		m.entry.embedding.start(&m.background, func(ctx context.Context) { m.noteFailure(ctx, m.work(ctx)) })
	}
}

// work goes on until nothing is left that it has not tried, or the model fails.
func (m embedding) work(ctx context.Context) error {
	scale, err := m.embedder.Scale(ctx)
	for tried := map[search.Unembedded]bool{}; err == nil; {
		var due []search.Unembedded
		err = m.entry.with(ctx, 1, func() { due = m.entry.index.Unembedded(scale.Model, time.Now(), m.skips) })
		if due = slices.DeleteFunc(due, func(u search.Unembedded) bool { return tried[u] }); len(due) == 0 {
			break
		}
		for i := 0; err == nil && i < len(due); i++ {
			if !m.holds(m.key, m.entry) {
				return nil
			}
			if tried[due[i]], err = true, m.embed(ctx, scale, due[i]); fault.Is(err, fault.NotFound) {
				err = nil
			}
		}
	}
	return err
}

// embed gives the index as many of a text's vectors as it can get.
func (m embedding) embed(ctx context.Context, scale senses.Scale, u search.Unembedded) error {
	if err := m.embeddingSlots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer m.embeddingSlots.Release(1)
	var room int
	if err := m.entry.with(ctx, 1, func() { room = m.entry.index.Room(u, scale.Model, scale.Dimensions) }); err != nil {
		return err
	}
	text, err := m.open(ctx, u, min(room, maxPassages))
	if err != nil {
		return err
	}
	vectors, err := text.vectors(ctx, m.embedder, scale)
	var retryAt time.Time
	switch {
	case fault.Is(err, fault.Forbidden): // The next file's may be on its shelf.
		retryAt, err = time.Now().Add(retryUnpaid), nil
	case errors.Is(err, senses.ErrRefused):
		m.noteFailure(ctx, err)
		retryAt, err = time.Now().Add(retryRefused), nil
	case slices.ContainsFunc(vectors, func(v search.Vector) bool { return v == nil }):
		retryAt = time.Now()
	}
	return errors.Join(err, m.entry.with(ctx, allTurns, func() {
		m.entry.index.Embed(u, scale.Model, text.passages, vectors, retryAt)
		m.weigh(m.key, m.entry)
	}))
}
