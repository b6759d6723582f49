package host

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"

	"warren/pkg/archive"
	"warren/pkg/extract"
	"warren/pkg/fault"
	"warren/pkg/personal"
	"warren/pkg/tool"
	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// disk is the machine's files as one call of a file tool sees them. It writes at once, and stages nothing.
type disk struct {
	// FS is the workspace, which may have only some of the folder.
	vfs.FS
	machine *Machine
	hides   func(path string) bool
	hid     bool
	// shown is as in [tool.Env].
	shown map[string]string
}

// Stat prefers the workspace's copy, which has the text that was extracted from it.
func (d *disk) Stat(ctx context.Context, name string) (vfs.File, error) {
	place, err := d.machine.Resolve(name)
	if err != nil {
		return vfs.File{}, err
	}
	info, err := place.Lstat()
	if err != nil {
		return vfs.File{}, explain(place, err)
	}
	if d.machine.Versions(place) && info.Mode().IsRegular() {
		if file, err := d.FS.Stat(ctx, place.Name); err == nil && !file.Folder && file.Size == info.Size() {
			return file, nil
		}
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return vfs.File{}, tool.Mistake("%s is not a plain file", place.Path())
	}
	return describe(place, info), nil
}

func describe(place personal.Place, info fs.FileInfo) vfs.File {
	file := vfs.File{Path: place.Path(), Folder: info.IsDir(), Mount: vfs.MountPersonal, Modified: info.ModTime()}
	if info.Mode().IsRegular() {
		file.Size, file.Version = info.Size(), fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		file.Open = func(context.Context) (io.ReadSeekCloser, error) {
			opened, err := place.Open()
			if err != nil {
				return nil, explain(place, err)
			}
			return opened, nil
		}
	}
	return file
}

// List also names links, which lead somewhere only when a call names them.
func (d *disk) List(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return d.traverse(ctx, folder, false)
}

// Walk follows no link, and enters version control and dependencies only if it starts there.
func (d *disk) Walk(ctx context.Context, folder string) iter.Seq2[vfs.File, error] {
	return d.traverse(ctx, folder, true)
}

func (d *disk) traverse(ctx context.Context, folder string, deep bool) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		start, err := d.machine.Resolve(folder)
		if err == nil {
			err = d.walk(ctx, start, deep, func(file vfs.File) bool { return yield(file, nil) })
		}
		if err != nil {
			yield(vfs.File{}, err)
		}
	}
}

func (d *disk) walk(ctx context.Context, start personal.Place, deep bool, visit func(vfs.File) bool) error {
	root, err := os.OpenRoot(start.Root)
	if err != nil {
		return explain(start, err)
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), start.Name, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == start.Name && err != nil:
			return explain(start, err)
		case name == start.Name && !entry.IsDir():
			return tool.Mistake("%s is a file, not a folder", start.Path())
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case name == start.Name || err != nil:
			return nil //nolint:nilerr // One folder that can't be read does not end a search.
		}
		place := start
		place.Name = name
		shown := d.shows(place)
		if info, err := entry.Info(); err == nil && shown && (!deep || info.Mode().IsRegular()) && !visit(describe(place, info)) {
			return fs.SkipAll
		}
		// Rules know the agent's folder by other paths than an allowed directory that it is in would give.
		if entry.IsDir() && (!deep || !shown || archive.Clutter(entry.Name()) != "" || place.Real() == d.machine.Folder()) {
			return fs.SkipDir
		}
		return nil
	})
}

func (d *disk) shows(place personal.Place) bool {
	if place.Path() == path.Dir(workspace.SettingsPath) || d.machine.Guards(place.Real()) {
		return false
	}
	hidden := d.hides(place.Path())
	d.hid = d.hid || hidden
	return !hidden
}

// Write replaces a file whole or not at all, and keeps its mode.
func (d *disk) Write(ctx context.Context, name, base string, content io.Reader) error {
	place, err := d.machine.Resolve(name)
	if err != nil {
		return err
	}
	shown, approved := d.shown[place.Path()]
	switch now, err := d.Stat(ctx, name); {
	case err != nil && !fault.Is(err, fault.NotFound):
		return err
	case now.Version != base, approved && now.Version != shown:
		return workspace.Changed(place.Path())
	case now.Size > 0 && !isText(place):
		return tool.Mistake("%s is not text that you can read, and replacing it could not be undone; write a new file beside it", place.Path())
	}
	if err := replace(place, content); err != nil {
		return explain(place, err)
	}
	return nil
}

// isText is false for a document too, which a model that has read what it says may take for text.
func isText(place personal.Place) bool {
	file, err := place.Open()
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, vfs.SniffSize))
	return err == nil && vfs.BinaryType(start) == "" && !extract.IsDocument(place.Name, start)
}

func replace(place personal.Place, content io.Reader) error {
	root, err := os.OpenRoot(place.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(path.Dir(place.Name), 0o755); err != nil {
		return err
	}
	mode, next := fs.FileMode(0o644), path.Join(path.Dir(place.Name), ".warren-"+rand.Text())
	old, missing := root.Lstat(place.Name)
	if missing == nil {
		mode = old.Mode().Perm()
	}
	file, err := root.OpenFile(next, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if missing == nil {
		_ = file.Chmod(mode) // The umask has cut it down. Not every file system has modes.
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = root.Rename(next, place.Name)
	}
	if err != nil {
		_ = root.Remove(next) // The first error is the one to tell.
	}
	return err
}

func explain(place personal.Place, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fault.New(fault.NotFound, "file_not_found", "%s does not exist", place.Path())
	}
	return tool.Mistake("%v", err)
}
