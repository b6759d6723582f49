package wire

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/maypok86/otter/v2"
	"github.com/tidwall/gjson"

	"warren/pkg/model"
)

// Tool is a tool whose schema every provider accepts. That schema may allow
// more than the original, which is the one that arguments are checked against.
type Tool model.ToolSpec

// Parameters is the schema as the SDKs take it. Only its top level is decoded,
// so properties keep their order, which is the order that models write them in.
func (t Tool) Parameters() map[string]any {
	parameters := map[string]any{}
	gjson.ParseBytes(t.Schema).ForEach(func(key, value gjson.Result) bool {
		parameters[key.Str] = json.RawMessage(value.Raw)
		return true
	})
	return parameters
}

// portableSchemas is by the text of the original. Every request has the same few, and repairing one means decoding it.
var portableSchemas = otter.Must(&otter.Options[string, json.RawMessage]{
	MaximumWeight: 8 << 20,
	Weigher:       func(original string, portable json.RawMessage) uint32 { return uint32(len(original) + len(portable)) },
})

func portableTools(specs []model.ToolSpec) []Tool {
	tools := make([]Tool, len(specs))
	for i, spec := range specs {
		portable, _ := portableSchemas.ComputeIfAbsent(string(spec.Schema), func() (json.RawMessage, bool) { return portableSchema(spec.Schema), false })
		tools[i] = Tool{Name: spec.Name, Description: spec.Description, Schema: portable}
	}
	return tools
}

type schema = map[string]any

var combinators = []string{"allOf", "anyOf", "oneOf"}

func portableSchema(raw json.RawMessage) json.RawMessage {
	var root schema
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if decoder.Decode(&root) != nil || root == nil {
		root = schema{}
	}
	var r repair
	r.root(root)
	r.walk(root)
	if !r.changed {
		return raw
	}
	repaired, _ := json.Marshal(root) //nolint:errchkjson // It was just decoded.
	return repaired
}

type repair struct {
	changed bool
}

func (r *repair) set(s schema, key string, value any) {
	s[key], r.changed = value, true
}

func (r *repair) remove(s schema, key string) {
	delete(s, key)
	r.changed = true
}

// root makes a plain object that has the properties of all its alternatives.
func (r *repair) root(s schema) {
	if s["type"] != "object" {
		r.set(s, "type", "object")
	}
	properties, ok := s["properties"].(schema)
	if !ok {
		properties = schema{}
		r.set(s, "properties", properties)
	}
	for _, keyword := range combinators {
		branches, ok := s[keyword].([]any)
		if !ok {
			continue
		}
		r.remove(s, keyword)
		for _, branch := range branches {
			branch, _ := branch.(schema)
			offered, _ := branch["properties"].(schema)
			for name, property := range offered {
				if _, ok := properties[name]; !ok {
					properties[name] = property
				}
			}
		}
	}
}

func (r *repair) walk(node any) {
	s, ok := node.(schema)
	if !ok {
		return
	}
	if branches, ok := s["anyOf"].([]any); ok && s["type"] != nil {
		for _, branch := range branches {
			if branch, ok := branch.(schema); ok && branch["type"] == nil {
				branch["type"] = s["type"]
			}
		}
		r.remove(s, "type")
	}
	if tuple, ok := s["items"].([]any); ok {
		r.set(s, "items", schema{"anyOf": tuple})
	} else if s["items"] == nil && allowsArray(s["type"]) {
		r.set(s, "items", schema{})
	}
	r.walk(s["items"])
	r.walk(s["additionalProperties"])
	for _, keyword := range combinators {
		branches, _ := s[keyword].([]any)
		for _, branch := range branches {
			r.walk(branch)
		}
	}
	for _, keyword := range []string{"properties", "$defs", "definitions"} {
		named, _ := s[keyword].(schema)
		for _, child := range named {
			r.walk(child)
		}
	}
}

func allowsArray(kind any) bool {
	kinds, _ := kind.([]any)
	return kind == "array" || slices.Contains(kinds, any("array"))
}
