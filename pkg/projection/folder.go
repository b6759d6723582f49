package projection

import (
	"context"
	"io/fs"
	"os"
	"path"
	"sync"
	"syscall"
)

// Folder is a [Directory] on this machine. It touches nothing outside its root.
type Folder struct {
	root     *os.Root
	room     int64
	closings *closings
	// scope is nil if everything takes part.
	scope Scope

	mu      sync.Mutex
	stamp   string
	records map[string]*record
	// notes are kept until they are settled.
	notes Changes
	// skipped is what the last scan did not look into, with the reason.
	skipped  map[string]string
	scans    int
	delivery delivery
}

// OpenFolder returns a folder that takes in at most room bytes of the workspace.
// Whatever it holds already counts as its own changes.
func OpenFolder(path string, room int64) (*Folder, error) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root, room: room, closings: openClosings(path), records: map[string]*record{}}, nil
}

// Close leaves the files as they are.
func (f *Folder) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.dropIncoming()
	f.closings.close()
	return f.root.Close()
}

// Basis implements [Directory].
func (f *Folder) Basis(context.Context) (Basis, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	basis := Basis{Stamp: f.stamp}
	for _, r := range f.records {
		basis.Offers = append(basis.Offers, r.offers...)
	}
	return basis, nil
}

func (f *Folder) record(name string) *record {
	r := f.records[name]
	if r == nil {
		r = &record{}
		f.records[name] = r
	}
	return r
}

// obstacle returns the folder on the way to a path that is in fact a file or a link, if any is.
func (f *Folder) obstacle(name string) string {
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		if info, err := f.root.Lstat(name[:i]); err != nil {
			return ""
		} else if !info.IsDir() {
			return name[:i]
		}
	}
	return ""
}

// look returns what is at a path now.
func (f *Folder) look(name string) Content {
	info, err := f.root.Lstat(name)
	if err != nil || f.obstacle(name) != "" {
		return Content{}
	}
	if !info.Mode().IsRegular() {
		return unknown
	}
	f.doubtClosed()
	r := f.record(name)
	r.observe(info)
	return f.content(name, r)
}

// open does not hang if the file has been swapped for a pipe.
func (f *Folder) open(name string) (*os.File, error) {
	file, err := f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		file.Close()
		return nil, fs.ErrInvalid
	}
	return file, nil
}

// remove also removes the folders that it empties, as a workspace does.
func (f *Folder) remove(name string) error {
	err := f.root.Remove(name)
	for parent := path.Dir(name); parent != "." && f.root.Remove(parent) == nil; {
		parent = path.Dir(parent)
	}
	return err
}

// setAside gives the directory's side of a conflict a free name, under which it is a new file.
func (f *Folder) setAside(name string) error {
	free := ConflictName(name, f.taken)
	if err := f.root.Rename(name, free); err != nil {
		return err
	}
	f.notes.Conflicted.add(name, "the command's version is now "+free)
	return nil
}

func (f *Folder) taken(name string) bool {
	_, err := f.root.Lstat(name)
	_, coming := f.delivery.wanted[name]
	return err == nil || coming || f.records[name] != nil
}
