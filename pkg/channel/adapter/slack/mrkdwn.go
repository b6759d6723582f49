package slack

import (
	"regexp"
	"strings"
)

// escaper comes first and reaches code too. Every ping needs a "<", and the only ones put back begin a link to the web.
var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

var (
	fence   = regexp.MustCompile("^[ \t]*(`{3,}|~{3,})([^`]*)$")
	heading = regexp.MustCompile(`^#{1,6} +(.+)$`)
	bullet  = regexp.MustCompile(`^(\s*)[-*+] `)
	// inline has, in this order, code, a link's label and target, and bold, struck and slanted text.
	inline = regexp.MustCompile("`[^`]+`" + `|!?\[([^\[\]]+)\]\((https?://[^\s()|]+)\)|\*\*(\S(?:.*?\S)?)\*\*|~~(\S(?:.*?\S)?)~~|\B\*([^\s*](?:[^*]*[^\s*])?)\*\B`)
)

// mrkdwn turns Markdown into Slack's own. What has no like there, such as a table, is left as it was written.
func mrkdwn(markdown string) string {
	lines, open := strings.Split(escaper.Replace(markdown), "\n"), ""
	for i, line := range lines {
		switch marker := fence.FindStringSubmatch(line); {
		case marker != nil && open == "":
			lines[i], open = "```", marker[1]
		case marker != nil && strings.HasPrefix(marker[1], open) && strings.TrimSpace(marker[2]) == "":
			lines[i], open = "```", ""
		case open == "":
			lines[i] = prose(line)
		default:
			// Slack has no longer fence, and what is inside a block must not end it.
			lines[i] = strings.ReplaceAll(line, "``", "`\u200b`\u200b")
		}
	}
	return strings.Join(lines, "\n")
}

func prose(line string) string {
	if title := heading.FindStringSubmatch(line); title != nil {
		return "*" + spans(strings.ReplaceAll(title[1], "**", "")) + "*"
	}
	if quoted, ok := strings.CutPrefix(line, "&gt;"); ok {
		return ">" + spans(quoted)
	}
	return spans(bullet.ReplaceAllString(line, "$1• "))
}

func spans(text string) string {
	var out strings.Builder
	last := 0
	for _, at := range inline.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[at[2*n]:at[2*n+1]] }
		out.WriteString(text[last:at[0]])
		switch last = at[1]; {
		case at[2] >= 0:
			out.WriteString("<" + group(2) + "|" + group(1) + ">")
		case at[6] >= 0:
			out.WriteString("*" + spans(group(3)) + "*")
		case at[8] >= 0:
			out.WriteString("~" + spans(group(4)) + "~")
		case at[10] >= 0:
			out.WriteString("_" + spans(group(5)) + "_")
		default:
			out.WriteString(group(0))
		}
	}
	return out.String() + text[last:]
}
