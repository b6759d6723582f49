package httpapi

import (
	"maps"
	"reflect"
	"slices"

	"warren/pkg/fault"
	"warren/pkg/mcpconfig"
	"warren/pkg/toolfile"
)

// maxSeparateEdits bounds the work of a save, since each edit reads the file again.
// Past it, a section is written anew, and loses its comments.
const maxSeparateEdits = 25

// Save returns the file with a checked API in it. version is that of the [Entry] which it
// replaces, or empty for a new one. Only what differs is written, so the rest keeps its comments.
func Save(file toolfile.File, api API, version string) (toolfile.File, error) {
	entries := Entries(file)
	var before Entry
	if i := slices.IndexFunc(entries, func(entry Entry) bool { return entry.Name == api.Name }); i >= 0 {
		before = entries[i]
	}
	switch {
	case version == "" && before.Version != "":
		return file, fault.New(fault.Conflict, "api_exists", "there is an API named %s already", api.Name)
	case version != before.Version:
		return file, fault.New(fault.Stale, "api_changed", "%s has been changed or removed since it was read", api.Name)
	case version == "" && len(entries) >= MaxAPIs:
		return file, errTooManyAPIs
	case version == "":
		admitted, err := file.Admit(mcpconfig.APIToolPrefix(api.Name))
		if err != nil {
			return file, err
		}
		return admitted.Set(api, toolfile.HTTPToolsKey, api.Name)
	case before.Problem != nil:
		return file.Set(api, toolfile.HTTPToolsKey, api.Name)
	}
	e := &editor{file: file, api: api.Name}
	if api.URL != before.URL {
		e.set(api.URL, "url")
	}
	if api.Timeout != before.Timeout {
		e.set(api.Timeout, "timeout")
	}
	update(e, "headers", before.Headers, api.Headers)
	update(e, "queryParams", before.Query, api.Query)
	update(e, "operations", before.Operations, api.Operations)
	if e.err != nil {
		return file, e.err
	}
	// Keys are read in any letter case, and edited in one. Where that tells, the entry is written anew.
	if !slices.ContainsFunc(Entries(e.file), func(after Entry) bool { return reflect.DeepEqual(after.API, api) }) {
		return file.Set(api, toolfile.HTTPToolsKey, api.Name)
	}
	return e.file, nil
}

// editor keeps the first error.
type editor struct {
	file toolfile.File
	api  string
	err  error
}

func (e *editor) set(value any, path ...string) {
	if e.err == nil {
		e.file, e.err = e.file.Set(value, append([]string{toolfile.HTTPToolsKey, e.api}, path...)...)
	}
}

func update[Value any](e *editor, section string, before, after map[string]Value) {
	both := map[string]Value{}
	maps.Copy(both, before)
	maps.Copy(both, after)
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool {
		was, had := before[name]
		is, has := after[name]
		return had == has && reflect.DeepEqual(was, is)
	})
	if len(changed) > maxSeparateEdits {
		e.set(after, section)
		return
	}
	for _, name := range changed {
		if value, has := after[name]; has {
			e.set(value, section, name)
		} else if e.err == nil {
			e.file, e.err = e.file.Remove(toolfile.HTTPToolsKey, e.api, section, name)
		}
	}
}
