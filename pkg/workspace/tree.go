package workspace

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"warren/pkg/blob"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// MaxFileSize is the most bytes that one file may have.
const MaxFileSize = 100 << 20

// ErrFileTooLarge refuses a file beyond [MaxFileSize].
var ErrFileTooLarge = fault.New(fault.TooLarge, "file_too_large", "a file may have at most %d MiB", MaxFileSize>>20)

// tree is a set of files with one history, indexed in SQL.
type tree struct {
	id    string
	mount string
	// at is the revision that is seen. Revision zero has no files.
	at        int64
	readOnly  bool
	namespace namespace
	store     *store.Store
	q         *db.Queries
	blobs     blob.Store
	overlay
	// rowCache, unless nil, serves views of the revision cachedAt.
	rowCache *rowCache
	cachedAt int64
}

// Latest stands for the newest revision of a tree.
const Latest = math.MaxInt64

// pinned returns the tree as it was at a revision. One that is pinned already
// stays so, since its other revisions are not the caller's to see.
func (t *tree) pinned(revision int64) *tree {
	view := *t
	if view.readOnly, view.amended = true, nil; t.at == Latest {
		view.at = revision
	}
	return &view
}

func (t *tree) hidden() *tree {
	view := *t
	view.at, view.readOnly = 0, true
	return &view
}

func (t *tree) file(ctx context.Context, path string) (vfs.File, error) {
	if t.covers(path) {
		return t.overlaid(path)
	}
	if t.at == Latest {
		row, err := t.q.CurrentFile(ctx, db.CurrentFileParams{TreeID: t.id, Path: path})
		return t.found(path, row, err)
	}
	rows, err := t.cached(rowQuery{from: path}, func() ([]db.FileVersion, error) {
		return t.q.LastFileVersionUpTo(ctx, db.LastFileVersionUpToParams{TreeID: t.id, Path: path, Revision: t.at})
	})
	switch {
	case err != nil:
		return t.found(path, db.FileVersion{}, err)
	case len(rows) == 0, rows[0].RemovedIn.Valid && rows[0].RemovedIn.Int64 <= t.at:
		return vfs.File{}, noFile(path)
	}
	return t.describe(rows[0]), nil
}

func (t *tree) version(ctx context.Context, path, version string) (vfs.File, error) {
	if t.at != Latest {
		file, err := t.file(ctx, path)
		if err == nil && file.Version != version {
			return vfs.File{}, noFile(path)
		}
		return file, err
	}
	if strings.Trim(version, "0123456789abcdef") != "" {
		return vfs.File{}, noFile(path)
	}
	row, err := t.q.FileVersion(ctx, db.FileVersionParams{TreeID: t.id, Path: path, Version: version})
	return t.found(path, row, err)
}

func (t *tree) found(path string, row db.FileVersion, err error) (vfs.File, error) {
	if store.NoRows(err) {
		return vfs.File{}, noFile(path)
	}
	if err != nil {
		return vfs.File{}, fmt.Errorf("look up a file in tree %s: %w", t.id, err)
	}
	return t.describe(row), nil
}

func (t *tree) scan(ctx context.Context, from, to string, most int) ([]vfs.File, error) {
	wanted := func(path string) bool { return from <= path && path < to }
	return t.firstFiles(from, most, wanted, func(from string, most int) ([]db.FileVersion, error) { return t.rows(ctx, t.q, from, to, most) })
}

// row returns nil if the tree has no such file.
func (t *tree) row(ctx context.Context, q *db.Queries, path string) (*db.FileVersion, error) {
	rows, err := t.rows(ctx, q, path, path+"\x01", 1)
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0], nil
}

func (t *tree) rows(ctx context.Context, q *db.Queries, from, to string, most int) (rows []db.FileVersion, err error) {
	switch t.at {
	case 0:
	case Latest:
		rows, err = q.CurrentFiles(ctx, db.CurrentFilesParams{TreeID: t.id, FromPath: from, ToPath: to, Most: int32(most)})
	default:
		rows, err = t.cached(rowQuery{from: from, to: to, most: most}, func() ([]db.FileVersion, error) {
			return q.FilesAt(ctx, db.FilesAtParams{TreeID: t.id, FromPath: from, ToPath: to, Revision: t.at, Most: int32(most)})
		})
	}
	if err != nil {
		return nil, fmt.Errorf("list tree %s: %w", t.id, err)
	}
	return rows, nil
}

func (t *tree) describe(row db.FileVersion) vfs.File {
	return vfs.File{
		Path:       row.Path,
		Mount:      t.mount,
		ReadOnly:   t.readOnly,
		Executable: row.Executable,
		Untrusted:  row.Untrusted,
		Version:    row.Version,
		Size:       row.Size,
		Modified:   store.Time(row.ModifiedAt),
		Open:       func(ctx context.Context) (io.ReadSeekCloser, error) { return t.open(ctx, row.BlobKey) },
		Derived:    derivedBlobs{tree: t, path: row.Path, version: row.Version},
	}
}

// put stores contents for a path, without changing the tree.
func (t *tree) put(ctx context.Context, path string, r io.Reader) (*vfs.Content, error) {
	key, digest, counted, began := t.namespace.newKey(path), sha256.New(), &boundedReader{r: r}, time.Now()
	if err := t.blobs.Put(ctx, key, io.TeeReader(counted, digest)); err != nil {
		return nil, fmt.Errorf("store a file in tree %s: %w", t.id, storageError(err))
	}
	return &vfs.Content{
		BlobKey: key, Version: hex.EncodeToString(digest.Sum(nil)), Size: counted.size, Began: began,
		Executable: string(counted.start) == shebang, KeepsMode: true, KeepsOrigin: true,
	}, nil
}

// discard deletes contents that no commit has or will have, so that they don't
// outlast an erasure. If it fails, the collector takes them.
func (t *tree) discard(ctx context.Context, content *vfs.Content) {
	_ = t.blobs.Delete(ctx, content.BlobKey)
}

func contentOf(row *db.FileVersion) *vfs.Content {
	if row == nil {
		return nil
	}
	return &vfs.Content{BlobKey: row.BlobKey, Version: row.Version, Size: row.Size, Executable: row.Executable, Untrusted: row.Untrusted, Origin: row.Origin}
}

// originAfter returns the origin of a file once it has been given other contents.
func originAfter(origin string, to *vfs.Content) string {
	if to.KeepsOrigin {
		return origin
	}
	return to.Origin
}

// boundedReader counts bytes, and fails once there are too many for a file.
type boundedReader struct {
	r    io.Reader
	size int64
	// start is as many of the first bytes as a shebang has.
	start []byte
}

// shebang makes an uploaded script run, since HTTP carries no mode.
const shebang = "#!"

func (b *boundedReader) Read(p []byte) (int, error) {
	n, err := b.r.Read(p)
	b.start = append(b.start, p[:min(n, len(shebang)-len(b.start))]...)
	if b.size += int64(n); b.size > MaxFileSize {
		return 0, ErrFileTooLarge
	}
	return n, err
}
