package filetool

import (
	"context"
	_ "embed"
	"iter"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"warren/pkg/fault"
	"warren/pkg/tool"
	"warren/pkg/vfs"
)

//go:embed glob_files.md
var globFilesDescription string

// Matching tries every combination of a pattern's {a,b} groups.
const (
	maxPatternLength = 1024
	maxPatternGroups = 3
	// maxPatternCommas is for a pattern with several groups.
	maxPatternCommas = 48
)

type globArgs struct {
	Pattern string `json:"pattern"        jsonschema:"such as *.md or notes/**/*.txt"`
	Path    string `json:"path,omitempty" jsonschema:"the folder to search; leave out for all"`
}

func (a globArgs) Reach() tool.Reach {
	return tool.Reach{Reads: []string{a.Path}, Target: a.Path}
}

func globFiles() *tool.Tool {
	description := tool.Describe(globFilesDescription, map[string]int{"entries": maxEntries})
	return tool.New("glob_files", description, tool.ReadOnly, func(ctx context.Context, env tool.Env, args globArgs) (string, error) {
		found := listing{room: maxEntries}
		for file, err := range matching(ctx, env.Files, args.Path, args.Pattern) {
			if err != nil {
				return "", err
			}
			if !found.add("%s", withSize(file)) {
				break
			}
		}
		return found.result("No file matches.", "Narrow the pattern or the path."), nil
	})
}

// matching yields the files at or under root that a pattern matches. An empty pattern matches all.
func matching(ctx context.Context, files vfs.FS, root, pattern string) iter.Seq2[vfs.File, error] {
	return func(yield func(vfs.File, error) bool) {
		start, err := files.Stat(ctx, root)
		if err == nil {
			pattern, err = cleanPattern(pattern)
		}
		if err != nil {
			yield(vfs.File{}, err)
			return
		}
		if !start.Folder {
			if doublestar.MatchUnvalidated(pattern, start.Path) {
				yield(start, nil)
			}
			return
		}
		// Models give the pattern from the folder or from the top, about equally.
		if start.Path != "" {
			pattern = strings.TrimPrefix(pattern, start.Path+"/")
		}
		fixed, _ := doublestar.SplitPattern(pattern)
		for file, err := range files.Walk(ctx, path.Join(start.Path, fixed)) {
			if fault.Is(err, fault.NotFound) {
				return
			}
			relative := strings.TrimPrefix(file.Path[min(len(file.Path), len(start.Path)):], "/")
			if (err != nil || doublestar.MatchUnvalidated(pattern, relative)) && !yield(file, err) {
				return
			}
		}
	}
}

func cleanPattern(pattern string) (string, error) {
	switch {
	case len(pattern) > maxPatternLength || strings.Count(pattern, "{") > maxPatternGroups:
		return "", tool.Mistake("a pattern may have at most %d bytes and %d {} groups", maxPatternLength, maxPatternGroups)
	case strings.Count(pattern, "{") > 1 && strings.Count(pattern, ",") > maxPatternCommas:
		return "", tool.Mistake("a pattern's {} groups may have at most %d commas between them; search in several calls", maxPatternCommas)
	case !doublestar.ValidatePattern(pattern):
		return "", tool.Mistake("the pattern %q has an unclosed [ or {", pattern)
	case pattern == "":
		return "**", nil
	case !strings.Contains(pattern, "/"):
		pattern = "**/" + pattern
	}
	return norm.NFC.String(strings.TrimPrefix(pattern, "./")), nil
}
