package blob

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/maypok86/otter/v2"
)

// maxCached keeps one large file from pushing out many small ones.
const maxCached = 1 << 20

// Cache is a Store that keeps small blobs in memory once they have been read.
// Blobs never change, so an entry is never stale.
type Cache struct {
	Store
	blobs *otter.Cache[string, []byte]
}

// NewCache returns a cache of at most capacity bytes in front of store.
func NewCache(store Store, capacity uint64) *Cache {
	return &Cache{Store: store, blobs: otter.Must(&otter.Options[string, []byte]{
		MaximumWeight: capacity,
		Weigher:       func(key string, content []byte) uint32 { return uint32(len(key) + len(content)) },
	})}
}

// Open implements Store.
func (c *Cache) Open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	if content, ok := c.blobs.GetIfPresent(key); ok {
		return Bytes(content), nil
	}
	stored, err := c.Store.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	size, err := stored.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = stored.Seek(0, io.SeekStart)
	}
	if err == nil && size > maxCached {
		return stored, nil
	}
	defer stored.Close()
	if err != nil {
		return nil, fmt.Errorf("measure blob %s: %w", key, err)
	}
	content := make([]byte, size)
	if _, err := io.ReadFull(stored, content); err != nil {
		return nil, fmt.Errorf("read blob %s: %w", key, err)
	}
	c.blobs.Set(key, content)
	return Bytes(content), nil
}

// Delete implements Store.
func (c *Cache) Delete(ctx context.Context, key string) error {
	c.blobs.Invalidate(key)
	return c.Store.Delete(ctx, key)
}

// Bytes returns content in the form that [Store.Open] does.
func Bytes(content []byte) io.ReadSeekCloser {
	return inMemory{bytes.NewReader(content)}
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }
