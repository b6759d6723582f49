// Package workspace stores the files of each (principal, agent) pair.
//
// A [CompositeFilesystem] has three layers. Mounts choose where a path comes
// from: the agent's definition, the principal's personal tree, or transcripts.
// The namespace validates the path and places it under its owner. The backend
// stores the bytes.
//
// A write puts its blob first and then commits a row, so a crash between the
// two leaves only a blob that nothing refers to. Every commit is a revision
// with an author, a diff and an undo.
package workspace

import (
	"context"

	"warren/pkg/access"
	"warren/pkg/blob"
	"warren/pkg/fault"
	"warren/pkg/store"
	"warren/pkg/vfs"
)

// Opener opens workspaces.
type Opener struct {
	store *store.Store
	blobs blob.Store
}

// NewOpener returns an opener for the workspaces indexed in st and stored in blobs.
func NewOpener(st *store.Store, blobs blob.Store) *Opener {
	return &Opener{store: st, blobs: blobs}
}

// CompositeFilesystem is one workspace. None of its methods can name another.
type CompositeFilesystem struct {
	store       *store.Store
	actor       string
	definition  *tree
	personal    *tree
	transcripts *transcripts
}

// Open returns the workspace that the proof names. It reads nothing.
func (o *Opener) Open(agent access.Agent) *CompositeFilesystem {
	newTree := func(id, mount, principal string) *tree {
		return &tree{id: id, mount: mount, namespace: namespace{principal: principal, agent: agent.ID()}, q: o.store.Read(), blobs: o.blobs}
	}
	return &CompositeFilesystem{
		store:       o.store,
		actor:       agent.Principal(),
		definition:  newTree(agent.ID(), MountDefinition, agent.Owner()),
		personal:    newTree(agent.ID()+"/"+agent.Principal(), MountPersonal, agent.Principal()),
		transcripts: &transcripts{agent: agent, folder: "agents/" + agent.ID() + "/sessions", q: o.store.Read()},
	}
}

// Stat describes a file or a folder.
func (c *CompositeFilesystem) Stat(ctx context.Context, path string) (vfs.File, error) {
	path, err := cleanPath(path)
	if err != nil {
		return vfs.File{}, err
	}
	if path == "" {
		return c.folder(path), nil
	}
	file, err := c.sourceOf(path).file(ctx, path)
	if !fault.Is(err, fault.NotFound) {
		return file, err
	}
	from, to := span(path)
	inside, err := scan(ctx, c.sourcesUnder(path), from, to, 1)
	if err != nil {
		return vfs.File{}, err
	}
	if len(inside) == 0 {
		return vfs.File{}, noFile(path)
	}
	return c.folder(path), nil
}

// File describes a file, and refuses a folder.
func (c *CompositeFilesystem) File(ctx context.Context, path string) (vfs.File, error) {
	file, err := c.Stat(ctx, path)
	if err == nil && file.Folder {
		return vfs.File{}, isFolder(file.Path)
	}
	return file, err
}

// Version describes contents that a file has or once had.
func (c *CompositeFilesystem) Version(ctx context.Context, path, version string) (vfs.File, error) {
	path, err := cleanPath(path)
	if err != nil {
		return vfs.File{}, err
	}
	return c.treeOf(path).version(ctx, path, version)
}

// Defined describes a file of the definition as it was at a revision.
func (c *CompositeFilesystem) Defined(ctx context.Context, path string, revision int64) (vfs.File, error) {
	path, err := cleanPath(path)
	if err != nil {
		return vfs.File{}, err
	}
	return c.definition.fileAt(ctx, path, revision)
}

func (c *CompositeFilesystem) folder(path string) vfs.File {
	mount := c.treeOf(path).mount
	if within(path, c.transcripts.folder) {
		mount = MountTranscripts
	}
	return vfs.File{Path: path, Folder: true, Mount: mount}
}
