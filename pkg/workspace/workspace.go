// Package workspace stores the files of each (principal, agent) pair.
//
// A [CompositeFilesystem] has three layers. Mounts choose where a path comes
// from: the agent's definition, the principal's personal tree, or transcripts.
// The namespace validates the path and places it under its owner. The backend
// stores the bytes.
//
// What the definition is depends on the principal's level: the draft for editors,
// and the published version for the rest, whose own skills, subagents and
// knowledge lie beside it in their personal trees. With only "run" it is there
// for the agent, and not for the person.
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
	// rows is nil unless definitions are cached.
	rows *rowCache
}

// NewOpener returns an opener for the workspaces indexed in st and stored in blobs.
func NewOpener(st *store.Store, blobs blob.Store) *Opener {
	return &Opener{store: st, blobs: blobs}
}

// CompositeFilesystem is one workspace. None of its methods can name another.
type CompositeFilesystem struct {
	store *store.Store
	agent access.Agent
	// definition is what this view shows of it, and occupied is what the agent
	// sees, whose names a personal file may not take.
	definition, occupied *tree
	personal             *tree
	transcripts          *transcripts
}

// Open returns the workspace that the proof names, as its principal sees it. It reads nothing.
func (o *Opener) Open(agent access.Agent) *CompositeFilesystem {
	c := o.OpenForRun(agent, agent.Published())
	if c.transcripts.withTemporary = true; agent.Level() < access.Fork {
		c.definition = c.definition.hidden()
	}
	return c
}

// OpenForRun returns the workspace as the agent sees it. Unless the principal
// is an editor, its definition stays as it was at the revision.
func (o *Opener) OpenForRun(agent access.Agent, revision int64) *CompositeFilesystem {
	newTree := func(id, mount, principal string) *tree {
		return &tree{
			id: id, mount: mount, at: Latest, namespace: namespace{principal: principal, agent: agent.ID()},
			store: o.store, q: o.store.Read(), blobs: o.blobs,
		}
	}
	definition := newTree(agent.ID(), vfs.MountDefinition, agent.Owner())
	if definition.rowCache, definition.cachedAt = o.rows, revision; agent.Level() < access.Edit {
		definition = definition.pinned(revision)
	}
	personal := newTree(personalTreeID(agent.ID(), agent.Principal()), vfs.MountPersonal, agent.Principal())
	personal.readOnly = agent.Level() < access.Use
	return &CompositeFilesystem{
		store: o.store, agent: agent, definition: definition, occupied: definition, personal: personal,
		transcripts: &transcripts{agent: agent, folder: "agents/" + agent.ID() + "/sessions", q: o.store.Read()},
	}
}

func personalTreeID(agentID, principal string) string {
	return agentID + "/" + principal
}

// PersonalID names the personal tree, for rows that go with it.
func (c *CompositeFilesystem) PersonalID() string { return c.personal.id }

// Proof is the one that it was opened with.
func (c *CompositeFilesystem) Proof() access.Agent { return c.agent }

// Clean returns the one spelling of a path, which is what rules are matched against.
func (*CompositeFilesystem) Clean(path string) (string, error) {
	return cleanPath(path)
}

// Stat describes a file or a folder.
func (c *CompositeFilesystem) Stat(ctx context.Context, path string) (vfs.File, error) {
	path, err := cleanPath(path)
	if err != nil {
		return vfs.File{}, err
	}
	if path == "" {
		return c.folder(path, vfs.MountPersonal), nil
	}
	// A well-known name can be only one of the two.
	if known, isKnown := wellKnown[path]; !known.folder {
		if file, err := merged(c.sourcesOf(path)).file(ctx, path); isKnown || !fault.Is(err, fault.NotFound) {
			return file, err
		}
	}
	from, to := span(path)
	inside, err := scan(ctx, c.sourcesUnder(path), from, to, 1)
	if err != nil {
		return vfs.File{}, err
	}
	if len(inside) == 0 {
		return vfs.File{}, noFile(path)
	}
	return c.folder(path, inside[0].Mount), nil
}

// File describes a file, and refuses a folder.
func (c *CompositeFilesystem) File(ctx context.Context, path string) (vfs.File, error) {
	file, err := c.Stat(ctx, path)
	if err == nil && file.Folder {
		return vfs.File{}, isFolder(file.Path)
	}
	return file, err
}

// Version describes contents that a file has or, in a tree whose history the principal sees, once had.
func (c *CompositeFilesystem) Version(ctx context.Context, path, version string) (vfs.File, error) {
	path, err := cleanPath(path)
	if err != nil {
		return vfs.File{}, err
	}
	return first(c.treesOf(path), func(tree *tree) (vfs.File, error) { return tree.version(ctx, path, version) })
}

func (c *CompositeFilesystem) folder(path, mount string) vfs.File {
	trees := c.treesOf(path)
	return vfs.File{Path: path, Folder: true, Mount: mount, ReadOnly: trees[len(trees)-1].readOnly || vfs.Within(path, c.transcripts.folder)}
}

// first returns the first file that is found.
func first[Source any](sources []Source, find func(Source) (vfs.File, error)) (file vfs.File, err error) {
	for _, source := range sources {
		if file, err = find(source); !fault.Is(err, fault.NotFound) {
			break
		}
	}
	return file, err
}
