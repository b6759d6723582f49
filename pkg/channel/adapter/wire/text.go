package wire

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

var fence = regexp.MustCompile("(?m)^[ \t]*(```|~~~)")

// HasCodeBlock is for a vendor whose Markdown has none. Such a text has to go as plain text:
// read as Markdown, code would lose characters, and a request for approval could hide some of its call.
func HasCodeBlock(markdown string) bool {
	return fence.MatchString(markdown)
}

// Defuse puts a space of no width after the first character of each match, for a vendor that has no escapes.
func Defuse(live *regexp.Regexp, text string) string {
	return live.ReplaceAllStringFunc(text, func(found string) string {
		_, first := utf8.DecodeRuneInString(found)
		return found[:first] + "\u200b" + found[first:]
	})
}

// JSONWidth returns the most bytes that a character takes in a string of a call's JSON.
func JSONWidth(r rune) int {
	switch {
	case strings.ContainsRune("\"\\\n\r\t", r):
		return len(`\n`)
	case r < ' ', strings.ContainsRune("<>&\u2028\u2029\ufffd", r):
		return len(`\u0000`)
	}
	return utf8.RuneLen(r)
}
