package workspace

import (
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
	path, err := c.writable(path)
	if err != nil {
		return vfs.File{}, err
	}
	tree := c.treeOf(path)
	content, err := tree.put(ctx, path, r)
	if err != nil {
		return vfs.File{}, err
	}
	changes, err := tree.changeTo(ctx, path, base, content)
	if err == nil && len(changes) > 0 {
		_, err = c.commit(ctx, "write", changes...)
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
	_, err = c.commit(ctx, "delete", vfs.Change{Path: file.Path, Base: base})
	return err
}

// DeleteAll removes a file, or a folder and all that is in it, as one revision.
func (c *CompositeFilesystem) DeleteAll(ctx context.Context, path string) error {
	_, rows, err := c.filesAt(ctx, path)
	if err != nil {
		return err
	}
	changes := make([]vfs.Change, len(rows))
	for i, row := range rows {
		changes[i] = vfs.Change{Path: row.Path, Base: row.Version}
	}
	_, err = c.commit(ctx, "delete", changes...)
	return err
}

// Move renames a file or a folder. It copies no bytes and replaces nothing.
func (c *CompositeFilesystem) Move(ctx context.Context, from, to string) error {
	from, rows, err := c.filesAt(ctx, from)
	if err != nil {
		return err
	}
	switch existing, err := c.Stat(ctx, to); {
	case err == nil:
		return fault.New(fault.Conflict, "file_exists", "%s already exists", existing.Path)
	case !fault.Is(err, fault.NotFound):
		return err
	}
	changes := make([]vfs.Change, 0, 2*len(rows))
	for _, row := range rows {
		target, err := c.writable(to + strings.TrimPrefix(row.Path, from))
		if err != nil {
			return err
		}
		if row.Path != from && within(target, from) {
			return badPath("%s can't be moved into itself", from)
		}
		changes = append(changes, vfs.Change{Path: row.Path, Base: row.Version}, vfs.Change{Path: target, To: contentOf(&row)})
	}
	_, err = c.commit(ctx, "move", changes...)
	return err
}

// filesAt returns a clean path with the stored file at it, or the stored files under it.
func (c *CompositeFilesystem) filesAt(ctx context.Context, path string) (string, []db.FileVersion, error) {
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
	tree := c.treeOf(entry.Path)
	rows, err := tree.rows(ctx, tree.q, from, to, MaxFilesPerChange+1)
	switch {
	case err != nil:
		return "", nil, err
	case len(rows) == 0: // Stat found something, and only transcripts have no rows.
		return "", nil, c.transcripts.readOnly()
	case len(rows) > MaxFilesPerChange:
		return "", nil, fault.New(fault.TooLarge, "too_many_files", "%s has more than %d files; take its subfolders one at a time", entry.Path, MaxFilesPerChange)
	}
	return entry.Path, rows, nil
}
