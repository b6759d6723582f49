package workspace

import (
	"context"
	"strings"

	"warren/pkg/vfs"
)

// reservedFolder is in the definition, but no path can name it.
const reservedFolder = ".warren"

// placement is which trees a path can be in.
type placement int

const (
	inPersonal placement = iota
	inDefinition
	// inEither is for what people and their agents add to. Where both trees have a path, the definition's counts.
	inEither
)

// wellKnown lists the names at the top of a workspace that mean something.
// Every other name is personal.
var wellKnown = map[string]struct {
	placement
	folder bool
}{
	vfs.InstructionsPath: {inDefinition, false},
	"tools.json":         {inDefinition, false},
	vfs.ChecksFolder:     {inDefinition, true},
	reservedFolder:       {inDefinition, true},
	"skills":             {inEither, true},
	"subagents":          {inEither, true},
	"knowledge":          {inEither, true},
	"MEMORY.md":          {inPersonal, false},
	"memory":             {inPersonal, true},
}

func placementOf(path string) placement {
	top, _, _ := strings.Cut(path, "/")
	return wellKnown[top].placement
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

// treesOf returns the trees that a path can be in, the one that counts first.
func (c *CompositeFilesystem) treesOf(path string) []*tree {
	switch placementOf(path) {
	case inDefinition:
		return []*tree{c.definition}
	case inEither:
		return c.trees()
	default:
		return []*tree{c.personal}
	}
}

// trees is in the order that every writer locks them in, so none can deadlock.
func (c *CompositeFilesystem) trees() []*tree {
	return []*tree{c.definition, c.personal}
}

func (c *CompositeFilesystem) treeAt(mount string) *tree {
	if mount == vfs.MountDefinition {
		return c.definition
	}
	return c.personal
}

func (c *CompositeFilesystem) sourcesOf(path string) (sources []source) {
	if vfs.Within(path, c.transcripts.folder) {
		return []source{c.transcripts}
	}
	for _, tree := range c.treesOf(path) {
		sources = append(sources, tree)
	}
	return sources
}

// sourcesUnder returns the sources that may have files in a folder.
func (c *CompositeFilesystem) sourcesUnder(folder string) []source {
	switch {
	case folder == "":
		return []source{c.definition, c.personal, c.transcripts}
	case folder != c.transcripts.folder && vfs.Within(c.transcripts.folder, folder):
		return []source{c.personal, c.transcripts}
	}
	return c.sourcesOf(folder)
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
	case vfs.Within(path, c.transcripts.folder):
		return "", c.transcripts.readOnly()
	case vfs.Within(c.transcripts.folder, path), isKnown && known.folder && !nested:
		return "", isFolder(path)
	case isKnown && !known.folder && nested:
		return "", isFile(top)
	}
	return path, nil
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
