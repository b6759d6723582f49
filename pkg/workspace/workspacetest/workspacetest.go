// Package workspacetest gives tests a real workspace.
package workspacetest

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/access"
	"warren/pkg/access/accesstest"
	"warren/pkg/blob"
	"warren/pkg/blob/blobtest"
	"warren/pkg/store"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Workspace is an empty workspace of a new user and agent.
type Workspace struct {
	*workspace.CompositeFilesystem
	Agent  access.Agent
	Opener *workspace.Opener
	Blobs  blob.Store

	store *store.Store
	t     testing.TB
}

// New returns a workspace in st, with its blobs on disk.
func New(t testing.TB, st *store.Store) *Workspace {
	t.Helper()
	agent := accesstest.Agent(accesstest.User(t, st, "user-"+rand.Text()), t, st)
	blobs := blobtest.Disk(t)
	opener := workspace.NewOpener(st, blobs)
	return &Workspace{CompositeFilesystem: opener.Open(agent), Agent: agent, Opener: opener, Blobs: blobs, store: st, t: t}
}

// Write stores a file as a person would.
func (w *Workspace) Write(path, content string) vfs.File {
	w.t.Helper()
	file, err := w.Put(w.t.Context(), path, vfs.AnyVersion, strings.NewReader(content))
	require.NoError(w.t, err)
	return file
}

// WriteMany gives each path the same contents, in one revision and one blob.
func (w *Workspace) WriteMany(content string, paths ...string) {
	w.t.Helper()
	stage := w.Stage()
	require.NoError(w.t, stage.Write(w.t.Context(), paths[0], "", strings.NewReader(content)))
	changes := make([]vfs.Change, len(paths))
	for i, path := range paths {
		changes[i] = vfs.Change{Path: path, To: stage.Changes()[0].To}
	}
	require.NoError(w.t, w.Commit(changes))
}

// Commit applies staged changes.
func (w *Workspace) Commit(changes []vfs.Change) error {
	return w.store.Tx(w.t.Context(), func(tx *db.Queries) error {
		return w.Apply(w.t.Context(), tx, workspace.Cause{Reason: "test"}, changes)
	})
}

// Read returns a file that must exist.
func (w *Workspace) Read(path string) string {
	w.t.Helper()
	file, err := w.File(w.t.Context(), path)
	require.NoError(w.t, err)
	content, err := file.ReadAll(w.t.Context())
	require.NoError(w.t, err)
	return string(content)
}

// History returns the newest revisions first.
func (w *Workspace) History() []workspace.Revision {
	w.t.Helper()
	revisions, err := w.Revisions(w.t.Context(), "", workspace.RevisionCursor{}, 1000)
	require.NoError(w.t, err)
	return revisions
}
