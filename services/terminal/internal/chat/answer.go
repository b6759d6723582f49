package chat

import (
	"strings"
	"unicode"
)

// answer is the model's text as it grows. Whole lines are printed for good, and what is
// printed can't be taken back, so when a preview starts again it is compared with that.
type answer struct {
	// printed is the start of text, unless a preview is catching up with it. It ends in no space.
	text, printed string
}

// advance returns the lines that have become whole. anew means that the text has turned out not to continue what was printed.
func (a *answer) advance() (lines string, anew bool) {
	text := trimStart(a.text)
	if strings.HasPrefix(a.printed, text) {
		return "", false
	}
	if anew = !strings.HasPrefix(text, a.printed); anew {
		a.printed = ""
	}
	whole := trimEnd(text[:strings.LastIndexByte(text, '\n')+1])
	if len(whole) > len(a.printed) {
		lines, a.printed = a.after(whole), whole
	}
	return lines, anew
}

// finish is advance for the answer as it was stored.
func (a *answer) finish(text string) (lines string, anew bool) {
	if anew = !strings.HasPrefix(trimStart(text), a.printed); anew {
		a.printed = ""
	}
	lines = a.after(trimEnd(trimStart(text)))
	*a = answer{}
	return lines, anew
}

// unfinished is what has come and is not yet printed.
func (a *answer) unfinished() string {
	if text := trimEnd(trimStart(a.text)); len(text) > len(a.printed) {
		return a.after(text)
	}
	return ""
}

// after is the rest of a text that starts with what is printed, without the end of the last printed line.
func (a *answer) after(text string) string {
	rest := text[len(a.printed):]
	if a.printed == "" {
		return rest
	}
	return strings.TrimPrefix(strings.TrimLeft(rest, " \t\r"), "\n")
}

func trimStart(text string) string { return strings.TrimLeft(text, "\r\n") }

func trimEnd(text string) string { return strings.TrimRightFunc(text, unicode.IsSpace) }
