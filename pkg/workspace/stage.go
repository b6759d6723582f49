package workspace

import (
	"context"
	"io"
	"iter"
	"slices"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

// stage collects writes for someone else's transaction to [CompositeFilesystem.Apply].
type stage struct {
	workspace *CompositeFilesystem
	changes   []vfs.Change
}

// Stage returns a view that can read the workspace and stage writes, and nothing more.
func (c *CompositeFilesystem) Stage() vfs.Stage {
	return &stage{workspace: c}
}

func (s *stage) Stat(ctx context.Context, path string) (vfs.File, error) {
	return s.workspace.Stat(ctx, path)
}

func (s *stage) List(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return s.workspace.List(ctx, folder)
}

func (s *stage) Walk(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return s.workspace.Walk(ctx, folder)
}

func (s *stage) Write(ctx context.Context, path, base string, content io.Reader) error {
	path, err := s.workspace.writable(path)
	if err != nil {
		return err
	}
	changes, err := s.workspace.treeOf(path).prepare(ctx, path, base, content)
	if err != nil {
		return err
	}
	s.changes = append(slices.DeleteFunc(s.changes, func(earlier vfs.Change) bool { return earlier.Path == path }), changes...)
	return nil
}

func (s *stage) Changes() []vfs.Change {
	return s.changes
}

// prepare stores contents, and returns the change that puts them at path.
func (t *tree) prepare(ctx context.Context, path, base string, r io.Reader) ([]vfs.Change, error) {
	content, err := t.put(ctx, path, r)
	if err != nil {
		return nil, err
	}
	return t.changeTo(ctx, path, base, content)
}

// changeTo returns no change if the file has these contents already, so that
// history holds no empty diffs.
func (t *tree) changeTo(ctx context.Context, path, base string, content *vfs.Content) ([]vfs.Change, error) {
	if base == content.Version || base == vfs.AnyVersion {
		current, err := t.file(ctx, path)
		if err != nil && !fault.Is(err, fault.NotFound) {
			return nil, err
		}
		if current.Version == content.Version {
			return nil, nil // The collector takes the blob.
		}
	}
	return []vfs.Change{{Path: path, Base: base, To: content}}, nil
}
