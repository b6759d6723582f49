package projection

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxEntries is the most that one scan looks at.
const maxEntries = 10 * MaxFiles

const unreadable = "it can't be read"

// Dependencies is the reason for leaving behind a folder that is nobody's work.
const Dependencies = "a folder of dependencies, caches or version control"

// dependencyFolders can be made again, and would swamp a workspace's history.
var dependencyFolders = []string{
	".git", ".hg", ".svn", "node_modules", ".pnpm-store", ".venv", "__pycache__",
	".mypy_cache", ".pytest_cache", ".ruff_cache", ".tox", ".ipynb_checkpoints", ".gradle", ".cache",
}

// InDependencies reports whether a path is in such a folder, as far as its name tells.
func InDependencies(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(dependencyFolders, part) })
}

// scan observes every regular file, and notes what it skips if the last scan did not.
func (f *Folder) scan() {
	f.scans++
	f.doubtClosed()
	s := scanner{folder: f, skipped: map[string]string{}}
	s.walk(".")
	var fresh []string
	for name, reason := range s.skipped {
		if f.skipped[name] != reason {
			fresh = append(fresh, name)
		}
	}
	slices.Sort(fresh)
	for _, name := range fresh {
		f.notes.LeftBehind.add(name, s.skipped[name])
	}
	f.skipped = s.skipped
}

// unseen tells a file that the last scan could not have found from one that is gone.
func (f *Folder) unseen(name string) bool {
	for ; f.skipped[name] == ""; name = path.Dir(name) {
		if name == "." {
			return false
		}
	}
	return true
}

type scanner struct {
	folder  *Folder
	skipped map[string]string
	entries int
}

func (s *scanner) walk(parent string) {
	infos, problem := s.list(parent)
	if problem != "" {
		s.skipped[parent] = problem
		return
	}
	prefix, watched := strings.TrimPrefix(parent+"/", "./"), s.folder.closings.watch(parent)
	for _, info := range infos {
		switch name := prefix + info.Name(); {
		case name == incomingName, s.folder.scope != nil && !s.folder.scope(name):
		case !utf8.ValidString(name):
			s.skipped[name] = "its name is not UTF-8"
		case len(name) > maxPathLength:
			s.skipped[name] = "its path is too long"
		case info.Mode().IsRegular():
			r := s.folder.record(name)
			r.observe(info)
			if r.scan = s.folder.scans; !watched {
				r.version = ""
			}
		case info.Mode()&fs.ModeSymlink != 0:
			s.skipped[name] = "a link"
		case !info.IsDir():
			s.skipped[name] = "not a regular file"
		case slices.Contains(dependencyFolders, info.Name()):
			s.skipped[name] = Dependencies
		default:
			s.walk(name)
		}
	}
}

// list returns all of a folder, or why it is to be skipped.
func (s *scanner) list(name string) (infos []fs.FileInfo, problem string) {
	folder, err := s.folder.root.OpenFile(name, os.O_RDONLY|onlyFolder, 0)
	if err != nil {
		return nil, unreadable
	}
	defer folder.Close()
	for s.entries <= maxEntries {
		batch, err := folder.Readdir(1024)
		infos, s.entries = append(infos, batch...), s.entries+len(batch)
		if errors.Is(err, io.EOF) {
			// A Python environment can have any name.
			if name != "." && slices.ContainsFunc(infos, func(info fs.FileInfo) bool { return info.Name() == "pyvenv.cfg" }) {
				return nil, Dependencies
			}
			return infos, ""
		} else if err != nil {
			return nil, unreadable
		}
	}
	return nil, "there are too many files"
}
