package forge

import (
	"regexp"
	"strings"
	"unicode"
)

// gap has no width. It parts a sign from what would give it a meaning.
const gap = "\u200b"

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// command is a line that GitLab, or a bot on any forge, may obey. Their ideas of code differ, so none is spared.
	command = regexp.MustCompile(`(?m)^([\t\p{Zs}]*)(/[\pL_][\pL\pN_-]*(?:\s|$))`)

	// sign begins with what is harmless although it has one: an e-mail address, and the start of a URL.
	sign = regexp.MustCompile(`((?:^|[ (])[[:alnum:]][[:alnum:].+-]*[[:alnum:]]@[[:alnum:]-]+\.[[:alpha:]])|(<?https?://[\w.~:/@+-]*)` +
		`|@|%40|&(?:#|commat|percnt)|<[[:alpha:]/!?]`)

	frontMatter = regexp.MustCompile(`\A(?:.*coding:.*)?\s*(?:---|\+\+\+|;;;)`)
	plainFence  = regexp.MustCompile("^( {0,3})(`{3,}|~{3,}) *[\\w+#.-]* *$")
	// otherBlock may open one in which a fence is none, or that a fence's line would close.
	otherBlock = regexp.MustCompile("```|~~~|>>>|\\$\\$")

	plainLink = regexp.MustCompile("\\[([^][`]*)\\]\\(([^][\\s()`]*)\\)")
	// spanOrURL has both, since a bare URL may swallow a backtick.
	spanOrURL = regexp.MustCompile("`[^`|]+`|(?i:://|www\\.|mailto:|xmpp:)[^ \t]*")
	// inAddress is a backtick that may be taken for part of a bare e-mail address.
	inAddress = regexp.MustCompile("[[:alnum:]][[:alnum:].!#$%&'*+/=?^_`{|}~-]*`[[:alnum:].!#$%&'*+/=?^_`{|}~-]*@")
)

// Inert returns Markdown that mentions nobody, commands nothing, and has no HTML and no image, which the forge would fetch.
//
// Code is left as it is, so that it can be copied, but only where every dialect takes it for code.
// From anything that they may read differently, all is treated as prose: to the end of
// the paragraph for code in a line, and to the end of the text for blocks.
func Inert(markdown string) string {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\ufeff' {
			return -1
		}
		return r
	}, lineEnds.Replace(markdown))
	r, lines := reader{blocksInDoubt: frontMatter.MatchString(text)}, strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = r.inert(line)
	}
	return command.ReplaceAllString(strings.Join(lines, "\n"), "${1}"+gap+"${2}")
}

// reader follows the lines of a text.
type reader struct {
	// indent and marker are those of the fence that is open, if marker is not empty.
	indent, marker              string
	blocksInDoubt, spansInDoubt bool
}

func (r *reader) inert(line string) string {
	if !r.blocksInDoubt && r.fenced(line) {
		return line
	}
	r.blocksInDoubt = r.blocksInDoubt || otherBlock.MatchString(line)
	r.spansInDoubt = r.spansInDoubt && !isBlank(line) || !hasPlainSpans(line)
	if r.blocksInDoubt || r.spansInDoubt {
		return prose(line)
	}
	var out strings.Builder
	last := 0
	for _, at := range spanOrURL.FindAllStringIndex(line, -1) {
		if line[at[0]] == '`' {
			out.WriteString(prose(line[last:at[0]]) + line[at[0]:at[1]])
			last = at[1]
		}
	}
	return out.String() + prose(line[last:])
}

// fenced reports whether a line is surely part of a block of code.
func (r *reader) fenced(line string) bool {
	if r.marker == "" {
		opening := plainFence.FindStringSubmatch(line)
		if opening != nil {
			r.indent, r.marker, r.spansInDoubt = opening[1], opening[2], false
		}
		return opening != nil
	}
	rest, indented := strings.CutPrefix(line, r.indent)
	switch {
	case isBlank(line):
	case indented && strings.TrimRight(rest, " ") == r.marker:
		r.marker = ""
	case !indented, strings.HasPrefix(strings.TrimSpace(rest), r.marker):
		r.blocksInDoubt = true // Whether this ends the block depends on the list that it may be in.
	}
	return !r.blocksInDoubt
}

func isBlank(line string) bool { return strings.Trim(line, " \t") == "" }

// hasPlainSpans reports whether a line's backticks pair up, with nothing between the pairs that could take one for itself.
func hasPlainSpans(line string) bool {
	between := spanOrURL.ReplaceAllStringFunc(plainLink.ReplaceAllString(line, "(${1}.${2})"), func(found string) string {
		if found[0] == '`' {
			return ""
		}
		return found
	})
	return !strings.ContainsAny(between, "`\\$[]<") && !inAddress.MatchString(line)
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
