package workspace

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

// overlay is how a view differs from its tree. The zero value changes nothing.
type overlay struct {
	// omitted are files and folders that the view lacks at every revision, and so in its search too.
	omitted map[string]bool
	// amended has, by path, the files that it shows in the place of the tree's present ones. nil hides one.
	amended map[string]*db.FileVersion
}

// Without returns a view in which the definition lacks some files and folders, given by their
// clean paths. Personal files may then take those names. The definition can't be changed through it.
func (c *CompositeFilesystem) Without(paths ...string) *CompositeFilesystem {
	view, definition := *c, *c.definition
	definition.readOnly, definition.omitted = true, map[string]bool{}
	maps.Copy(definition.omitted, c.definition.omitted)
	for _, path := range paths {
		definition.omitted[path] = true
	}
	view.definition, view.occupied = &definition, &definition
	return &view
}

// Amended returns the workspace as it would read if amendments' files took the place of its own.
// What is staged in that view is for [CompositeFilesystem.Amend]. Its history and its search are unchanged.
func (c *CompositeFilesystem) Amended(amendments ...Amendment) *CompositeFilesystem {
	view := *c
	view.definition, view.personal = c.definition.amendedBy(amendments), c.personal.amendedBy(amendments)
	return &view
}

func (t *tree) amendedBy(amendments []Amendment) *tree {
	view := *t
	view.amended = map[string]*db.FileVersion{}
	for _, a := range amendments {
		for _, file := range a.files {
			if file.mount == t.mount {
				view.amended[file.path] = file.after
			}
		}
	}
	return &view
}

// covers reports whether the tree's own file at a path is out of sight.
func (o overlay) covers(file string) bool {
	if _, replaced := o.amended[file]; replaced {
		return true
	}
	for ; len(o.omitted) > 0 && file != "."; file = path.Dir(file) {
		if o.omitted[file] {
			return true
		}
	}
	return false
}

// omissionsKey is equal for equal omissions, and empty for none.
func (o overlay) omissionsKey() string {
	if len(o.omitted) == 0 {
		return ""
	}
	return fmt.Sprintf("-%x", sha256.Sum256(fmt.Appendf(nil, "%q", slices.Sorted(maps.Keys(o.omitted)))))
}

// overlaid returns what the view has at a path that the overlay covers.
func (t *tree) overlaid(path string) (vfs.File, error) {
	if t.amended[path] == nil {
		return vfs.File{}, noFile(path)
	}
	file := t.describe(*t.amended[path])
	file.Amended = true
	return file, nil
}

// firstFiles returns the view's first files from a path on. read gives the tree's
// own first rows from a path on, and wanted tells which paths it would give.
func (t *tree) firstFiles(from string, most int, wanted func(path string) bool, read func(from string, most int) ([]db.FileVersion, error)) ([]vfs.File, error) {
	// An amendment covers at most one row for each of its files, and an omitted folder any number.
	batch := most + len(t.amended)
	if len(t.omitted) > 0 {
		batch = max(batch, scanBatch)
	}
	var files []vfs.File
	for more := true; more; {
		rows, err := read(from, batch)
		if err != nil {
			return nil, err
		}
		files = slices.Grow(files, len(rows))
		for _, row := range rows {
			if !t.covers(row.Path) {
				files = append(files, t.describe(row))
			}
		}
		if more = len(files) < most && len(rows) == batch; more {
			from = rows[batch-1].Path + "\x01"
		}
	}
	if len(t.amended) > 0 {
		for path := range t.amended {
			if file, err := t.overlaid(path); err == nil && wanted(path) {
				files = append(files, file)
			}
		}
		slices.SortFunc(files, func(a, b vfs.File) int { return strings.Compare(a.Path, b.Path) })
	}
	return files[:min(len(files), most)], nil
}
