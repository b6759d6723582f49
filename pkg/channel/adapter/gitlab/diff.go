package gitlab

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/pkg/channel/adapter"
	"warren/pkg/channel/adapter/forge"
)

const hunkTimeout = 10 * time.Second

type changedFile struct {
	Diff    string
	OldPath string `json:"old_path"`
	NewPath string `json:"new_path"`
	New     bool   `json:"new_file"`
	Deleted bool   `json:"deleted_file"`
}

func (f changedFile) Change() forge.Change {
	switch {
	case f.New:
		return forge.Change{To: f.NewPath, Patch: f.Diff}
	case f.Deleted:
		return forge.Change{From: f.OldPath, Patch: f.Diff}
	}
	return forge.Change{From: f.OldPath, To: f.NewPath, Patch: f.Diff}
}

// position is where in a diff a thread is. A line that was removed has only an old number.
type position struct {
	Head    string `json:"head_sha"`
	NewPath string `json:"new_path"`
	OldLine int    `json:"old_line"`
	NewLine int    `json:"new_line"`
}

func (p position) line() int { return cmp.Or(p.NewLine, p.OldLine) }

// addHunk quotes the lines that a comment is about. It keeps the diff that it reads for that as the event's file, which then needs no download.
// If it fails, the comment is worth answering with only its file and line.
func (g *gitlab) addHunk(ctx context.Context, event *adapter.Event, in place, at position) {
	ctx, cancel := context.WithTimeout(ctx, hunkTimeout)
	defer cancel()
	list := in.topic + "/diffs"
	changes, err := forge.Changes[changedFile](ctx, g.api, list)
	if err != nil {
		return
	}
	if i := slices.IndexFunc(changes, func(change forge.Change) bool { return cmp.Or(change.To, change.From) == at.NewPath }); i >= 0 {
		event.About += forge.Hunk(at.hunkIn(changes[i].Patch))
	}
	if i := slices.IndexFunc(event.Files, func(file adapter.File) bool { return file.Ref == list }); i >= 0 {
		event.Files[i].Content, event.Files[i].Ref = forge.Diff(changes), ""
	}
}

var hunkHeader = regexp.MustCompile(`^@@ -(\d+)\S* \+(\d+)`)

// hunkIn returns the hunk that has the position's line, up to that line.
func (p position) hunkIn(patch string) string {
	side, otherSides := 2, `-\`
	if p.NewLine == 0 {
		side, otherSides = 1, `+\`
	}
	start, end, next := 0, 0, 0
	for line := range strings.Lines(patch) {
		end += len(line)
		switch header := hunkHeader.FindStringSubmatch(line); {
		case header != nil:
			start = end - len(line)
			next, _ = strconv.Atoi(header[side]) // One that is out of range is no line's number.
		case strings.Contains(otherSides, line[:1]):
		case next == p.line():
			return strings.TrimSuffix(patch[start:end], "\n")
		default:
			next++
		}
	}
	return ""
}
