package personal

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/projection"
	"warren/pkg/workspace"
)

// openFolder never takes the loss of a whole folder, or of a whole workspace, for the deletion of its files.
func (i *Instance) openFolder(ctx context.Context) error {
	now, err := os.Lstat(i.folder)
	if err != nil || !now.IsDir() {
		return fault.New(fault.Conflict, "folder_missing", "%s is no longer there; put it back, or make an empty one to have its files restored", i.folder)
	}
	if i.root != nil {
		if opened, err := i.root.Stat("."); err != nil || !os.SameFile(opened, now) {
			i.closeFolder()
		}
	}
	stamp, err := i.files.Stamp(ctx)
	if err != nil {
		return err
	}
	emptied := i.isEmpty() && slices.ContainsFunc(slices.Collect(maps.Keys(i.saved.Bases)), isVisible)
	if emptied {
		i.notify(ctx, "The folder had been emptied, so the agent's files were restored. To start afresh, stop Warren and also delete "+i.state)
	}
	if emptied || stamp.Definition < i.saved.Stamp.Definition || stamp.Personal < i.saved.Stamp.Personal {
		i.closeFolder()
		err := i.save(func(s *saved) {
			s.Bases = maps.Clone(s.Bases)
			maps.DeleteFunc(s.Bases, func(name string, _ projection.Content) bool { return !emptied || i.lacks(name) })
			if s.SettingsFile != "" && i.lacks(workspace.SettingsPath) {
				s.SettingsVersion = ""
			}
		})
		if err != nil {
			return err
		}
	}
	if i.root != nil {
		return nil
	}
	if i.directory, err = projection.ResumeFolder(i.folder, i.saved.Bases, i.takesPart); err == nil {
		i.root, err = os.OpenRoot(i.folder)
	}
	if err != nil {
		i.closeFolder()
		return fault.New(fault.Conflict, "folder_missing", "the folder can't be opened: %v", err)
	}
	return nil
}

func (i *Instance) closeFolder() {
	if i.directory != nil {
		i.directory.Close()
	}
	if i.root != nil {
		i.root.Close()
	}
	i.directory, i.root = nil, nil
}

func (i *Instance) lacks(name string) bool {
	_, err := Place{Root: i.folder, Name: name}.Lstat()
	return err != nil
}

func isVisible(name string) bool { return !strings.HasPrefix(name, ".") }

// isEmpty does not count hidden files, which `git init` makes and `rm -r *` leaves.
func (i *Instance) isEmpty() bool {
	folder, err := os.Open(i.folder)
	if err != nil {
		return false
	}
	defer folder.Close()
	for {
		if names, err := folder.Readdirnames(1); err != nil || isVisible(names[0]) {
			return errors.Is(err, io.EOF)
		}
	}
}
