package backup

import (
	"archive/tar"
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/klauspost/compress/zstd"

	"warren/pkg/secret"
	"warren/pkg/store"
)

// Why a backup can't be read.
var (
	ErrNotBackup = errors.New("this is not a Warren backup")
	ErrDamaged   = errors.New("the backup is cut off or damaged")
	ErrTooNew    = errors.New("the backup was made by a newer Warren; restore it with that version or a later one")
)

// maxWindow bounds the memory for decompressing.
const maxWindow = 64 << 20

// Reader is a backup of which only the start has been read. It can be checked or restored, once.
type Reader struct {
	Manifest
	keys    []secret.Key
	plain   io.Reader
	entries *tar.Reader
}

// Open reads the manifest with whichever of the keys fits, or fails with [secret.ErrOtherKey].
func Open(r io.Reader, keys ...secret.Key) (*Reader, error) {
	buffered := bufio.NewReader(r)
	switch start, err := buffered.Peek(len(secret.StreamStart)); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(start) == 0:
		return nil, fmt.Errorf("%w: it is empty", ErrNotBackup)
	case string(start) != secret.StreamStart[:len(start)]:
		return nil, fmt.Errorf("%w, or it has been through something that alters bytes, such as a terminal or PowerShell's >", ErrNotBackup)
	}
	compressed, err := secret.Decrypt(buffered, keys...)
	if errors.Is(err, secret.ErrOtherKey) {
		return nil, err
	} else if err != nil {
		return nil, damaged(err)
	}
	// With no concurrency it starts no goroutine, and so needs no closing.
	plain, err := zstd.NewReader(compressed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	b := &Reader{keys: keys, plain: plain, entries: tar.NewReader(plain)}
	first, err := b.entries.Next()
	switch {
	case err != nil:
		return nil, damaged(err)
	case first.Name != manifestName:
		return nil, ErrNotBackup
	}
	if err := json.NewDecoder(b.entries).Decode(&b.Manifest); err != nil {
		return nil, damaged(err)
	}
	if b.Format > format || b.Schema > store.LatestVersion() {
		return nil, fmt.Errorf("%w (%q wrote format %d and schema %d, and this one reads up to %d and %d)",
			ErrTooNew, b.Warren, b.Format, b.Schema, format, store.LatestVersion())
	}
	return b, nil
}

// damaged flattens the cause, which may be an EOF that a reader would take for the end.
func damaged(cause error) error {
	return fmt.Errorf("%w (%s)", ErrDamaged, cause.Error())
}

// Check reads the rest as a restore would, and keeps nothing.
func (b *Reader) Check(ctx context.Context) (Summary, error) {
	rows, summary, err := b.load(ctx, func(context.Context, string, int64, io.Reader) error { return nil })
	if err != nil {
		return Summary{}, err
	}
	return summary, rows.Close()
}

type putBlob func(ctx context.Context, key string, size int64, content io.Reader) error

// load hands the blobs to put, and returns the rows at the current version of the schema.
func (b *Reader) load(ctx context.Context, put putBlob) (*store.Scratch, Summary, error) {
	rows, err := store.NewScratch(ctx, b.Schema)
	if err != nil {
		return nil, Summary{}, err
	}
	summary, err := b.readEntries(ctx, rows, put)
	if err == nil {
		err = rows.Upgrade(ctx)
	}
	if err != nil {
		return nil, Summary{}, errors.Join(err, rows.Close())
	}
	return rows, summary, nil
}

func (b *Reader) readEntries(ctx context.Context, rows *store.Scratch, put putBlob) (found Summary, _ error) {
	for ctx.Err() == nil {
		entry, err := b.entries.Next()
		if err != nil {
			return found, damaged(err)
		}
		content := &entryReader{r: b.entries}
		if key, isBlob := strings.CutPrefix(entry.Name, blobsFolder); isBlob && fs.ValidPath(key) {
			found.Blobs, found.BlobBytes = found.Blobs+1, found.BlobBytes+entry.Size
			err = put(ctx, key, entry.Size, content)
		} else if part, isTable := strings.CutPrefix(entry.Name, tablesFolder); isTable {
			err = loadPart(ctx, rows, path.Dir(part), content, &found.Rows)
		} else if entry.Name == summaryName {
			return b.readEnd(found)
		} else {
			err = damaged(errors.New("it has an entry of an unknown kind"))
		}
		if content.failed != nil {
			return found, content.failed
		}
		if err != nil {
			return found, err
		}
	}
	return found, ctx.Err()
}

func (b *Reader) readEnd(found Summary) (stated Summary, _ error) {
	if err := json.NewDecoder(b.entries).Decode(&stated); err != nil {
		return stated, damaged(err)
	}
	// Only its very end shows that the stream is whole.
	if _, err := io.Copy(io.Discard, b.plain); err != nil {
		return stated, damaged(err)
	}
	if found.Missing = stated.Missing; found != stated {
		return stated, damaged(fmt.Errorf("it holds %+v, and should hold %+v", found, stated))
	}
	return stated, nil
}

// entryReader remembers a failure, so that it is not blamed on whoever was reading.
type entryReader struct {
	r      io.Reader
	failed error
}

func (e *entryReader) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	if err == nil || err == io.EOF { // Only a bare EOF is the end.
		return n, err
	}
	e.failed = damaged(err)
	return n, e.failed
}
