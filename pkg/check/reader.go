package check

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	syntaxError   = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	noBreakSyntax = regexp.MustCompile(`(?m)^[ -]*(\w+:)?\x{A0}`)
)

// document returns the only one in a text, or nil if that has none.
func document(text string) (root *yaml.Node, _ error) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var next yaml.Node
		switch err := decoder.Decode(&next); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxProblem(text, err)
		case isEmpty(next.Content[0]):
		case root != nil:
			return nil, &Problem{Line: next.Line, Message: "a second check begins here; give each a file of its own"}
		default:
			root = next.Content[0]
		}
	}
}

// syntaxProblem adds the likeliest cause, since the parser's own words seldom help.
func syntaxProblem(text string, err error) *Problem {
	advice := "indent with spaces and not tabs, and put quotes around text that has a colon or starts with a sign"
	if strings.HasPrefix(text, "```") {
		advice = "remove the ``` lines around it"
	} else if noBreakSyntax.MatchString(text) {
		advice = "replace the no-break spaces after its colons and dashes, and in its indentation, with ordinary ones"
	}
	line, _ := strconv.Atoi(syntaxError.ReplaceAllString(err.Error(), "$1")) // The parser leaves out the first line's number.
	return &Problem{Line: max(line, 1), Message: fmt.Sprintf("this is not valid YAML (%s); %s", syntaxError.ReplaceAllString(err.Error(), "$2"), advice)}
}

func isEmpty(node *yaml.Node) bool {
	return node == nil || node.Kind == yaml.ScalarNode && node.Tag == "!!null" && node.Value == ""
}

// reader takes YAML apart and keeps the first problem, so that its callers need not stop for each.
// Its methods return zero values for a node that is nil or wrong.
type reader struct {
	problem *Problem
}

func (r *reader) fail(at *yaml.Node, format string, args ...any) {
	if r.problem == nil {
		r.problem = &Problem{Line: at.Line, Message: fmt.Sprintf(format, args...)}
	}
}

func (r *reader) err() error {
	if r.problem == nil {
		return nil
	}
	return r.problem
}

// is reports whether there is a node, and of this kind. want words the kind.
func (r *reader) is(node *yaml.Node, kind yaml.Kind, want string) bool {
	switch {
	case isEmpty(node):
	case node.Anchor != "" || node.Kind == yaml.AliasNode || node.Style&yaml.TaggedStyle != 0:
		r.fail(node, "put quotes around text that starts with &, * or !")
	case node.Kind != kind:
		r.fail(node, "this must be %s", want)
	default:
		return true
	}
	return false
}

// spelling makes never_says, never-says and neverSays one key.
var spelling = strings.NewReplacer("-", "", "_", "", " ", "")

// fields returns a mapping's values by the keys that it may have. what words the mapping.
func (r *reader) fields(node *yaml.Node, what string, keys ...string) map[string]*yaml.Node {
	values, known := map[string]*yaml.Node{}, strings.Join(keys, ", ")
	if !r.is(node, yaml.MappingNode, what+`, as "key: value" with the keys `+known) {
		return values
	}
	for pair := range slices.Chunk(node.Content, 2) {
		i := slices.IndexFunc(keys, func(key string) bool {
			return strings.EqualFold(spelling.Replace(key), spelling.Replace(pair[0].Value))
		})
		switch {
		case i < 0:
			r.fail(pair[0], "%.40q is not a key of %s; the keys are %s", pair[0].Value, what, known)
		case values[keys[i]] != nil:
			r.fail(pair[0], "%s is given twice", keys[i])
		default:
			values[keys[i]] = pair[1]
		}
	}
	return values
}

// notAComment is the rest of a line such as "says: order #12", which YAML drops.
var notAComment = regexp.MustCompile(`^#[^\s#]`)

// text returns a scalar as it was written, whatever type YAML would give it.
func (r *reader) text(node *yaml.Node) string {
	if !r.is(node, yaml.ScalarNode, "text; put quotes around it if it has a colon or starts with a bracket") {
		return ""
	}
	if node.Style == 0 && notAComment.MatchString(node.LineComment) {
		r.fail(node, "%.20q would be read as a comment; put quotes around the whole text", node.LineComment)
	}
	return node.Value
}

// required is text that may not be blank. A missing one is the fault of its parent.
func (r *reader) required(parent *yaml.Node, fields map[string]*yaml.Node, key string) string {
	text := r.text(fields[key])
	switch {
	case fields[key] == nil:
		r.fail(parent, "%s is missing", key)
	case strings.TrimSpace(text) == "":
		r.fail(fields[key], "%s is empty", key)
	}
	return text
}

func (r *reader) flag(node *yaml.Node) (set bool) {
	if r.text(node) != "" && node.Decode(&set) != nil {
		r.fail(node, "this must be true or false")
	}
	return set
}

func (r *reader) arguments(node *yaml.Node) Arguments {
	if !r.is(node, yaml.MappingNode, "arguments by their names, such as {id: 42}") {
		return nil
	}
	arguments := Arguments{}
	for pair := range slices.Chunk(node.Content, 2) {
		name := r.text(pair[0])
		if _, twice := arguments[name]; twice {
			r.fail(pair[0], "%.40q is given twice", name)
		}
		// In braces, {id:42} is a key with no value.
		if isEmpty(pair[1]) {
			r.fail(pair[0], "%.40q has no value; put a colon and a space before one", name)
		}
		arguments[name] = r.pattern(pair[1])
	}
	return arguments
}

func (r *reader) pattern(node *yaml.Node) any {
	switch node.Kind {
	case yaml.MappingNode:
		return map[string]any(r.arguments(node))
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = r.pattern(item)
		}
		return items
	default:
		return r.text(node)
	}
}

// list reads each item of a sequence.
func list[Item any](r *reader, node *yaml.Node, read func(*yaml.Node) Item) (items []Item) {
	if !r.is(node, yaml.SequenceNode, `a list, in which each item starts with "- "`) {
		return nil
	}
	if len(node.Content) > MaxItems {
		r.fail(node, "this list has %d items, and the limit is %d", len(node.Content), MaxItems)
		return nil
	}
	for _, item := range node.Content {
		items = append(items, read(item))
	}
	return items
}
