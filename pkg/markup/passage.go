package markup

import (
	"regexp"
	"strings"
)

var tag = regexp.MustCompile(`<([[:alpha:]][[:alnum:]-]*(?:[\s/>]|$)|[/!?])`)

// Passage returns Markdown to stand between blank lines in a longer document. Its HTML is text and
// its images are links, so that showing it loads nothing, and no block of it runs on into what follows.
func Passage(markdown string) string {
	// Entities, because a backslash could be taken by another or by a bare URL.
	r := reader{prose: func(text string) string {
		return strings.ReplaceAll(tag.ReplaceAllString(text, "&lt;$1"), "![", "&#33;[")
	}}
	switch text := r.read(markdown); {
	case r.blocksInDoubt:
		// The end of a quotation closes whatever is open in it, in every dialect.
		return "> " + strings.ReplaceAll(text, "\n", "\n> ")
	case r.marker != "":
		return text + "\n" + r.indent + r.marker
	default:
		return text
	}
}
