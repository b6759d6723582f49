package personal

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"warren/pkg/fault"
	"warren/pkg/projection"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// syncSettings is apart from the projection, since a workspace keeps what settings say and not how.
// The file is made only once they have been changed, and deleting it changes nothing.
// If both sides have changed, the file holds and the other is in the history.
func (i *Instance) syncSettings(ctx context.Context, cause workspace.Cause) error {
	content, err := i.readSettings()
	if err != nil {
		return err
	}
	settings, version, err := i.files.Settings(ctx, workspace.Latest)
	switch {
	case err != nil:
	case content != nil && digest(content) != i.saved.SettingsFile:
		version, err = i.takeSettings(ctx, cause, content, version)
	case version != i.saved.SettingsVersion:
		content, err = i.writeSettings(settings, content)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return i.save(func(s *saved) { s.SettingsFile, s.SettingsVersion = digest(content), version })
}

// readSettings returns nil if there is no file.
func (i *Instance) readSettings() (content []byte, _ error) {
	info, err := i.root.Stat(workspace.SettingsPath)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && (!info.Mode().IsRegular() || info.Size() > workspace.MaxSettingsSize):
		err = fmt.Errorf("it must be a plain file of at most %d KiB", workspace.MaxSettingsSize>>10)
	case err == nil:
		content, err = i.root.ReadFile(workspace.SettingsPath)
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "invalid_file", "%s can't be read: %v", workspace.SettingsPath, err)
	}
	return content, nil
}

func (i *Instance) takeSettings(ctx context.Context, cause workspace.Cause, content []byte, base string) (version string, _ error) {
	settings, err := workspace.ParseSettings(content)
	if err != nil {
		return "", err
	}
	changes, err := i.files.StageSettings(ctx, settings, base)
	if err != nil || len(changes) == 0 {
		return base, err
	}
	return changes[0].To.Version, i.apply(ctx, cause, changes)
}

func (i *Instance) writeSettings(settings workspace.Settings, old []byte) ([]byte, error) {
	content, err := json.MarshalIndent(settings, "", "  ")
	content = append(content, '\n')
	if plain, _ := io.ReadAll(vfs.Text(bytes.NewReader(old))); err == nil && old != nil && !json.Valid(plain) {
		// It has comments, which writing it anew would drop.
		err = i.root.Rename(workspace.SettingsPath, projection.ConflictName(workspace.SettingsPath, func(name string) bool { return !i.lacks(name) }))
	}
	if err == nil {
		const next = workspace.SettingsPath + ".next"
		_ = i.root.Remove(next) // It could be a link to one of the person's files.
		err = cmp.Or(i.root.MkdirAll(path.Dir(next), 0o755), i.root.WriteFile(next, content, 0o644))
		if err == nil {
			err = i.root.Rename(next, workspace.SettingsPath)
		}
	}
	if err != nil {
		return nil, fault.New(fault.Conflict, "folder_unwritable", "%s can't be written: %v", workspace.SettingsPath, err)
	}
	return content, nil
}

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
