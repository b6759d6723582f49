// Package vfs is all that tools and the harness know about a workspace: one
// tree of files, with no word of whose it is or where it is stored.
package vfs

import (
	"context"
	"io"
	"iter"
	"time"
)

// InstructionsPath is the file that is in every prompt.
const InstructionsPath = "AGENTS.md"

// MaxInstructionsSize is the most bytes of it that a run reads.
const MaxInstructionsSize = 256 << 10

// ChecksFolder has the cases that the agent is tested by.
const ChecksFolder = "checks"

// ResultsFolder has the results of tools that were too long for a prompt.
const ResultsFolder = "tool-results"

// Where a file comes from.
const (
	MountDefinition  = "definition"
	MountPersonal    = "personal"
	MountTranscripts = "transcripts"
)

// AnyVersion is the base of a change that replaces whatever is there, or nothing.
const AnyVersion = "*"

// Reader reads a workspace. Paths are relative to the root, and anything wrong
// with one is a fault that says how to put it right.
type Reader interface {
	// Stat describes a file or a folder.
	Stat(ctx context.Context, path string) (File, error)
	// List yields the files and folders directly in a folder, by path.
	List(ctx context.Context, folder string) iter.Seq2[File, error]
	// Walk yields every file under a folder, by path.
	Walk(ctx context.Context, folder string) iter.Seq2[File, error]
	// Find is Walk for the paths with an ending, in any letter case, at a cost
	// that hardly depends on the other files. The folder need not exist.
	Find(ctx context.Context, folder, ending string) iter.Seq2[File, error]
}

// Revisions is a moment in the histories of a workspace's two trees.
type Revisions struct {
	Definition, Personal int64
}

// FS is the view that one tool call has.
type FS interface {
	Reader
	Writer
}

// Writer stages changes.
type Writer interface {
	// Write stages new contents for a file. They are not visible, even here,
	// until they are committed. base is as in [Change].
	// A file stays executable, and becomes so if it starts with "#!".
	Write(ctx context.Context, path, base string, content io.Reader) error
	// WriteMode is Write for a caller who knows whether the file is executable.
	WriteMode(ctx context.Context, path, base string, executable bool, content io.Reader) error
	// Delete stages the removal of a file. One that is gone already is no error.
	Delete(ctx context.Context, path, base string) error
}

// Stage is an FS whose writes are waiting to be committed.
type Stage interface {
	FS
	Changes() []Change
	// ShowedDefinition reports whether it has described any file or folder of the definition.
	ShowedDefinition() bool
	// OpenedUntrusted reports whether any Untrusted file that it described has been opened.
	OpenedUntrusted() bool
}

// File describes a file or a folder. A folder exists while it holds a file.
type File struct {
	// Path is the cleaned path, which may differ from the one asked for.
	Path   string
	Folder bool
	// Mount is where the file comes from, or the first file in the folder.
	Mount string
	// ReadOnly marks a file that this caller can't change, or a folder that they can't add to.
	ReadOnly bool
	// Version identifies the contents. It is empty, and Size is zero, for a
	// file that is rendered when it is opened.
	Version  string
	Size     int64
	Modified time.Time
	// Executable lasts until a command changes it.
	Executable bool
	// Untrusted marks what a conversation wrote after it had read untrusted content, and the transcript of one.
	Untrusted bool
	// Amended marks contents that are not in force, which only this view has.
	Amended bool
	// Open reads the contents as they were when the file was described.
	Open func(context.Context) (io.ReadSeekCloser, error)
	// Derived is nil for a file that is rendered when it is opened.
	Derived Derived
}

// Derived keeps what has been made from a file's contents, by kind, until those are erased.
type Derived interface {
	// Load returns nil if there is none.
	Load(ctx context.Context, kind string) ([]byte, error)
	// Save replaces any that there is.
	Save(ctx context.Context, kind string, data []byte) error
	// Earlier is Load for the latest other contents of this path that have one, which may spare work.
	Earlier(ctx context.Context, kind string) ([]byte, error)
	// Prune deletes those of this path's contents that are now only history.
	Prune(ctx context.Context, kind string) error
}

// ReadAll returns the contents. Callers check Size first.
func (f File) ReadAll(ctx context.Context) ([]byte, error) {
	r, err := f.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// Change is a write or a deletion that has not been committed.
type Change struct {
	Path  string
	Mount string
	// Base is the version that the change was made from. Empty means that
	// there was no file. The commit fails unless that still holds.
	Base string
	// To is nil for a deletion.
	To *Content
}

// Content is bytes that are already in the blob store.
type Content struct {
	BlobKey string
	Version string
	Size    int64
	// With KeepsMode, the file is also executable if the one that it replaces was.
	Executable, KeepsMode bool
	// Untrusted is as in [File].
	Untrusted bool
	// Origin is what the file began as, if that is worth knowing. With KeepsOrigin, it is that of the file that it replaces.
	Origin      string
	KeepsOrigin bool
	// Began is when storing them began. It is zero if a commit already refers to them.
	Began time.Time
}
