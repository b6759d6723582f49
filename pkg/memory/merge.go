package memory

import (
	"slices"
	"strings"
)

// ProceduresPath notes the work that has been done once. A skill is made the second time.
const ProceduresPath = "memory/procedures.md"

// IsList reports whether a file is one of those that Warren appends entries to.
func IsList(path string) bool {
	return path == Path || path == ProceduresPath || dailyPath.MatchString(path) || strings.HasPrefix(path, "memory/skills/")
}

// Merge does to current what makes from into to, entry by entry, so neighbours never conflict.
// An entry that has been corrected since, or learned anew, is another entry and stays.
func Merge(from, to, current string) string {
	before, wanted := linesOf(from), linesOf(to)
	had, wants := keysOf(before), keysOf(wanted)
	lines := slices.DeleteFunc(linesOf(current), func(l line) bool { return had[l.key] && !wants[l.key] })
	said := map[string]bool{}
	for _, l := range lines {
		said[l.says] = true
	}
	// An entry goes before the next one that is there, since of two that disagree the later holds.
	kept, ahead := keysOf(lines), map[string][]string{}
	var run []string
	for _, l := range wanted {
		switch {
		case l.key == "":
		case kept[l.key]:
			ahead[l.key], run = append(ahead[l.key], run...), nil
		case !had[l.key] && !said[l.says]:
			run, said[l.says] = append(run, l.text), true
		}
	}
	var merged strings.Builder
	for _, l := range lines {
		merged.WriteString(strings.Join(ahead[l.key], "") + l.text)
		delete(ahead, l.key)
	}
	if text := merged.String() + strings.Join(run, ""); text != current+"\n" {
		return text
	}
	return current
}

// line always has its end. says is equal for lines that say the same, and key if they have one source too.
type line struct{ text, says, key string }

func linesOf(text string) (lines []line) {
	for raw := range strings.Lines(text) {
		l := line{text: strings.TrimSuffix(raw, "\n") + "\n"}
		raw = strings.TrimPrefix(raw, "\uFEFF")
		if entry, ok := parseLine(raw); ok {
			l.says = entry.ID()
			l.key = entry.ID() + " " + entry.Date + " " + entry.ConversationID
		} else {
			l.says = strings.TrimSpace(raw)
			l.key = l.says
		}
		lines = append(lines, l)
	}
	return lines
}

// keysOf leaves out empty lines, which stay where they are.
func keysOf(lines []line) map[string]bool {
	keys := make(map[string]bool, len(lines))
	for _, l := range lines {
		keys[l.key] = l.key != ""
	}
	return keys
}
