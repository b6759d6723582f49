package agentfile

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// fields is a file's frontmatter, by [keyOf].
type fields map[string]field

// field is one value, as it is written and, where that is valid, as YAML.
type field struct {
	raw  string
	node *yaml.Node
}

var (
	opening = regexp.MustCompile(`\A\s*---[ \t]*\n`)
	closing = regexp.MustCompile(`(?m)^---[ \t]*$`)
	keyLine = regexp.MustCompile(`^([A-Za-z][\w-]*)[ \t]*[:：](.*)`)
	// knownKeys end a description that runs on over unindented lines, in which "user:" is only text.
	knownKeys = strings.Fields(`name description license compatibility metadata version author category tags argumenthint
		tools allowedtools disallowedtools disablemodelinvocation userinvocable model permissionmode maxturns maxiters steps
		skills hooks mcpservers memory color mode hidden temperature topp workspace`)
)

var joiners = strings.NewReplacer("-", "", "_", "")

// keyOf makes allowed-tools, allowed_tools and allowedTools one key.
func keyOf(name string) string {
	return strings.ToLower(joiners.Replace(name))
}

// split reads a text whose lines end in LF. It never fails: problem says what it had to guess.
func split(text string) (_ fields, body, problem string) {
	start := opening.FindString(text)
	if start == "" {
		return nil, text, "it has no frontmatter"
	}
	text = text[len(start):]
	end := closing.FindStringIndex(text)
	if end == nil {
		front, body, _ := strings.Cut(text, "\n\n")
		return keyByKey(front), body, "its frontmatter has no closing ---, and is taken to end at the first empty line"
	}
	front, body := text[:end[0]], text[end[1]:]
	if parsed, ok := parseYAML(front); ok {
		return parsed, body, ""
	}
	return keyByKey(front), body, "its frontmatter is not valid YAML, and was read key by key; put quotes around a value that has a colon"
}

// parseYAML decodes to nodes, which leaves aliases unexpanded and 007 as it is written.
func parseYAML(front string) (fields, bool) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(front), &document); err != nil || len(document.Content) == 0 {
		return nil, err == nil
	}
	mapping, lines, parsed := document.Content[0], strings.Split(front, "\n"), fields{}
	if mapping.Kind != yaml.MappingNode {
		return nil, false
	}
	// YAML counts more characters as line breaks than LF, and a flow mapping has several keys on a line.
	byLine := mapping.Style&yaml.FlowStyle == 0 && !strings.ContainsAny(front, "\u0085\u2028\u2029")
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value, next := mapping.Content[i], mapping.Content[i+1], len(lines)
		if i+2 < len(mapping.Content) {
			next = min(next, mapping.Content[i+2].Line-1)
		}
		raw := value.Value
		if byLine && key.Line <= next {
			_, raw, _ = strings.Cut(strings.Join(lines[key.Line-1:next], "\n"), ":")
		}
		parsed[keyOf(key.Value)] = field{raw: raw, node: value}
	}
	return parsed, true
}

func keyByKey(front string) fields {
	var key string
	written := map[string][]string{}
	for line := range strings.SplitSeq(front, "\n") {
		match := keyLine.FindStringSubmatch(line)
		if match != nil && (key != "description" || slices.Contains(knownKeys, keyOf(match[1])) && written[keyOf(match[1])] == nil) {
			key = keyOf(match[1])
			written[key] = []string{match[2]}
		} else {
			written[key] = append(written[key], line)
		}
	}
	parsed := fields{}
	for key, lines := range written {
		value := field{raw: strings.Join(lines, "\n")}
		if alone, ok := parseYAML("value: " + value.raw); ok && len(alone) == 1 {
			value.node = alone["value"].node
		}
		parsed[key] = value
	}
	return parsed
}

// prose returns a value as one line. Unless it is quoted or a block it is taken as
// written, since YAML would cut "Sorts column #12" short and make a list of "[Draft]".
func (f fields) prose(key string) string {
	value := f[key]
	const marked = yaml.DoubleQuotedStyle | yaml.SingleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle
	if value.node != nil && value.node.Kind == yaml.ScalarNode && value.node.Style&marked != 0 {
		return oneLine(value.node.Value)
	}
	lines := slices.DeleteFunc(strings.Split(value.raw, "\n"), func(line string) bool { return strings.HasPrefix(line, "#") })
	return oneLine(strings.Join(lines, " "))
}

// word returns the first of the keys that has a value, without any comment.
func (f fields) word(keys ...string) string {
	for _, key := range keys {
		text := f.prose(key)
		if node := f[key].node; node != nil && node.Tag == "!!null" {
			continue
		} else if node != nil && node.Kind == yaml.ScalarNode {
			text = oneLine(node.Value)
		}
		if text != "" {
			return text
		}
	}
	return ""
}

// listItem is a name with what its parentheses hold, such as Bash(git add:*).
var listItem = regexp.MustCompile(`[^\s\x{A0},;，、；()\[\]"'“”‘’]+(?:\((?:[^()]|\([^()]*\))*\))?`)

// list takes a YAML list, or names with commas or spaces between. It returns nil if none of the keys has a value.
func (f fields) list(keys ...string) []string {
	for _, key := range keys {
		text := f.word(key)
		if node := f[key].node; node != nil && node.Kind == yaml.SequenceNode {
			items := make([]string, len(node.Content))
			for i, item := range node.Content {
				items[i] = item.Value
			}
			text = "," + strings.Join(items, ",")
		}
		if text != "" {
			return append([]string{}, slices.DeleteFunc(listItem.FindAllString(text, -1), func(item string) bool { return item == "-" })...)
		}
	}
	return nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
