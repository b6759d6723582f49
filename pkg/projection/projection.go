// Package projection keeps a real directory and a workspace in step, both ways.
// It moves only what changed, follows no link, and never drops either side of a conflict.
//
// The directory's side remembers which version each file was made from, so
// whoever calls [Project] and [Collect] keeps nothing between calls.
package projection

import (
	"context"
	"io"
	"iter"

	"warren/pkg/vfs"
)

// Workspace is the side that holds the truth.
//
// Write and Delete only stage a change. Its commit may never happen, so it is
// staged again until Files or Held shows it. They fail with a Stale fault on a
// conflict, and any other fault but Unavailable is a refusal.
type Workspace interface {
	// Stamp changes with every commit. Equal stamps mean equal Files.
	Stamp(ctx context.Context) (string, error)
	// Files yields the files that matter most first, since a directory may not hold all.
	Files(ctx context.Context) iter.Seq2[vfs.File, error]
	// Held reports whether a commit after the stamp gave the path this version, or
	// deleted it if version is "". That tells a change which was committed and has
	// been replaced since from one which never was, as Files alone can't.
	Held(ctx context.Context, stamp, path, version string) (bool, error)
	// Write takes as base the version that the change was made from, or "" for none.
	Write(ctx context.Context, path, base string, executable bool, content io.Reader) error
	Delete(ctx context.Context, path, base string) error
}

// Withheld is how Write or Delete says that it has dealt with a change which will never be in Files, and
// which the directory must not keep. From then on the Stamp is another, and Held is true of the path.
type Withheld struct{ Reason string }

func (w *Withheld) Error() string { return w.Reason }

// Limits on what moves.
const (
	// MaxFiles is the most that a directory is given.
	MaxFiles = 20_000
	// MaxFileSize holds in both directions.
	MaxFileSize = 100 << 20
	// MaxWrites and MaxWrittenSize are the most that one [Collect] brings back.
	MaxWrites      = 2_000
	MaxWrittenSize = 256 << 20
)
