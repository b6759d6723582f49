package personal

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"warren/pkg/archive"
	"warren/pkg/checkout"
	"warren/pkg/fault"
	"warren/pkg/projection"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// side is the workspace for one pass, as a [projection.Workspace].
type side struct {
	*Instance
	stage vfs.Stage
	// stamp is the last that was given out.
	stamp workspace.Stamp
}

func (s *side) Stamp(ctx context.Context) (_ string, err error) {
	s.stamp, err = s.files.Stamp(ctx)
	return fmt.Sprint(s.stamp.Definition, s.stamp.Personal, s.stamp.Changed), err
}

func (s *side) Held(ctx context.Context, stamp, file, version string) (bool, error) {
	var since workspace.Stamp
	if _, err := fmt.Sscan(stamp, &since.Definition, &since.Personal); err != nil {
		return false, err
	}
	return s.files.Held(ctx, since, file, version)
}

func (s *side) Files(ctx context.Context) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		files, err := s.list(ctx)
		if err != nil {
			yield(vfs.File{}, err)
			return
		}
		for _, file := range files {
			if !yield(file, nil) {
				return
			}
		}
	}
}

// list also marks what has been learned as private, before it is in the folder for a sync to send.
func (s *side) list(ctx context.Context) (files []vfs.File, _ error) {
	held := holdings{names: map[string]bool{}}
	var learned []string
	for file, err := range s.files.Walk(ctx, "") {
		if err != nil {
			return nil, err
		}
		// A skill that is installed must not bring a .git whose configuration runs something.
		if archive.Clutter(file.Path) != "" {
			continue
		}
		files = append(files, file)
		held.add(file)
		_, known := s.saved.Bases[file.Path]
		if !known && file.Mount == vfs.MountPersonal && slices.Contains(workspace.Mounts(file.Path), vfs.MountDefinition) {
			learned = append(learned, file.Path)
		}
	}
	// A projection would take the rest out of the folder.
	if len(files) > projection.MaxFiles {
		return nil, fault.New(fault.Conflict, "too_many_files", "the workspace has %d files, and a folder is kept in step with at most %d; delete some in the console", len(files), projection.MaxFiles)
	}
	s.scope.held = held
	if err := checkout.KeepPrivate(s.root, learned); err != nil {
		return nil, fault.New(fault.Conflict, "folder_unwritable", "%v", err)
	}
	return files, nil
}

func (s *side) Write(ctx context.Context, file, base string, executable bool, content io.Reader) error {
	err := s.stage.WriteMode(ctx, file, base, executable, content)
	// A projection answers a refusal by putting the workspace's version back, and this may be a day's work.
	if refusal, ok := fault.As(err); ok && refusal.Kind != fault.Stale && base != "" {
		return fmt.Errorf("take in %s: %s", file, refusal.Message)
	}
	return err
}

func (s *side) Delete(ctx context.Context, file, base string) error {
	return s.stage.Delete(ctx, file, base)
}
