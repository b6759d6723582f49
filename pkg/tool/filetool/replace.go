package filetool

import (
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"warren/pkg/tool"
)

// forgiven lists what a match may overlook at the end of a line, strictest first.
var forgiven = []string{"\r", "\r \t"}

// replace rewrites only the lines in which old and replacement differ, so every
// other byte and line end of the content survives, even inside the match.
func replace(content, old, replacement string, all bool) (edited string, count int, err error) {
	old, replacement = strings.ReplaceAll(old, "\r\n", "\n"), strings.ReplaceAll(replacement, "\r\n", "\n")
	switch old {
	case "":
		return "", 0, tool.Mistake("old_string is empty; write_file creates or replaces a whole file")
	case replacement:
		return "", 0, tool.Mistake("new_string is the same as old_string")
	}
	for _, cutset := range forgiven {
		file, want := trimLineEnds(content, cutset), trimLineEnds(old, cutset)
		first := strings.Index(file.text, want.text)
		if first < 0 {
			continue
		}
		if !all && strings.Contains(file.text[first+1:], want.text) {
			return "", 0, tool.Mistake("old_string is in the file more than once; include more of the text around it, or set replace_all")
		}
		count = strings.Count(file.text, want.text)
		if len(content)+count*(len(replacement)-len(want.text)) > maxEditSize {
			return "", 0, tool.Mistake("the file would grow past %s", size(maxEditSize))
		}
		edits := udiff.Lines(old, replacement)
		for i, edit := range edits {
			edits[i].Start, edits[i].End = want.position(edit.Start), want.position(edit.End)
		}
		return file.apply(want.text, edits), count, nil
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
	return position + t.cutInLines(sort.SearchInts(t.newlines, position))
}

// position maps the start of a line in the original, or its very end, to text.
func (t trimmed) position(offset int) int {
	return offset - t.cutInLines(sort.Search(len(t.newlines), func(i int) bool { return t.newlines[i]+t.cut[i] >= offset }))
}

func (t trimmed) cutInLines(count int) int {
	if count == 0 {
		return 0
	}
	return t.cut[count-1]
}

// lineEnd is how a line of the original ends, or for an unended last line the one before it.
func (t trimmed) lineEnd(line int) string {
	if line = min(line, len(t.newlines)-1); line >= 0 && strings.HasSuffix(t.original[:t.newlines[line]+t.cut[line]], "\r") {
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
			from, to := start+edit.Start, start+edit.End
			result.WriteString(t.original[copied:t.offset(from)])
			// Each new line ends like the one that it replaces, or like the last of those.
			line, last := sort.SearchInts(t.newlines, from), sort.SearchInts(t.newlines, max(from, to-1))
			for text := range strings.Lines(edit.New) {
				result.WriteString(strings.Replace(text, "\n", t.lineEnd(line), 1))
				line = min(line+1, last)
			}
			copied = t.offset(to)
		}
	}
}
