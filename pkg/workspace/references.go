package workspace

import (
	"context"
	"fmt"

	"warren/pkg/fault"
	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// Reference is a file whose contents are in the blob store already.
type Reference struct {
	Path string
	vfs.Content
}

// References returns the file that a mount has at a path, or those under it. There may be none.
func (c *CompositeFilesystem) References(ctx context.Context, mount, path string) ([]Reference, error) {
	path, err := cleanPath(path)
	if err != nil {
		return nil, err
	}
	t := c.treeAt(mount)
	rows, err := t.rowsAt(ctx, t.q, path, MaxFilesPerChange)
	return referencesTo(rows), err
}

// rowsAt returns the file at a clean path, or the first of those under it.
func (t *tree) rowsAt(ctx context.Context, q *db.Queries, path string, most int) ([]db.FileVersion, error) {
	rows, err := t.rows(ctx, q, path, path+"\x01", 1)
	if from, to := span(path); err == nil && len(rows) == 0 {
		return t.rows(ctx, q, from, to, most)
	}
	return rows, err
}

func referencesTo(rows []db.FileVersion) (files []Reference) {
	for _, row := range rows {
		files = append(files, Reference{Path: row.Path, Content: *contentOf(&row)})
	}
	return files
}

// Pin keeps files' contents under a name until [Unpin], whatever becomes of the trees that they are from.
// The caller has those locked, or accepts a Stale fault if one has just been erased.
func Pin(ctx context.Context, tx *db.Queries, name string, files []Reference) error {
	if len(files) == 0 {
		return nil
	}
	head, err := tx.AdvanceTree(ctx, db.AdvanceTreeParams{ID: pinnedTreeID(name)})
	for i := 0; err == nil && i < len(files); i++ {
		file := files[i]
		if err = checkStored(ctx, tx, file); err == nil {
			err = tx.AddFileVersion(ctx, db.AddFileVersionParams{
				TreeID: pinnedTreeID(name), Path: file.Path, AddedIn: head.Head, ModifiedAt: head.ChangedAt,
				Version: file.Version, Size: file.Size, BlobKey: file.BlobKey, Executable: file.Executable, Untrusted: file.Untrusted,
			})
		}
	}
	if err != nil {
		return fmt.Errorf("pin the files of %s: %w", name, err)
	}
	return nil
}

func checkStored(ctx context.Context, tx *db.Queries, file Reference) error {
	if !file.Began.IsZero() {
		return checkFresh(&file.Content)
	}
	kept, err := tx.BlobIsReferenced(ctx, file.BlobKey)
	if err == nil && !kept {
		return fault.New(fault.Stale, "file_changed", "%s has been erased", file.Path)
	}
	return err
}

// Pinned returns the files that are kept under a name, by path.
func Pinned(ctx context.Context, q *db.Queries, name string) ([]Reference, error) {
	from, to := span("")
	rows, err := (&tree{id: pinnedTreeID(name), at: Latest}).rows(ctx, q, from, to, MaxFilesPerChange)
	return referencesTo(rows), err
}

// Unpin ends what [Pin] began, if it did.
func Unpin(ctx context.Context, tx *db.Queries, name string) error {
	return erase(ctx, tx, pinnedTreeID(name))
}

// pinnedTreeID is never that of a definition, a template or a personal tree, which all start with an id.
func pinnedTreeID(name string) string { return "pinned/" + name }
