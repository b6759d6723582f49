package tool

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"warren/pkg/model"
)

// Foreign returns a tool whose schema someone else wrote. A schema that Warren
// can't check against still describes the tool, and whoever wrote it checks the
// arguments. Those are a JSON object, with numbers exactly as the model wrote them.
func Foreign(spec model.ToolSpec, effect Effect, reach func(json.RawMessage) (Reach, error), run func(context.Context, Env, json.RawMessage) (string, error)) *Tool {
	spec.Schema = objectSchema(spec.Schema)
	return &Tool{Spec: spec, Effect: effect, bind: func(arguments json.RawMessage) (Reach, bound, error) {
		reached, err := reach(arguments)
		return reached, func(ctx context.Context, env Env) (string, error) { return run(ctx, env, arguments) }, err
	}}
}

// IsForeign reports whether it was made by [Foreign], and so named by someone else.
func (t *Tool) IsForeign() bool { return t.schema == nil }

// objectSchema makes a schema say what providers insist on: one that they refuse would fail every turn.
func objectSchema(schema json.RawMessage) json.RawMessage {
	var keywords map[string]json.RawMessage
	if json.Unmarshal(schema, &keywords) != nil || keywords == nil {
		keywords = map[string]json.RawMessage{}
	}
	keywords["type"] = json.RawMessage(`"object"`)
	if !bytes.HasPrefix(keywords["properties"], []byte("{")) {
		keywords["properties"] = json.RawMessage("{}")
	}
	if !bytes.HasPrefix(keywords["required"], []byte("[")) {
		delete(keywords, "required")
	}
	delete(keywords, "$schema")
	return must(json.Marshal(keywords))
}

// reference may lead to another host, or round in a circle that a validator never leaves.
var reference = regexp.MustCompile(`"\$(ref|dynamicRef)"`)

// checkForeign returns the arguments to send. A null is left out, as for any tool, unless the schema has a place for it.
func checkForeign(schema json.RawMessage, arguments string, fields map[string]any) (map[string]any, error) {
	var parsed jsonschema.Schema
	var resolved *jsonschema.Resolved
	var decoded any // Encoding it again spells every keyword one way.
	if json.Unmarshal(schema, &decoded) == nil && !reference.Match(must(json.Marshal(decoded))) && json.Unmarshal(schema, &parsed) == nil {
		resolved, _ = parsed.Resolve(nil)
	}
	exact := map[string]any{}
	decoder := json.NewDecoder(strings.NewReader(arguments))
	if decoder.UseNumber(); decoder.Decode(&exact) != nil || exact == nil {
		exact = map[string]any{}
	}
	if resolved == nil {
		maps.DeleteFunc(exact, func(_ string, value any) bool { return value == nil })
		return exact, nil
	}
	maps.DeleteFunc(exact, func(name string, value any) bool { return value == nil && !takesNull(parsed.Properties[name]) })
	for name, value := range exact {
		if value == nil {
			fields[name] = nil
		}
	}
	return exact, resolved.Validate(fields)
}

func takesNull(property *jsonschema.Schema) bool {
	return property != nil &&
		(property.Type == "null" || slices.Contains(property.Types, "null") || slices.ContainsFunc(slices.Concat(property.AnyOf, property.OneOf), takesNull))
}
