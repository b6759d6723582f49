package check

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"warren/pkg/fault"
)

// Write returns a check's file, or a fault if [Parse] would refuse that.
func Write(c Check) (string, error) {
	text, err := c.encode()
	if err != nil {
		return "", err
	}
	if len(text) > MaxSize {
		return "", fault.New(fault.TooLarge, "file_too_large", "a check may have at most %d KiB; keep large files in %s/", MaxSize>>10, FilesFolder)
	}
	_, err = Parse(text)
	if problem, ok := errors.AsType[*Problem](err); ok {
		return "", fault.New(fault.Invalid, "invalid_field", "%s", problem.Message)
	}
	return text, err
}

// Size is how many bytes its file would have, even if it is only a part of a check.
func (c Check) Size() int {
	text, _ := c.encode() // Write reports that.
	return len(text)
}

func (c Check) encode() (string, error) {
	root := mapping(
		optional("description", c.Description),
		sequence("earlier", c.Earlier, func(turn Turn) *yaml.Node { return mapping(always("user", turn.User), optional("agent", turn.Agent)) }),
		always("message", c.Message),
		sequence("files", c.Files, fileNode),
		sequence("recording", c.Recording, recordedNode),
		sequence("expect", c.Expect, func(e Expectation) *yaml.Node {
			return mapping(always(string(e.Kind), e.Value), with(e.With), optional("containing", e.Containing))
		}),
		bare("repeats", strconv.Itoa(c.Repeats), c.Repeats != 0 && c.Repeats != 1),
	)
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(root), encoder.Close()); err != nil {
		return "", fmt.Errorf("encode a check: %w", err)
	}
	return text.String(), nil
}

func fileNode(file File) *yaml.Node {
	text := always("text", file.Text)
	if file.From != "" {
		text = optional("text", file.Text)
	}
	return mapping(always("path", file.Path), optional("from", file.From), bare("attach", "true", file.Attach), text)
}

func recordedNode(one Recorded) *yaml.Node {
	key := "answer"
	if one.Error {
		key = "error"
	}
	return mapping(always("tool", one.Tool), optional("description", one.Description), optional("schema", one.Schema), with(one.With), always(key, one.Answer))
}

// entry is a key and its value, or nothing.
type entry = []*yaml.Node

func mapping(entries ...entry) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: slices.Concat(entries...)}
}

func always(key, text string) entry { return entry{scalar(key), scalar(text)} }

func optional(key, text string) entry {
	if text == "" {
		return nil
	}
	return always(key, text)
}

// bare is for a value that is not text.
func bare(key, value string, wanted bool) entry {
	if !wanted {
		return nil
	}
	return entry{scalar(key), {Kind: yaml.ScalarNode, Value: value}}
}

func sequence[Item any](key string, items []Item, node func(Item) *yaml.Node) entry {
	if len(items) == 0 {
		return nil
	}
	return entry{scalar(key), sequenceNode(items, node)}
}

func sequenceNode[Item any](items []Item, node func(Item) *yaml.Node) *yaml.Node {
	all := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		all.Content = append(all.Content, node(item))
	}
	return all
}

func with(arguments Arguments) entry {
	if len(arguments) == 0 {
		return nil
	}
	return entry{scalar("with"), patternNode(map[string]any(arguments))}
}

func patternNode(pattern any) *yaml.Node {
	switch pattern := pattern.(type) {
	case map[string]any:
		var entries []entry
		for _, name := range slices.Sorted(maps.Keys(pattern)) {
			entries = append(entries, entry{scalar(name), patternNode(pattern[name])})
		}
		return mapping(entries...)
	case []any:
		return sequenceNode(pattern, patternNode)
	default:
		return scalar(fmt.Sprint(pattern))
	}
}

// needsQuotes matches what the encoder's own choice of style would not give back as it was, and what [Parse] would query.
var needsQuotes = regexp.MustCompile(`^[\s“‘]|^<<$|[\r\x{85}\x{2028}\x{2029}]`)

// scalar leaves text of several lines to be a block, which reads well in a diff.
func scalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "\uFFFD")}
	if needsQuotes.MatchString(text) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
