// Package markup prepares a stranger's Markdown for a program that Warren does not control.
package markup

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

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

// RewriteProse passes all but code through rewrite, a line or less at a time, and drops control characters.
//
// Code is only what every dialect takes for it. From anything that they may read differently, all
// is treated as prose: to the end of the paragraph for code in a line, and to the end of the text for blocks.
func RewriteProse(markdown string, rewrite func(string) string) string {
	return (&reader{prose: rewrite}).read(markdown)
}

// reader follows the lines of a text.
type reader struct {
	prose func(string) string
	// indent and marker are those of the fence that is open, if marker is not empty.
	indent, marker              string
	blocksInDoubt, spansInDoubt bool
}

func (r *reader) read(markdown string) string {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\ufeff' {
			return -1
		}
		return r
	}, lineEnds.Replace(markdown))
	r.blocksInDoubt = frontMatter.MatchString(text)
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = r.line(line)
	}
	return strings.Join(lines, "\n")
}

func (r *reader) line(line string) string {
	if !r.blocksInDoubt && r.fenced(line) {
		return line
	}
	r.blocksInDoubt = r.blocksInDoubt || otherBlock.MatchString(line)
	r.spansInDoubt = r.spansInDoubt && !isBlank(line) || !hasPlainSpans(line)
	if r.blocksInDoubt || r.spansInDoubt {
		return r.prose(line)
	}
	var out strings.Builder
	last := 0
	for _, at := range spanOrURL.FindAllStringIndex(line, -1) {
		if line[at[0]] == '`' {
			out.WriteString(r.prose(line[last:at[0]]) + line[at[0]:at[1]])
			last = at[1]
		}
	}
	return out.String() + r.prose(line[last:])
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
