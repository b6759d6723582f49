// Package split cuts Markdown into messages that a channel takes.
package split

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// fenceLine has the indent, the marker and what follows it. Fences in lists are indented.
var fenceLine = regexp.MustCompile("^([ \t]*)(`{3,}|~{3,})([^`]*)$")

// Markdown returns parts of at most limit, in the unit that width gives each character.
// It cuts between lines if it can, else after a space, else between characters. A block of
// code that is cut is closed, and opened again in the next part. Only blank parts are left out.
func Markdown(text string, limit int, width func(rune) int) []string {
	s := &splitter{limit: limit, width: width}
	for line := range strings.Lines(text) {
		s.add(line)
	}
	// No part follows for a block to begin in, so a last line that has more than a marker stays in this one.
	if s.justOpened() && s.part.Len() > s.carried && strings.TrimSpace(s.open.opening) != strings.TrimSpace(s.open.closing) {
		s.opened = s.part.Len()
	}
	s.flush()
	return s.parts
}

// fence is a block of code. The zero value is none.
type fence struct {
	// opening is a whole line, and closing has no line end.
	opening, closing string
}

type splitter struct {
	limit int
	width func(rune) int
	parts []string

	part strings.Builder
	// used is the width of part, and carried is how many of its bytes only reopen a fence.
	used, carried int
	open          fence
	// opened is where in part the open fence begins.
	opened int
}

func (s *splitter) measure(text string) int {
	return Measure(text, s.width)
}

// after returns the fence that is open once a line has been added. One so long that reopening it would crowd a part counts as text.
func (s *splitter) after(line string) fence {
	match := fenceLine.FindStringSubmatch(line)
	switch {
	case match == nil:
	case s.open == fence{} && s.measure(line) <= s.limit/4:
		return fence{opening: line, closing: match[1] + match[2]}
	case s.open != fence{} && strings.HasPrefix(match[2], strings.TrimSpace(s.open.closing)) && strings.TrimSpace(match[3]) == "":
		return fence{}
	}
	return s.open
}

// closer is the room that closing a fence takes.
func (s *splitter) closer(f fence) int {
	if f == (fence{}) {
		return 0
	}
	return s.measure("\n" + f.closing + "\n")
}

func (s *splitter) add(line string) {
	next, size := s.after(line), s.measure(line)
	if next == (fence{}) && s.open != next && s.used+size > s.limit {
		line = s.open.closing + "\n" // That there is always room for.
		size = s.measure(line)
	}
	fresh := s.limit - s.measure(s.open.opening) - s.closer(next)
	if s.used+size+s.closer(next) > s.limit && size <= fresh {
		s.flush()
	}
	for s.used+size+s.closer(next) > s.limit {
		head := s.head(line, s.limit-s.used-s.closer(next))
		s.write(head)
		s.flush()
		line, size = line[len(head):], size-s.measure(head)
	}
	if s.open == (fence{}) {
		s.opened = s.part.Len()
	}
	s.write(line)
	s.open = next
}

// head returns the start of a line that fits in room. That is never empty in a part which has nothing else.
func (s *splitter) head(line string, room int) string {
	end, afterSpace := 0, 0
	// No more than this can fit, and finding where a character ends must not read the rest of a long line each time.
	start := line[:min(len(line), utf8.UTFMax*(max(room, 0)+2))]
	for characters, left := graphemes.FromString(start), room; characters.Next(); {
		if left -= s.measure(characters.Value()); left < 0 {
			break
		}
		if end = characters.End(); strings.TrimFunc(characters.Value(), unicode.IsSpace) == "" {
			afterSpace = end
		}
	}
	switch {
	case afterSpace > end/2:
		return line[:afterSpace]
	case end > 0 || s.part.Len() > s.carried:
		return line[:end]
	}
	// One character has so many marks that no part holds it.
	for i, r := range line {
		if room -= s.width(r); room < 0 {
			return line[:i]
		}
	}
	return line
}

func (s *splitter) write(text string) {
	s.part.WriteString(text)
	s.used += s.measure(text)
}

// justOpened reports whether the part ends with the line that opens a block.
func (s *splitter) justOpened() bool {
	return s.open != fence{} && s.part.String()[s.opened:] == s.open.opening
}

func (s *splitter) flush() {
	text := s.part.String()
	switch {
	case s.open == fence{}:
	case s.justOpened():
		text = text[:s.opened] // The block begins in the next part.
	default:
		text = strings.TrimSuffix(text, "\n") + "\n" + s.open.closing
	}
	if strings.TrimSpace(text) != "" {
		s.parts = append(s.parts, text)
	}
	s.part.Reset()
	s.used, s.opened = 0, 0
	s.write(s.open.opening)
	s.carried = s.part.Len()
}
