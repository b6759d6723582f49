package workspace

import (
	"cmp"
	"context"
	"io"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// MaxFilesPerChange bounds how long moving or deleting a folder locks its tree.
const MaxFilesPerChange = 50_000

// Put writes a file for a person. base is as in [vfs.Change].
func (c *CompositeFilesystem) Put(ctx context.Context, path, base string, r io.Reader) (vfs.File, error) {
	path, tree, err := c.destination(ctx, path)
	if err != nil {
		return vfs.File{}, err
	}
	content, err := tree.put(ctx, path, r)
	if err != nil {
		return vfs.File{}, err
	}
	changes, err := tree.changeTo(ctx, path, base, content)
	if err == nil && len(changes) > 0 {
		err = c.commit(ctx, "write", changes...)
	}
	// After an outage, the commit may have happened.
	if refusal, ok := fault.As(err); ok && refusal.Kind != fault.Unavailable {
		tree.discard(ctx, content)
	}
	if err != nil {
		return vfs.File{}, err
	}
	// Reading the file back could return someone else's later version.
	return tree.version(ctx, path, content.Version)
}

// Delete removes a file for a person. base is as in [vfs.Change].
func (c *CompositeFilesystem) Delete(ctx context.Context, path, base string) error {
	file, err := c.File(ctx, path)
	if err != nil {
		return err
	}
	if _, err := c.writable(file.Path); err != nil {
		return err
	}
	return c.commit(ctx, "delete", vfs.Change{Path: file.Path, Mount: file.Mount, Base: base})
}

// DeleteAll removes a file, or whatever the principal may change in a folder, as one revision.
func (c *CompositeFilesystem) DeleteAll(ctx context.Context, path string) error {
	_, files, err := c.filesAt(ctx, path)
	if err != nil {
		return err
	}
	changes := make([]vfs.Change, len(files))
	for i, file := range files {
		changes[i] = file.removal()
	}
	return c.commit(ctx, "delete", changes...)
}

// Move renames a file, or whatever the principal may change in a folder. It
// copies no bytes and replaces nothing.
func (c *CompositeFilesystem) Move(ctx context.Context, from, to string) error {
	from, files, err := c.filesAt(ctx, from)
	if err != nil {
		return err
	}
	if to, err = cleanPath(to); err != nil {
		return err
	}
	switch _, err := c.Stat(ctx, to); {
	case err == nil:
		return fault.New(fault.Conflict, "file_exists", "%s already exists", to)
	case !fault.Is(err, fault.NotFound):
		return err
	}
	home, err := c.home(ctx, to)
	if err != nil {
		return err
	}
	changes := make([]vfs.Change, 0, 2*len(files))
	for _, file := range files {
		target, err := c.writable(to + strings.TrimPrefix(file.Path, from))
		if err != nil {
			return err
		}
		if file.Path != from && vfs.Within(target, from) {
			return badPath("%s can't be moved into itself", from)
		}
		// Renaming a personal skill must not hand it to the other editors.
		mount := home.mount
		if placementOf(from) == inEither && placementOf(to) == inEither {
			mount = file.tree.mount
		}
		changes = append(changes, file.removal(), vfs.Change{Path: target, Mount: mount, To: contentOf(&file.FileVersion)})
	}
	return c.commit(ctx, "move", changes...)
}

// storedFile is a current file, and the tree that has it.
type storedFile struct {
	db.FileVersion
	tree *tree
}

func (f storedFile) removal() vfs.Change {
	return vfs.Change{Path: f.Path, Mount: f.tree.mount, Base: f.Version}
}

// filesAt returns a clean path with the file at it, or the files under it that the principal may change.
func (c *CompositeFilesystem) filesAt(ctx context.Context, path string) (string, []storedFile, error) {
	entry, err := c.Stat(ctx, path)
	if err != nil {
		return "", nil, err
	}
	if entry.Path == "" {
		return "", nil, badPath("name a file or a folder, not the whole workspace")
	}
	from, to := entry.Path, entry.Path+"\x01"
	if entry.Folder {
		from, to = span(entry.Path)
	}
	var files []storedFile
	for _, tree := range c.treesOf(entry.Path) {
		if tree.readOnly || !entry.Folder && tree.mount != entry.Mount {
			continue
		}
		rows, err := tree.rows(ctx, tree.q, from, to, MaxFilesPerChange+1)
		if err != nil {
			return "", nil, err
		}
		for _, row := range rows {
			files = append(files, storedFile{FileVersion: row, tree: tree})
		}
	}
	switch {
	case len(files) == 0 && entry.Mount == vfs.MountTranscripts:
		return "", nil, c.transcripts.readOnly()
	case len(files) == 0:
		return "", nil, cmp.Or(c.checkWritable(c.treeAt(entry.Mount)), noFile(entry.Path))
	case len(files) > MaxFilesPerChange:
		return "", nil, fault.New(fault.TooLarge, "too_many_files", "%s has more than %d files; take its subfolders one at a time", entry.Path, MaxFilesPerChange)
	}
	return entry.Path, files, nil
}
