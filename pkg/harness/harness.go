// Package harness is the loop that drives one run: ask the model, run the tools
// that it calls, and ask again.
//
// The loop keeps nothing that is not in the journal, so it can stop after any
// commit and go on in another process. It knows nothing of SQL, gRPC or tenants.
package harness

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

// ErrCancelled ends a run as cancelled, when it is the cause of the run's context.
var ErrCancelled = errors.New("the run was cancelled")

// Journal is all that the loop knows about storage. Its methods finish their
// work even if ctx has ended, since that is when a run's end is written.
type Journal interface {
	// Read returns the conversation so far, less what has been replaced. It may start at the ReadFrom of the last [journal.Compacted].
	Read(ctx context.Context) ([]journal.Event, error)
	// Commit stores the events and the file changes together, or none of them.
	// A fault other than Unavailable means that the changes were refused. After
	// any other error the loop stops: the commit may have happened, or the run
	// may be another's. Committing a request for approval gives the run up.
	Commit(ctx context.Context, edit Edit, bodies ...journal.Body) ([]journal.Event, error)
}

// Edit is what one tool call changed. The zero value is nothing.
type Edit struct {
	// Reason is the model's, if it gave one.
	Tool, Reason string
	Changes      []vfs.Change
}

// Filesystem is the run's workspace.
type Filesystem interface {
	tool.Paths
	// Stage returns a fresh view for one tool call.
	Stage() vfs.Stage
	// MountFor returns where a write to a path would go, or why none could.
	MountFor(ctx context.Context, path string) (string, error)
	// At returns the workspace as it was.
	At(vfs.Revisions) vfs.Reader
	// PersonalRevision returns the latest.
	PersonalRevision(ctx context.Context) (int64, error)
	// ChangedByHand reports whether a person has changed a personal file since a revision.
	ChangedByHand(ctx context.Context, path string, since int64) (bool, error)
	// Version describes contents that a file has or once had.
	Version(ctx context.Context, path, version string) (vfs.File, error)
}

// Gate is asked before each step that calls tools, so a new rule holds from the next.
type Gate interface {
	Policy(ctx context.Context) (permission.Policy, error)
}

// Run is everything that one run works with.
type Run struct {
	ID                 string
	ConversationID     string
	DefinitionRevision int64
	MaxSteps           int
	MaxTime            time.Duration

	// Root is as in [tool.Env].
	Root string
	// Role is nil unless the run is a subagent's.
	Role *journal.Role
	// RestoredSeq is nil unless the journal comes from a backup, which ended with this
	// event. The run may have gone on from there before, and done anything.
	RestoredSeq *int64

	ModelID string
	// Window is how many tokens the model has room for, or zero if nobody knows.
	Window  int
	Model   model.Model
	Tools   tool.Set
	Gate    Gate
	Files   Filesystem
	Journal Journal
	// Preview is given the answer as it is written, and what a tool prints.
	Preview func(model.Delta)
	// RunTool, unless nil, runs each call that has been allowed, to observe it.
	RunTool func(context.Context, tool.Invocation, tool.Env) (string, error)
	// Withholds, unless nil, reports whether a change to a file, among those that a call has staged, would not take effect.
	Withholds func(ctx context.Context, path string, staged []vfs.Change) (bool, error)
	// Halt, unless nil, ends whatever an earlier holder of the run started for a call.
	Halt func(ctx context.Context, operationID string)
	Log  *slog.Logger
}
