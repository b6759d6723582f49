package projection

import (
	"math"
)

// Scope reports whether a file or a folder takes part. It must accept whatever the workspace lists.
type Scope func(path string) bool

// ResumeFolder is [OpenFolder] for a folder that outlasts its process, and holds more than the
// workspace. bases is what [Folder.Bases] returned last time, and may be nil.
func ResumeFolder(path string, bases map[string]Content, scope Scope) (*Folder, error) {
	f, err := OpenFolder(path, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	f.scope = scope
	for name, base := range bases {
		f.record(name).base = base
	}
	return f, nil
}

// Bases returns what the workspace had when each file was last in step with it.
func (f *Folder) Bases() map[string]Content {
	f.mu.Lock()
	defer f.mu.Unlock()
	bases := map[string]Content{}
	for name, r := range f.records {
		if r.base != (Content{}) {
			bases[name] = r.base
		}
	}
	return bases
}
