package tool

import (
	"cmp"
	"context"

	"warren/pkg/fault"
	"warren/pkg/vfs"
)

// Sight is which versions of the definition's files a conversation knows. Editors
// share those, so a model that replaces one must have seen what it replaces.
type Sight struct {
	// Earlier is from the calls before this one, and New is from this one. Both are by path.
	Earlier, New map[string]string
	// Pinned describes a file as it was when the run began, which is what the model is taken to know otherwise.
	Pinned func(ctx context.Context, path string) (vfs.File, error)
	// Definition is set by a call that can see those files by other means than its Files.
	Definition bool
	// Untrusted is set by a call that shows, by other means than its Files, what an untrusted conversation said.
	Untrusted bool
	// Skill is set, to its folder, by a call that loads one.
	Skill string
	// Equipped is set, to their names, by a call that chooses which folded tools are shown.
	Equipped *[]string
}

// Read notes that the model is being shown a file.
func (s *Sight) Read(file vfs.File) {
	if file.Mount == vfs.MountDefinition {
		s.note(file.Path, file.Version)
	}
}

// Wrote notes a change, unless it was made on top of one that the model has not seen.
func (s *Sight) Wrote(change vfs.Change) {
	if change.Mount == vfs.MountDefinition && change.To != nil && (change.Base == "" || cmp.Or(s.Earlier[change.Path], change.Base) == change.Base) {
		s.note(change.Path, change.To.Version)
	}
}

// Base returns the version of a file that the model takes it to have.
func (s *Sight) Base(ctx context.Context, file vfs.File) (string, error) {
	if file.Mount != vfs.MountDefinition {
		return file.Version, nil
	}
	if seen := s.Earlier[file.Path]; seen != "" {
		return seen, nil
	}
	pinned, err := s.Pinned(ctx, file.Path)
	if fault.Is(err, fault.NotFound) {
		return "", nil
	}
	return pinned.Version, err
}

func (s *Sight) note(path, version string) {
	if s.New == nil {
		s.New = map[string]string{}
	}
	s.New[path] = version
}
