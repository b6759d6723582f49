package workspace

import (
	"context"
	"strings"

	"warren/pkg/vfs"
)

// The mounts, as [vfs.File] and [Revision] name them.
const (
	MountDefinition  = "definition"
	MountPersonal    = "personal"
	MountTranscripts = "transcripts"
)

// reservedFolder is in the definition, but no path can name it.
const reservedFolder = ".warren"

// wellKnown lists the names at the top of a workspace that mean something.
// Every other name is personal.
var wellKnown = map[string]struct{ definition, folder bool }{
	vfs.InstructionsPath: {definition: true},
	"tools.json":         {definition: true},
	"skills":             {definition: true, folder: true},
	"subagents":          {definition: true, folder: true},
	"knowledge":          {definition: true, folder: true},
	"checks":             {definition: true, folder: true},
	reservedFolder:       {definition: true, folder: true},
	"MEMORY.md":          {},
	"memory":             {folder: true},
}

// usualCase respells a well-known name. Otherwise an agents.md would be
// accepted as a personal file and never be read.
func usualCase(name string) string {
	for known := range wellKnown {
		if strings.EqualFold(name, known) {
			return known
		}
	}
	return name
}

// source is what a mount reads from. It holds only files, under clean paths.
type source interface {
	// file fails with a NotFound fault.
	file(ctx context.Context, path string) (vfs.File, error)
	// scan returns the first files, by path, with from <= path < to.
	scan(ctx context.Context, from, to string, most int) ([]vfs.File, error)
}

func (c *CompositeFilesystem) sourceOf(path string) source {
	if within(path, c.transcripts.folder) {
		return c.transcripts
	}
	return c.treeOf(path)
}

func (c *CompositeFilesystem) treeOf(path string) *tree {
	top, _, _ := strings.Cut(path, "/")
	if wellKnown[top].definition {
		return c.definition
	}
	return c.personal
}

// sourcesUnder returns the sources that may have files in a folder.
func (c *CompositeFilesystem) sourcesUnder(folder string) []source {
	switch {
	case folder == "":
		return []source{c.definition, c.personal, c.transcripts}
	case folder != c.transcripts.folder && within(c.transcripts.folder, folder):
		return []source{c.personal, c.transcripts}
	}
	return []source{c.sourceOf(folder)}
}

// writable cleans a path at which a file is to be written or deleted.
func (c *CompositeFilesystem) writable(raw string) (string, error) {
	path, err := cleanPath(raw)
	if err != nil {
		return "", err
	}
	top, _, nested := strings.Cut(path, "/")
	known, isKnown := wellKnown[top]
	switch {
	case path == "" || strings.HasSuffix(raw, "/"):
		return "", badPath("the path %q has no file name", raw)
	case within(path, c.transcripts.folder):
		return "", c.transcripts.readOnly()
	case within(c.transcripts.folder, path), isKnown && known.folder && !nested:
		return "", isFolder(path)
	case isKnown && !known.folder && nested:
		return "", isFile(top)
	}
	return path, nil
}

// within reports whether path is folder or is under it.
func within(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (rest == "" || rest[0] == '/')
}

// afterEveryPath is too long to be a name, and made of the last code point.
var afterEveryPath = strings.Repeat("\U0010FFFF", MaxNameLength/4+1)

// span returns the range of the paths under a folder. '0' is the byte after '/'.
func span(folder string) (from, to string) {
	if folder == "" {
		return "", afterEveryPath
	}
	return folder + "/", folder + "0"
}
