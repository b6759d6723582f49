package projection

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxListed is the most paths that one list of a report names.
const MaxListed = 50

// Report says what became of the files.
type Report struct {
	Written, Deleted List
	// Conflicted files were changed on both sides.
	Conflicted List
	// Refused changes were turned down by the workspace.
	Refused List
	// Withheld changes are in neither the workspace nor the directory.
	Withheld List
	// LeftBehind stays in the directory, and LeftOut never reached it.
	LeftBehind, LeftOut List
}

// List names the first [MaxListed] paths, and counts the rest.
type List struct {
	Notes []Note
	More  int
}

// Note is a path, with the reason why it is listed if that needs saying.
type Note struct {
	Path, Reason string
}

func (l *List) add(path, reason string) {
	if len(l.Notes) == MaxListed {
		l.More++
		return
	}
	l.Notes = append(l.Notes, Note{Path: printable(path), Reason: printable(reason)})
}

func (l *List) extend(other List) {
	for _, note := range other.Notes {
		l.add(note.Path, note.Reason)
	}
	l.More += max(other.More, 0)
}

// printable keeps a name that a command chose to one short line of valid text.
func printable(text string) string {
	if len(text) > maxPathLength {
		text = strings.ToValidUTF8(text[:maxPathLength], "") + "…"
	}
	if strings.ToValidUTF8(text, "") != text || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}

const maxPathLength = 1024

// String is for the model. It is empty if nothing happened.
func (r Report) String() string {
	var lines []string
	for _, part := range []struct {
		title string
		List
	}{
		{"Saved to the workspace", r.Written},
		{"Deleted from the workspace", r.Deleted},
		{"Changed in the workspace meanwhile", r.Conflicted},
		{"Not saved, because the workspace refused", r.Refused},
		{"Not in force, so later commands don't see them", r.Withheld},
		{"Not saved to the workspace", r.LeftBehind},
		{"In the workspace, but not given to commands", r.LeftOut},
	} {
		if len(part.Notes) > 0 {
			lines = append(lines, part.title+":")
		}
		for _, note := range part.Notes {
			lines = append(lines, strings.TrimSuffix("- "+note.Path+": "+note.Reason, ": "))
		}
		if part.More > 0 {
			lines = append(lines, fmt.Sprintf("- and %d more", part.More))
		}
	}
	return strings.Join(lines, "\n")
}
