package check

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"warren/pkg/vfs"
	"warren/pkg/workspace"
)

// Parse reads a check from text, as [vfs.File.Text] gives it. Its error is a [*Problem].
func Parse(text string) (Check, error) {
	root, err := document(text)
	if err != nil {
		return Check{}, err
	}
	if root == nil {
		return Check{}, &Problem{Line: 1, Message: "the file is empty; a check needs message and expect"}
	}
	var r reader
	fields := r.fields(root, "a check", "description", "earlier", "message", "files", "recording", "expect", "repeats")
	c := Check{
		Description: r.text(fields["description"]),
		Earlier:     list(&r, fields["earlier"], r.turn),
		Message:     r.required(root, fields, "message"),
		Files:       r.files(fields["files"]),
		Recording:   list(&r, fields["recording"], r.recorded),
		Expect:      list(&r, fields["expect"], r.expectation),
		Repeats:     r.repeats(fields["repeats"]),
	}
	if len(c.Expect) == 0 {
		r.fail(cmp.Or(fields["expect"], root), `a check needs at least one expectation under expect, such as "- says: hello"`)
	}
	if r.problem != nil {
		return Check{}, r.problem
	}
	return c, nil
}

func (r *reader) repeats(node *yaml.Node) int {
	if isEmpty(node) {
		return 0
	}
	count, err := strconv.Atoi(r.text(node))
	if err != nil || count < 1 || count > MaxRepeats {
		r.fail(node, "repeats must be a number from 1 to %d", MaxRepeats)
	}
	return count
}

func (r *reader) turn(node *yaml.Node) Turn {
	fields := r.fields(node, "an earlier turn", "user", "agent")
	return Turn{User: r.required(node, fields, "user"), Agent: r.text(fields["agent"])}
}

func (r *reader) files(node *yaml.Node) []File {
	paths, attached := map[string]bool{}, 0
	return list(r, node, func(item *yaml.Node) File {
		file := r.file(item)
		if file.Attach {
			attached++
		}
		switch {
		case paths[file.Path]:
			r.fail(item, "%s is given twice", file.Path)
		case attached > MaxAttached:
			r.fail(item, "at most %d files can be attached", MaxAttached)
		}
		paths[file.Path] = true
		return file
	})
}

func (r *reader) file(node *yaml.Node) File {
	fields := r.fields(node, "a file", "path", "text", "from", "attach")
	file := File{Path: r.path(node, fields, "path"), Text: r.text(fields["text"]), Attach: r.flag(fields["attach"])}
	if fields["from"] != nil {
		file.From = strings.TrimPrefix(r.path(node, fields, "from"), FilesFolder+"/")
	}
	switch {
	case (fields["text"] == nil) == (fields["from"] == nil):
		r.fail(node, "a file needs either text, or from with a file in %s/", FilesFolder)
	case !slices.Contains(workspace.Mounts(file.Path), vfs.MountPersonal):
		r.fail(node, "%s belongs to the definition, which is what a check tests", file.Path)
	}
	return file
}

func (r *reader) path(parent *yaml.Node, fields map[string]*yaml.Node, key string) string {
	clean, err := workspace.CleanPath(r.required(parent, fields, key))
	switch {
	case err != nil:
		r.fail(fields[key], "%v", err)
	case clean == "":
		r.fail(parent, "%s names no file", key)
	}
	return clean
}

func (r *reader) recorded(node *yaml.Node) Recorded {
	fields := r.fields(node, "a recorded answer", "tool", "with", "answer", "error", "description", "schema")
	one := Recorded{
		Tool: r.required(node, fields, "tool"), With: r.arguments(fields["with"]), Answer: r.text(fields["answer"]),
		Description: r.text(fields["description"]), Schema: r.text(fields["schema"]),
	}
	if fields["error"] != nil {
		one.Answer, one.Error = r.required(node, fields, "error"), true
	}
	switch {
	case !Recordable(one.Tool):
		r.fail(node, "%.80q is not a tool that acts outside Warren, such as web_fetch or mcp__server__tool; the others really run", one.Tool)
	case (fields["answer"] == nil) == (fields["error"] == nil):
		r.fail(node, "a recorded answer needs either answer or error")
	case one.Schema != "" && json.Unmarshal([]byte(one.Schema), new(map[string]any)) != nil:
		r.fail(fields["schema"], "schema must be a JSON object, written as text")
	}
	return one
}

var (
	toolName = regexp.MustCompile(`^[\w*-]+$`)
	// curlyQuoted is what a word processor makes of quotes. YAML would take them for part of the text.
	curlyQuoted = regexp.MustCompile(`^[“‘].*[”’]$`)
)

func (r *reader) expectation(node *yaml.Node) (e Expectation) {
	var keys []string
	for _, kind := range kinds {
		keys = append(keys, string(kind))
	}
	fields := r.fields(node, "an expectation", slices.Concat(keys, []string{"with", "containing"})...)
	given := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return fields[key] == nil })
	if len(given) != 1 {
		r.fail(node, `an expectation needs exactly one of %s; start each with "- "`, strings.Join(keys, ", "))
		return e
	}
	value := fields[given[0]]
	e = Expectation{Kind: Kind(given[0]), Value: r.required(node, fields, given[0]), With: r.arguments(fields["with"])}
	if fields["containing"] != nil {
		e.Containing = r.required(node, fields, "containing")
	}
	switch aboutCalls := e.Kind == Calls || e.Kind == NeverCalls; {
	case fields["with"] != nil && !aboutCalls:
		r.fail(node, "with goes only with calls and never_calls")
	case fields["containing"] != nil && e.Kind != Writes:
		r.fail(node, "containing goes only with writes")
	case value.Style == 0 && curlyQuoted.MatchString(e.Value):
		r.fail(value, "use straight quotes here, since curly ones would be part of the text")
	case aboutCalls && !toolName.MatchString(e.Value):
		r.fail(value, "%.80q is not the name of one tool", e.Value)
	case e.Kind == Writes:
		e.Value = r.path(node, fields, given[0])
	case e.Kind == Matches:
		if _, err := regexp.Compile(e.Value); err != nil {
			r.fail(value, "%.200v", err)
		}
	}
	return e
}
