package filetool

import (
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"warren/pkg/tool"
)

// forgiven lists what a match may overlook at the end of a line, strictest first.
var forgiven = []string{"\r", "\r \t"}

// replace changes only the bytes in which old and replacement differ, so every
// other byte and line end of the content survives, even inside the match.
func replace(content, old, replacement string, all bool) (edited string, count int, err error) {
	if old == "" {
		return "", 0, tool.Mistake("old_string is empty; write_file creates or replaces a whole file")
	}
	for _, cutset := range forgiven {
		file, want := trimLineEnds(content, cutset), trimLineEnds(old, cutset).text
		first := strings.Index(file.text, want)
		if first < 0 {
			continue
		}
		count = strings.Count(file.text, want)
		if !all && strings.Contains(file.text[first+1:], want) {
			return "", 0, tool.Mistake("old_string is in the file more than once; include more of the text around it, or set replace_all")
		}
		with := trimLineEnds(replacement, cutset).text
		if with == want {
			return "", 0, tool.Mistake("new_string is the same as old_string")
		}
		if len(content)+count*(len(with)-len(want)) > maxEditSize {
			return "", 0, tool.Mistake("the file would grow past %s", size(maxEditSize))
		}
		return file.apply(want, udiff.Strings(want, with)), count, nil
	}
	return "", 0, tool.Mistake("old_string is not in the file; read the file and copy the text exactly, with its indentation")
}

// trimmed is a text with something cut from the end of its lines, and the way back.
type trimmed struct {
	original, text string
	// newlines[i] is where the i-th newline is in text, and cut[i] is how many
	// bytes were cut before it in all.
	newlines, cut []int
}

func trimLineEnds(original, cutset string) trimmed {
	t := trimmed{original: original}
	var text strings.Builder
	cut := 0
	for line := range strings.Lines(original) {
		body, ended := strings.CutSuffix(line, "\n")
		if !ended {
			text.WriteString(line)
			break
		}
		kept := strings.TrimRight(body, cutset)
		cut += len(body) - len(kept)
		text.WriteString(kept)
		t.newlines, t.cut = append(t.newlines, text.Len()), append(t.cut, cut)
		text.WriteByte('\n')
	}
	t.text = text.String()
	return t
}

// offset maps a position in text to the original. What was cut goes with the newline after it.
func (t trimmed) offset(position int) int {
	if before := sort.SearchInts(t.newlines, position); before > 0 {
		return position + t.cut[before-1]
	}
	return position
}

// lineEnd is how the line at a position ends, or for an unended last line the one before it.
func (t trimmed) lineEnd(position int) string {
	line := min(sort.SearchInts(t.newlines, position), len(t.newlines)-1)
	if line >= 0 && strings.HasSuffix(t.original[:t.newlines[line]+t.cut[line]], "\r") {
		return "\r\n"
	}
	return "\n"
}

// apply makes the edits within each occurrence of match, in the original.
func (t trimmed) apply(match string, edits []udiff.Edit) string {
	var result strings.Builder
	copied := 0
	for start := 0; ; start += len(match) {
		found := strings.Index(t.text[start:], match)
		if found < 0 {
			return result.String() + t.original[copied:]
		}
		start += found
		for _, edit := range edits {
			result.WriteString(t.original[copied:t.offset(start+edit.Start)])
			result.WriteString(strings.ReplaceAll(edit.New, "\n", t.lineEnd(start+edit.Start)))
			copied = t.offset(start + edit.End)
		}
	}
}
