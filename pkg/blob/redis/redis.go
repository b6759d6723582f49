// Package redis stores blobs in Redis or Valkey. A blob is a hash of numbered
// chunks, so that a large one streams and never holds up the server.
package redis

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/redis/go-redis/v9"

	"warren/pkg/blob"
)

const (
	// chunkSize is part of the stored format.
	chunkSize = 512 << 10
	// sizeField is written with the last chunk, so only a whole blob has it.
	sizeField = "size"
)

// durable lists the settings without which Redis may lose what it acknowledged.
var durable = [][2]string{{"maxmemory-policy", "noeviction"}, {"appendonly", "yes"}, {"appendfsync", "always"}}

// Store is a [blob.Store].
type Store struct {
	client *redis.Client
}

// Open returns a store on the server, unless that may evict or does not persist.
func Open(ctx context.Context, options *redis.Options) (*Store, error) {
	client := redis.NewClient(options)
	if err := checkDurable(ctx, client); err != nil {
		return nil, errors.Join(err, client.Close())
	}
	return &Store{client: client}, nil
}

func checkDurable(ctx context.Context, client *redis.Client) error {
	if err := client.Ping(ctx).Err(); redis.IsLoadingError(err) {
		return blob.Outage(err)
	} else if err != nil {
		return blob.OutageIfUnreachable(err)
	}
	var wrong []error
	for _, setting := range durable {
		name, want := setting[0], setting[1]
		found, err := client.ConfigGet(ctx, name).Result()
		if err != nil {
			return blob.OutageIfUnreachable(fmt.Errorf("CONFIG GET must be allowed, to check that Redis keeps files: %w", err))
		}
		if found[name] != want {
			wrong = append(wrong, fmt.Errorf("set %s to %s (it is %s);", name, want, found[name]))
		}
	}
	if len(wrong) > 0 {
		return fmt.Errorf("this Redis could lose files: %w or use S3", errors.Join(wrong...))
	}
	return nil
}

// Close closes the connections.
func (s *Store) Close() error {
	return s.client.Close()
}

// Put implements [blob.Store]. Each command is safe for the client to send twice.
func (s *Store) Put(ctx context.Context, key string, r io.Reader) error {
	var chunk bytes.Buffer
	for index := int64(0); ; index++ {
		chunk.Reset()
		size, err := chunk.ReadFrom(io.LimitReader(r, chunkSize))
		fields := []any{index, chunk.Bytes()}
		if size < chunkSize {
			fields = append(fields, sizeField, index*chunkSize+size)
		}
		if err == nil {
			err = s.client.HSet(ctx, key, fields...).Err()
		}
		if err != nil {
			// What this leaves behind is collected like any blob that no row refers to.
			return fmt.Errorf("write blob %s: %w", key, err)
		}
		if size < chunkSize {
			return nil
		}
	}
}

// Open implements [blob.Store].
func (s *Store) Open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	var start struct {
		Size  *int64 `redis:"size"`
		First string `redis:"0"`
	}
	if err := s.client.HMGet(ctx, key, sizeField, "0").Scan(&start); err != nil {
		return nil, fmt.Errorf("open blob %s: %w", key, err)
	}
	if start.Size == nil {
		return nil, fmt.Errorf("open blob %s: %w", key, blob.ErrNotFound)
	}
	return reader{io.NewSectionReader(&chunks{ctx: ctx, client: s.client, key: key, held: start.First}, 0, *start.Size)}, nil
}

type reader struct{ *io.SectionReader }

func (reader) Close() error { return nil }

// chunks holds one chunk at a time.
type chunks struct {
	ctx    context.Context
	client *redis.Client
	key    string
	index  int64
	held   string
}

func (c *chunks) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		position := offset + int64(n)
		if index := position / chunkSize; index != c.index {
			held, err := c.client.HGet(c.ctx, c.key, strconv.FormatInt(index, 10)).Result()
			if err != nil {
				return n, fmt.Errorf("read blob %s: %w", c.key, err)
			}
			c.index, c.held = index, held
		}
		if position%chunkSize >= int64(len(c.held)) {
			return n, fmt.Errorf("read blob %s: %w", c.key, io.ErrUnexpectedEOF)
		}
		n += copy(p[n:], c.held[position%chunkSize:])
	}
	return n, nil
}

// Delete implements [blob.Store].
func (s *Store) Delete(ctx context.Context, key string) error {
	return s.client.Unlink(ctx, key).Err()
}

// Keys implements [blob.Store].
func (s *Store) Keys(ctx context.Context, folder string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		keys := s.client.Scan(ctx, 0, folder+"/*", 1000).Iterator()
		for key := range keys.Vals(ctx) {
			if !yield(key, nil) {
				return
			}
		}
		if err := keys.Err(); err != nil {
			yield("", err)
		}
	}
}
