package workspace

import (
	"context"
	"iter"
	"slices"
	"strings"

	"warren/pkg/vfs"
)

// scanBatch is how many rows a listing reads at a time.
const scanBatch = 256

// List yields the files and folders directly in a folder, by path. A folder
// sorts as if its path ended in a slash.
func (c *CompositeFilesystem) List(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return c.ListFrom(ctx, folder, "")
}

// ListFrom is List without the entries before the one that has this [Cursor].
func (c *CompositeFilesystem) ListFrom(ctx context.Context, folder, cursor string) iter.Seq2[vfs.File, error] {
	return c.traverse(ctx, folder, cursor, false)
}

// Cursor is where an entry sorts in a listing.
func Cursor(entry vfs.File) string {
	if entry.Folder {
		return entry.Path + "/"
	}
	return entry.Path
}

// Walk yields every file under a folder, by path. Transcripts are left out
// unless the folder is among them, since they repeat whatever a search is for.
func (c *CompositeFilesystem) Walk(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return c.WalkFrom(ctx, folder, "")
}

// WalkFrom is Walk without the files before a path.
func (c *CompositeFilesystem) WalkFrom(ctx context.Context, folder, from string) iter.Seq2[vfs.File, error] {
	return c.traverse(ctx, folder, from, true)
}

func (c *CompositeFilesystem) traverse(ctx context.Context, folder, cursor string, deep bool) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		start, err := c.Stat(ctx, folder)
		if err == nil && !start.Folder {
			err = isFile(start.Path)
		}
		if err != nil {
			yield(vfs.File{}, err)
			return
		}
		sources := c.sourcesUnder(start.Path)
		if deep && start.Path == "" {
			sources = []source{c.definition, c.personal}
		}

		prefix, end := span(start.Path)
		for next, more := max(prefix, cursor), true; more; {
			files, err := scan(ctx, sources, next, end, scanBatch)
			if err != nil {
				yield(vfs.File{}, err)
				return
			}
			more = len(files) == scanBatch
			for _, file := range files {
				if file.Path < next {
					continue
				}
				// No path has a control character, so none sorts between these two.
				next = file.Path + "\x01"
				if name, _, nested := strings.Cut(file.Path[len(prefix):], "/"); nested && !deep {
					// Jump over the rest of the subfolder, however large it is.
					file = c.folder(prefix+name, file.Mount)
					_, next = span(file.Path)
				}
				if !vfs.Within(file.Path, reservedFolder) && !yield(file, nil) {
					return
				}
			}
		}
	}
}

// WalkMount yields every file of one mount by path, with the settings and with
// personal files that the definition's are in front of.
func (c *CompositeFilesystem) WalkMount(ctx context.Context, mount string) iter.Seq2[vfs.File, error] {
	if mount == vfs.MountTranscripts {
		return walk(ctx, c.transcripts, "")
	}
	return walk(ctx, c.treeAt(mount), "")
}

// WalkDefinition is WalkMount for the definition at a revision. Only an editor can choose one.
func (c *CompositeFilesystem) WalkDefinition(ctx context.Context, revision int64) iter.Seq2[vfs.File, error] {
	return walk(ctx, c.definition.pinned(revision), "")
}

func walk(ctx context.Context, from source, folder string) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		for next, end := span(folder); ; {
			files, err := from.scan(ctx, next, end, scanBatch)
			if err != nil {
				yield(vfs.File{}, err)
				return
			}
			for _, file := range files {
				if next = file.Path + "\x01"; !yield(file, nil) {
					return
				}
			}
			if len(files) < scanBatch {
				return
			}
		}
	}
}

// scan merges the sources' files with from <= path < to. Of two with one path, it keeps the earlier source's.
func scan(ctx context.Context, sources []source, from, to string, most int) ([]vfs.File, error) {
	var merged []vfs.File
	for _, source := range sources {
		files, err := source.scan(ctx, from, to, most)
		if err != nil {
			return nil, err
		}
		merged = append(merged, files...)
	}
	slices.SortStableFunc(merged, func(a, b vfs.File) int { return strings.Compare(a.Path, b.Path) })
	merged = slices.CompactFunc(merged, func(a, b vfs.File) bool { return a.Path == b.Path })
	return merged[:min(len(merged), most)], nil
}
