package personal

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/workspace"
)

// Place is somewhere that file tools may reach. No link is on the way to it.
type Place struct {
	// Root is the folder or an allowed directory, and Name is the way from there, or ".".
	Root, Name string
	InFolder   bool
}

// Path is how rules, the model and people know it: as in the workspace if it is in the folder, and otherwise absolute.
func (p Place) Path() string {
	switch {
	case !p.InFolder:
		return path.Join(filepath.ToSlash(p.Root), p.Name)
	case p.Name == ".":
		return ""
	}
	return p.Name
}

// Real is its path on this machine.
func (p Place) Real() string { return filepath.Join(p.Root, filepath.FromSlash(p.Name)) }

// Lstat describes what is there.
func (p Place) Lstat() (fs.FileInfo, error) { return os.Lstat(p.Real()) }

// Open fails if a link has since been made that leads out of its root.
func (p Place) Open() (*os.File, error) { return os.OpenInRoot(p.Root, p.Name) }

// Resolve finds where a path really leads, which need not exist. It may be absolute, or start at ~ or in the folder.
func (i *Instance) Resolve(name string) (Place, error) {
	if len(name) > workspace.MaxPathLength {
		return Place{}, fault.New(fault.Invalid, "invalid_path", "the path has %d bytes, and the limit is %d", len(name), workspace.MaxPathLength)
	}
	full := filepath.FromSlash(name)
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		full = filepath.Join(home, name[1:])
	} else if !filepath.IsAbs(full) {
		full = filepath.Join(i.folder, full)
	}
	if resolved, err := realPath(full); err == nil && !i.Guards(resolved) {
		if inside, ok := relative(resolved, i.folder); ok {
			return i.inFolder(inside)
		}
		for _, directory := range i.allowed {
			// Where letter case does not count, another spelling of the folder would get round the rules for its files.
			if inside, ok := relative(resolved, directory); ok && !withinFolded(resolved, i.folder) {
				return Place{Root: directory, Name: inside}, nil
			}
		}
	}
	return Place{}, fault.New(fault.Forbidden, "outside_allowed",
		"%q does not lead to anywhere in your folder or the allowed directories; the user can allow one by starting warren local with --allow", name)
}

// inFolder spells a name as the workspace would, unless the folder has it as it is.
func (i *Instance) inFolder(name string) (Place, error) {
	place := Place{Root: i.folder, Name: name, InFolder: true}
	clean, err := workspace.CleanPath(name)
	if _, missing := place.Lstat(); missing != nil {
		place.Name = cmp.Or(clean, ".")
	}
	return place, err
}

// Guards reports whether a real path is among Warren's own, which no directory that is allowed includes.
func (i *Instance) Guards(resolved string) bool { return withinFolded(resolved, i.data) }

// realPath follows the links in as much of a path as exists. It fails on one that leads nowhere.
func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	rest := ""
	for name != filepath.Dir(name) {
		if _, err := os.Lstat(name); err == nil {
			break
		}
		name, rest = filepath.Dir(name), filepath.Join(filepath.Base(name), rest)
	}
	name, err = filepath.EvalSymlinks(name)
	return filepath.Join(name, rest), err
}

func realDirectory(name string) (string, error) {
	if info, err := os.Stat(name); err != nil {
		return "", err
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", name)
	}
	return realPath(name)
}

func relative(name, directory string) (string, bool) {
	inside, err := filepath.Rel(directory, name)
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// withinFolded is for refusals, which must also hold where letter case does not count.
func withinFolded(name, directory string) bool {
	_, ok := relative(strings.ToLower(name), strings.ToLower(directory))
	return ok
}
