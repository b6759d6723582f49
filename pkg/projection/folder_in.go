package projection

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

const (
	// incomingName holds a file until it is whole, so that no program sees half of one.
	incomingName = ".warren-incoming"
	blockSize    = 4096
)

// delivery is a plan that is being carried out.
type delivery struct {
	// stamp becomes the folder's once nothing is wanted. It is empty if a file could not be placed.
	stamp  string
	wanted map[string]Content
	// incoming is the file that is arriving, and failure is why it can't be kept.
	incoming *os.File
	failure  error
}

// Plan implements [Directory].
func (f *Folder) Plan(_ context.Context, listing Listing) ([]string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.dropIncoming()
	f.stamp, f.delivery = "", delivery{stamp: listing.Stamp, wanted: map[string]Content{}}
	f.notes.LeftOut = listing.LeftOut
	for _, entry := range listing.Committed {
		r := f.record(entry.Path)
		if i := slices.IndexFunc(r.offers, func(offer Offer) bool { return offer.Entry == entry }); i >= 0 {
			r.base, r.offers = entry.Content, r.offers[i+1:]
		}
	}

	var fitting []Entry
	given, room := make(map[string]bool, len(listing.Files)), f.room
	for _, file := range listing.Files {
		cost := (file.Size/blockSize + 1) * blockSize
		if top, _, _ := strings.Cut(file.Path, "/"); top == incomingName {
			f.notes.LeftOut.add(file.Path, "its name is reserved")
			continue
		} else if cost > room {
			f.notes.LeftOut.add(file.Path, "there is no room for it")
			continue
		}
		given[file.Path], fitting, room = true, append(fitting, file), room-cost
	}
	// These go first. Where letter case does not count, a.md would otherwise pass for the A.md that it was renamed to, and then be removed.
	for name, r := range f.records {
		if !given[name] && r.base != (Content{}) {
			f.withdraw(name, r)
		}
	}
	var wanted []string
	for _, file := range fitting {
		if r := f.record(file.Path); r.base == file.Content {
			continue
		} else if f.look(file.Path) == file.Content {
			r.base, r.offers = file.Content, nil
			continue
		}
		wanted, f.delivery.wanted[file.Path] = append(wanted, file.Path), file.Content
	}
	f.stampIfDelivered()
	return wanted, nil
}

// withdraw removes a file that the workspace no longer gives. One that has been changed here stays, as a new file.
func (f *Folder) withdraw(name string, r *record) {
	if f.look(name) == r.base && f.remove(name) != nil {
		r.kept = true
	}
	r.base, r.offers = Content{}, nil
}

// Put implements [Directory].
func (f *Folder) Put(_ context.Context, chunks []Chunk) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	d := &f.delivery
	for _, chunk := range chunks {
		content, wanted := d.wanted[chunk.Path]
		if !wanted {
			return errors.New("a file arrived that was not planned for")
		}
		if d.incoming == nil && d.failure == nil {
			d.incoming, d.failure = f.createIncoming(content.Executable)
		}
		if d.failure == nil {
			_, d.failure = d.incoming.Write(chunk.Data)
		}
		if chunk.Last {
			f.finish(chunk.Path, content)
		}
	}
	f.stampIfDelivered()
	return nil
}

func (f *Folder) stampIfDelivered() {
	if len(f.delivery.wanted) == 0 {
		f.stamp = f.delivery.stamp
	}
}

func (f *Folder) createIncoming(executable bool) (*os.File, error) {
	if err := f.root.RemoveAll(incomingName); err != nil {
		return nil, err
	}
	mode := fs.FileMode(0o644)
	if executable {
		mode = 0o755
	}
	return f.root.OpenFile(incomingName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

func (f *Folder) dropIncoming() {
	if f.delivery.incoming != nil {
		f.delivery.incoming.Close()
		_ = f.root.Remove(incomingName) // It is gone if it was placed.
	}
	f.delivery.incoming, f.delivery.failure = nil, nil
}

// finish fails one file alone, since a full disk must not keep out the command that would clear it.
func (f *Folder) finish(name string, content Content) {
	defer f.dropIncoming()
	delete(f.delivery.wanted, name)
	r, err := f.record(name), f.delivery.failure
	if err == nil {
		err = f.place(name, r, content)
	}
	if err != nil {
		for errors.Unwrap(err) != nil {
			err = errors.Unwrap(err)
		}
		f.notes.LeftOut.add(name, err.Error())
		f.withdraw(name, r)
		f.delivery.stamp = ""
		return
	}
	r.base, r.offers = content, nil
}

func (f *Folder) place(name string, r *record, content Content) (err error) {
	switch now, obstacle := f.look(name), f.obstacle(name); {
	case obstacle != "":
		err = f.setAside(obstacle)
	case now == r.base || now.Version == content.Version:
	case now == Content{}:
		f.notes.Conflicted.add(name, deletionDropped)
	default:
		err = f.setAside(name)
	}
	if err != nil {
		return err
	}
	if err := f.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	// A file that only its owner could read stays so.
	if old, err := f.root.Lstat(name); err == nil && old.Mode().IsRegular() && old.Mode().Perm()&0o077 == 0 {
		if incoming, err := f.root.Lstat(incomingName); err == nil {
			_ = f.root.Chmod(incomingName, incoming.Mode().Perm()&0o700) // Not every file system has modes.
		}
	}
	return f.root.Rename(incomingName, name)
}

const deletionDropped = "so it was not deleted"
