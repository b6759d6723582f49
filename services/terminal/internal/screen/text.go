// Package screen puts text on a terminal and reads keys from it. Whatever a model or another
// user wrote stays text here: every character that a terminal would obey is spelt out instead.
package screen

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Clean returns text that can only add characters, lines and tabs to a terminal.
func Clean(text string) string {
	return spell(strings.ReplaceAll(text, "\r\n", "\n"), func(r rune) bool { return r != '\n' && r != '\t' && obeyed(r) })
}

// OneLine is Clean for a name or a cell, which must not start a line or a column of its own.
func OneLine(text string) string {
	return spell(text, obeyed)
}

// JSON returns the same value, with whatever a terminal would obey escaped.
func JSON(encoded string) string {
	var escaped strings.Builder
	for _, r := range encoded {
		// An encoder has escaped the controls of ASCII in strings, and the others are its layout.
		if r < ' ' || !obeyed(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

// exact also spells out what can't be seen, for text that someone is asked to approve.
func exact(text string) string {
	return spell(text, func(r rune) bool {
		return r != '\n' && r != '\t' && r != ' ' && (!unicode.IsPrint(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
	})
}

// obeyed leaves out the joiners and direction marks that ordinary writing needs.
func obeyed(r rune) bool {
	return unicode.IsControl(r) || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

func spell(text string, needed func(rune) bool) string {
	var spelt strings.Builder
	for _, r := range text { // A byte that is not UTF-8 comes as U+FFFD.
		switch {
		case !needed(r):
			spelt.WriteRune(r)
		case r < utf8.RuneSelf:
			fmt.Fprintf(&spelt, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(&spelt, `\u%04x`, r)
		default:
			fmt.Fprintf(&spelt, `\U%08x`, r)
		}
	}
	return spelt.String()
}
