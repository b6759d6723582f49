package forge

import (
	"regexp"
	"strings"

	"warren/pkg/markup"
)

// gap has no width. It parts a sign from what would give it a meaning.
const gap = "\u200b"

var (
	// command is a line that GitLab, or a bot on any forge, may obey. Their ideas of code differ, so none is spared.
	command = regexp.MustCompile(`(?m)^([\t\p{Zs}]*)(/[\pL_][\pL\pN_-]*(?:\s|$))`)

	// sign begins with what is harmless although it has one: an e-mail address, and the start of a URL.
	sign = regexp.MustCompile(`((?:^|[ (])[[:alnum:]][[:alnum:].+-]*[[:alnum:]]@[[:alnum:]-]+\.[[:alpha:]])|(<?https?://[\w.~:/@+-]*)` +
		`|@|%40|&(?:#|commat|percnt)|<[[:alpha:]/!?]`)
)

// Inert returns Markdown that mentions nobody, commands nothing, and has no HTML and no image, which the forge would fetch.
// Code is left as it is, so that it can be copied.
func Inert(markdown string) string {
	text := markup.RewriteProse(markdown, prose)
	return command.ReplaceAllString(text, "${1}"+gap+"${2}")
}

// prose parts each sign from what follows it. "@" can also be spelled as an entity and, in a link's target, as "%40".
func prose(text string) string {
	var out strings.Builder
	last := 0
	for _, at := range sign.FindAllStringSubmatchIndex(text, -1) {
		out.WriteString(text[last:at[0]])
		found := text[at[0]:at[1]]
		switch last = at[1]; {
		case at[2] >= 0:
			out.WriteString(found)
		case at[4] >= 0:
			out.WriteString(strings.ReplaceAll(found, "@", "%40"))
		case found == "%40" && at[0] > 0 && !strings.ContainsAny(text[at[0]-1:at[0]], " \t(<:\\>"):
			out.WriteString(found)
		default:
			out.WriteString(found[:1] + gap)
			last = at[0] + 1
		}
	}
	return strings.ReplaceAll(out.String()+text[last:], "![", "!"+gap+"[")
}
