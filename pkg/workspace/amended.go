package workspace

import (
	"slices"
	"strings"

	"warren/pkg/store/db"
	"warren/pkg/vfs"
)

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

// amendedFile describes one that is in t.amended.
func (t *tree) amendedFile(path string) (vfs.File, error) {
	if t.amended[path] == nil {
		return vfs.File{}, noFile(path)
	}
	file := t.describe(*t.amended[path])
	file.Amended = true
	return file, nil
}

// describeScan returns the first most files of a scan whose paths are all wanted. Since
// amendments may remove some of its rows, it must have asked for len(t.amended) more.
func (t *tree) describeScan(rows []db.FileVersion, wanted func(path string) bool, most int) []vfs.File {
	files := make([]vfs.File, 0, len(rows))
	for _, row := range rows {
		if _, replaced := t.amended[row.Path]; !replaced {
			files = append(files, t.describe(row))
		}
	}
	if len(t.amended) == 0 {
		return files
	}
	for path := range t.amended {
		if file, err := t.amendedFile(path); err == nil && wanted(path) {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b vfs.File) int { return strings.Compare(a.Path, b.Path) })
	return files[:min(len(files), most)]
}
