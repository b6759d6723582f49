package workspace

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"

	"warren/pkg/store/db"
)

// Without returns a view in which the definition lacks some files and folders, given by their
// clean paths. Personal files may then take those names. The definition can't be changed through it.
func (c *CompositeFilesystem) Without(paths ...string) *CompositeFilesystem {
	view, definition := *c, *c.definition
	definition.readOnly, definition.omitted = true, omissions{}
	maps.Copy(definition.omitted, c.definition.omitted)
	for _, path := range paths {
		definition.omitted[path] = true
	}
	view.definition, view.occupied = &definition, &definition
	return &view
}

// omissions is the files and folders that a view of a tree leaves out.
type omissions map[string]bool

func (o omissions) cover(file string) bool {
	for ; len(o) > 0 && file != "."; file = path.Dir(file) {
		if o[file] {
			return true
		}
	}
	return false
}

// key is equal for equal omissions, and empty for none.
func (o omissions) key() string {
	if len(o) == 0 {
		return ""
	}
	return fmt.Sprintf("-%x", sha256.Sum256(fmt.Appendf(nil, "%q", slices.Sorted(maps.Keys(o)))))
}

// page returns the first rows that are not left out. read gives the first of all, from a path on.
func (o omissions) page(from string, most int, read func(from string, most int) ([]db.FileVersion, error)) (kept []db.FileVersion, _ error) {
	if len(o) == 0 {
		return read(from, most)
	}
	for batch := max(most, scanBatch); ; {
		rows, err := read(from, batch)
		for _, row := range rows {
			if from = row.Path + "\x01"; len(kept) < most && !o.cover(row.Path) {
				kept = append(kept, row)
			}
		}
		if err != nil || len(kept) == most || len(rows) < batch {
			return kept, err
		}
	}
}
