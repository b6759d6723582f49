package check

import (
	"encoding/json"
	"regexp"
	"slices"

	"warren/pkg/model"
)

// Recording is what the tools that act outside Warren answer.
type Recording []Recorded

// Recorded is the answer to the calls of a tool that fit With.
type Recorded struct {
	Tool   string
	With   Arguments
	Answer string
	// Error makes the call fail, with Answer as the reason.
	Error bool
	// Description and Schema, which is JSON, are for a tool that Warren knows nothing else of. Either may be empty.
	Description, Schema string
}

var recordable = regexp.MustCompile(`^(web_fetch|web_search|outbound_send|schedule_manage|(mcp|api)__[\w-]+__[\w-]+)$`)

// Recordable reports whether a tool of this name acts outside Warren. Any other really runs in an attempt.
func Recordable(tool string) bool { return recordable.MatchString(tool) }

// Find returns the first answer that fits a call.
func (r Recording) Find(tool, arguments string) (Recorded, bool) {
	i := slices.IndexFunc(r, func(one Recorded) bool { return one.Tool == tool && one.With.Fit(arguments) })
	if i < 0 {
		return Recorded{}, false
	}
	return r[i], true
}

// Spec describes the tool to a model. Without a schema, its parameters are those that With names.
func (r Recorded) Spec() model.ToolSpec {
	spec := model.ToolSpec{Name: r.Tool, Description: r.Description, Schema: json.RawMessage(r.Schema)}
	if spec.Description == "" {
		spec.Description = r.Tool
	}
	if r.Schema == "" {
		properties := map[string]struct{}{}
		for name := range r.With {
			properties[name] = struct{}{}
		}
		spec.Schema, _ = json.Marshal(map[string]any{"type": "object", "properties": properties}) // These all have a JSON form.
	}
	return spec
}
