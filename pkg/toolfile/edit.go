package toolfile

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// Set returns the file with a value, as JSON, at a path of keys such as
// ServersKey, "wiki", "enableTools". It makes the objects on the way.
func (f File) Set(value any, path ...string) (File, error) {
	s := f.source
	object, err := s.parse()
	if err != nil {
		return f, err
	}
	if object.Value == nil {
		if s.text != "" && !strings.HasSuffix(s.text, s.newline()) {
			s.text += s.newline()
		}
		if f, err = f.rewritten(s.text + "{}" + s.newline()); err != nil {
			return f, err
		}
		return f.Set(value, path...)
	}
	for depth := 0; ; depth++ {
		members, i := find(object, path, depth)
		if i >= 0 && depth+1 < len(path) && members[i].Value.Value.Kind() == '{' {
			object = members[i].Value
			continue
		}
		for _, key := range slices.Backward(path[depth+1:]) {
			value = map[string]any{key: value}
		}
		indent := s.indentIn(object)
		written, err := s.format(value, indent)
		switch {
		case err != nil:
			return f, err
		case i >= 0:
			return f.rewritten(s.text[:members[i].Value.StartOffset] + written + s.text[members[i].Value.EndOffset:])
		default:
			return f.rewritten(s.appended(object, indent+string(hujson.String(path[depth]))+": "+written))
		}
	}
}

// maxRepeats is how often [File.Remove] takes out one name, since it reads the file again each time.
const maxRepeats = 10

// Remove returns the file without what is at a path, if anything is. Comments around it stay.
func (f File) Remove(path ...string) (File, error) {
	return f.remove(path, maxRepeats)
}

func (f File) remove(path []string, repeats int) (File, error) {
	s := f.source
	object, err := s.parse()
	for depth := range path {
		members, i := find(object, path, depth)
		if i < 0 {
			break
		}
		if object = members[i].Value; depth+1 == len(path) {
			if repeats == 0 {
				return f, s.mistake(members[i].Name.StartOffset, "this name is there more than %d times; take the repeats out by hand", maxRepeats)
			}
			if f, err = f.rewritten(s.without(members, i)); err != nil {
				break
			}
			return f.remove(path, repeats-1) // An earlier one of that name would now count.
		}
	}
	return f, err
}

func (f File) rewritten(text string) (File, error) {
	edited, err := Parse(f.source.encode(text))
	if err != nil {
		return f, err
	}
	edited.Version = f.Version
	return edited, nil
}

// find returns an object's members, and which of them counts for path[depth], or -1.
func find(object hujson.Value, path []string, depth int) ([]hujson.ObjectMember, int) {
	members := membersOf(object)
	for i, member := range slices.Backward(members) {
		if name := nameOf(member); name == path[depth] || depth == 0 && usualSpelling(name) == path[0] {
			return members, i
		}
	}
	return members, -1
}

// appended adds a line to an object, after any comment on its last member.
func (s source) appended(object hujson.Value, line string) string {
	closing := object.EndOffset - 1
	end := len(strings.TrimRight(s.plain[:closing], " \t\n"))
	before, after := s.text[:end], s.text[end:]
	if !strings.Contains(s.plain[end:closing], "\n") {
		after = s.newline() + s.indentAt(object.StartOffset) + s.text[closing:]
	}
	if members := membersOf(object); len(members) > 0 {
		if last := members[len(members)-1].Value; last.AfterExtra != nil {
			line += "," // The file has trailing commas.
		} else {
			before = s.text[:last.EndOffset] + "," + s.text[last.EndOffset:end]
		}
	}
	return before + s.newline() + line + after
}

// without takes out a member with its comma, and its lines if it has them to itself.
func (s source) without(members []hujson.ObjectMember, i int) string {
	value := members[i].Value
	start, end := members[i].Name.StartOffset, value.EndOffset
	hasComma := i+1 < len(members) || value.AfterExtra != nil
	if hasComma {
		end += len(value.AfterExtra) + 1
	}
	lineStart, lineStop := strings.LastIndexByte(s.plain[:start], '\n')+1, end+strings.IndexByte(s.plain[end:], '\n')+1
	if strings.TrimSpace(s.plain[lineStart:start]+s.plain[end:lineStop]) == "" {
		start, end = lineStart, lineStop
	}
	if hasComma || i == 0 {
		return s.text[:start] + s.text[end:]
	}
	comma := members[i-1].Value.EndOffset + len(members[i-1].Value.AfterExtra)
	return s.text[:comma] + s.text[comma+1:start] + s.text[end:]
}

func (s source) format(value any, indent string) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, s.step())
	err := encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", s.newline()), err
}

func (s source) newline() string {
	return cmp.Or(lineEnd.FindString(s.text), "\n")
}

var indented = regexp.MustCompile(`(?m)^([ \t]+)"`)

// step is one level of the file's indentation.
func (s source) step() string {
	if first := indented.FindStringSubmatch(s.plain); first != nil {
		return first[1]
	}
	return "  "
}

// indentIn returns the indentation of an object's members.
func (s source) indentIn(object hujson.Value) string {
	if members := membersOf(object); len(members) > 0 && strings.Contains(s.plain[object.StartOffset:members[0].Name.StartOffset], "\n") {
		return s.indentAt(members[0].Name.StartOffset)
	}
	return s.indentAt(object.StartOffset) + s.step()
}

func (s source) indentAt(offset int) string {
	line := s.plain[strings.LastIndexByte(s.plain[:offset], '\n')+1 : offset]
	return strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
}
