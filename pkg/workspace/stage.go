package workspace

import (
	"cmp"
	"context"
	"io"
	"iter"
	"slices"
	"sync/atomic"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

// stage collects writes for someone else's transaction to [CompositeFilesystem.Apply].
type stage struct {
	workspace *CompositeFilesystem
	changes   []vfs.Change
	// These are atomic because a tool may search in parallel.
	showedDefinition, openedUntrusted atomic.Bool
}

// Stage returns a view that can read the workspace and stage writes, and nothing more.
func (c *CompositeFilesystem) Stage() vfs.Stage {
	return &stage{workspace: c}
}

func (s *stage) Stat(ctx context.Context, path string) (vfs.File, error) {
	file, err := s.workspace.Stat(ctx, path)
	return s.show(file), err
}

func (s *stage) List(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return s.showAll(s.workspace.List(ctx, folder))
}

func (s *stage) Walk(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return s.showAll(s.workspace.Walk(ctx, folder))
}

func (s *stage) Find(ctx context.Context, folder, ending string) iter.Seq2[vfs.File, error] {
	return s.showAll(s.workspace.Find(ctx, folder, ending))
}

// show is what every description passes on its way to a tool.
func (s *stage) show(file vfs.File) vfs.File {
	if file.Mount == vfs.MountDefinition {
		s.showedDefinition.Store(true)
	}
	if open := file.Open; file.Untrusted {
		file.Open = func(ctx context.Context) (io.ReadSeekCloser, error) {
			s.openedUntrusted.Store(true)
			return open(ctx)
		}
	}
	return file
}

func (s *stage) showAll(files iter.Seq2[vfs.File, error]) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		files(func(file vfs.File, err error) bool { return yield(s.show(file), err) })
	}
}

func (s *stage) ShowedDefinition() bool {
	return s.showedDefinition.Load()
}

func (s *stage) OpenedUntrusted() bool {
	return s.openedUntrusted.Load()
}

func (s *stage) Write(ctx context.Context, path, base string, content io.Reader) error {
	return s.write(ctx, path, base, content, func(*vfs.Content) {})
}

func (s *stage) WriteMode(ctx context.Context, path, base string, executable bool, content io.Reader) error {
	return s.write(ctx, path, base, content, func(stored *vfs.Content) { stored.Executable, stored.KeepsMode = executable, false })
}

func (s *stage) write(ctx context.Context, path, base string, r io.Reader, setMode func(*vfs.Content)) error {
	path, tree, err := s.workspace.destination(ctx, path)
	if err != nil {
		return err
	}
	content, err := tree.put(ctx, path, r)
	if err != nil {
		return err
	}
	setMode(content)
	changes, err := tree.changeTo(ctx, path, base, content)
	if err == nil {
		s.replace(path, changes...)
	}
	return err
}

func (s *stage) Delete(ctx context.Context, path, base string) error {
	file, err := s.Stat(ctx, path)
	if fault.Is(err, fault.NotFound) || err == nil && file.Folder {
		return nil
	}
	if err == nil {
		_, err = s.workspace.writable(file.Path)
	}
	if err := cmp.Or(err, s.workspace.checkWritable(s.workspace.treeAt(file.Mount)), checkBase(file.Path, base, file.Version)); err != nil {
		return err
	}
	s.replace(file.Path, vfs.Change{Path: file.Path, Mount: file.Mount, Base: base})
	return nil
}

func (s *stage) replace(path string, changes ...vfs.Change) {
	s.changes = append(slices.DeleteFunc(s.changes, func(earlier vfs.Change) bool { return earlier.Path == path }), changes...)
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

// changeTo returns no change if the file is like this already, so that history
// holds no empty diffs. It refuses a base that is stale, as the commit would.
func (t *tree) changeTo(ctx context.Context, path, base string, content *vfs.Content) ([]vfs.Change, error) {
	current, err := t.file(ctx, path)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return nil, err
	}
	err = checkBase(path, base, current.Version)
	same := current.Version == content.Version && (content.KeepsMode || current.Executable == content.Executable)
	if err == nil && !same {
		return []vfs.Change{{Path: path, Mount: t.mount, Base: base, To: content}}, nil
	}
	t.discard(ctx, content)
	// A command reports a change until it sees it in the workspace.
	if same && !content.KeepsMode {
		return nil, nil
	}
	return nil, err
}
