package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"warren/pkg/fault"
	"warren/pkg/model"
	"warren/pkg/permission"
)

// Set is the tools that a run may call, in the order that the model sees them.
type Set []*Tool

// MaxShown is the most tools that every provider takes in one request.
const MaxShown = 128

// Shown returns those for a prompt: all that are not folded, and those that are equipped.
func (s Set) Shown(equipped []string) Set {
	shown := slices.DeleteFunc(slices.Clone(s), func(tool *Tool) bool { return tool.Folded && !slices.Contains(equipped, tool.Spec.Name) })
	return shown[:min(len(shown), MaxShown)]
}

// Specs describes the tools to a model.
func (s Set) Specs() []model.ToolSpec {
	specs := make([]model.ToolSpec, len(s))
	for i, tool := range s {
		specs[i] = tool.Spec
	}
	return specs
}

// Find returns nil if there is no tool of that name.
func (s Set) Find(name string) *Tool {
	for _, tool := range s {
		if tool.Spec.Name == name {
			return tool
		}
	}
	return nil
}

// Invocation is a call to a tool that exists, with arguments that fit its schema.
type Invocation struct {
	Tool *Tool
	// Arguments is a JSON object, with sorted keys. Only a [Foreign] tool's has nulls.
	Arguments json.RawMessage
	Reach     Reach

	run bound
}

// ReadsUntrusted reports whether the result may hold a stranger's words.
func (i Invocation) ReadsUntrusted() bool {
	return i.Tool.IsForeign() || len(i.Reach.Destinations) > 0 && !i.Reach.OnlySends
}

// Paths is what describing a call needs of a workspace.
type Paths interface {
	// Clean returns the one spelling of a path.
	Clean(path string) (string, error)
	// Shared reports whether someone else could read what was written to a path.
	Shared(ctx context.Context, path string) (bool, error)
}

// Call describes the invocation to the permission engine.
func (i Invocation) Call(ctx context.Context, workspace Paths) (call permission.Call, err error) {
	reach, effect := i.Reach, i.Tool.Effect
	call = permission.Call{
		Tool: i.Tool.Spec.Name, Arguments: i.Arguments, ReadOnly: effect == ReadOnly || reach.Harmless, Outside: effect.Outside() && !reach.Follows && !reach.Confirms, Shared: reach.Shared,
		Plans: reach.Plan != 0, Confirms: reach.Confirms || reach.Plan == ExitPlan, Equips: reach.Equips, OnHost: reach.OnHost, Recorded: reach.Recorded,
		Reads: slices.Clone(reach.Reads), Writes: slices.Clone(reach.Writes), Command: reach.Command, Directory: reach.Directory, Destinations: reach.Destinations,
	}
	if reach.OnHost {
		return call, nil
	}
	for _, paths := range [][]string{call.Reads, call.Writes} {
		for i := 0; i < len(paths) && err == nil; i++ {
			paths[i], err = workspace.Clean(paths[i])
		}
	}
	for i := 0; i < len(call.Writes) && err == nil && !call.Shared; i++ {
		call.Shared, err = workspace.Shared(ctx, call.Writes[i])
	}
	return call, err
}

// Prepare checks a call. It never repairs one: its errors are for the model to act on.
func (s Set) Prepare(call model.Call) (Invocation, error) {
	tool := s.Find(call.Tool)
	if tool == nil {
		var names []string
		for _, tool := range s.Shown(nil) {
			names = append(names, tool.Spec.Name)
		}
		return Invocation{}, Mistake("there is no tool named %.100q; the tools are %s", call.Tool, strings.Join(names, ", "))
	}
	fields, err := parseArguments(call.Arguments)
	if err != nil {
		return Invocation{}, Mistake("the arguments of %s are not a JSON object (%v); call it again", call.Tool, err)
	}
	if tool.schema == nil {
		fields, err = checkForeign(tool.Spec.Schema, call.Arguments, fields)
	} else {
		err = tool.schema.Validate(fields)
	}
	if err != nil {
		return Invocation{}, Mistake("the arguments of %s do not fit its schema: %.500s", call.Tool, err)
	}
	arguments, err := json.Marshal(fields)
	if err != nil {
		return Invocation{}, err
	}
	if tool.steer != nil {
		return tool.steer(arguments)
	}
	reach, run, err := tool.bind(arguments)
	return Invocation{Tool: tool, Arguments: arguments, Reach: reach, run: run}, err
}

// Canonical spells equal arguments alike, whatever their spacing and order.
func Canonical(arguments string) string {
	if fields, err := parseArguments(arguments); err == nil {
		if canonical, err := json.Marshal(fields); err == nil {
			return string(canonical)
		}
	}
	return arguments
}

func parseArguments(arguments string) (map[string]any, error) {
	fields := map[string]any{}
	if strings.TrimSpace(arguments) == "" {
		return fields, nil
	}
	err := json.Unmarshal([]byte(arguments), &fields)
	// Models write null for an optional argument that they mean to leave out.
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == nil })
	return fields, err
}

// Run runs the tool. A panic in it becomes an error, so that one call can't
// take down the other runs of its process.
func (i Invocation) Run(ctx context.Context, env Env) (result string, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("tool %s panicked: %v\n%s", i.Tool.Spec.Name, value, debug.Stack())
		}
	}()
	return i.run(ctx, env)
}

// Mistake returns an error that tells the model what to do differently.
func Mistake(format string, args ...any) error {
	return fault.New(fault.Invalid, "bad_call", format, args...)
}

const reasonUnserved = "unserved"

// Unserved is [Mistake] for a call that was sound, and that Warren could not carry out.
func Unserved(format string, args ...any) error {
	return fault.New(fault.Conflict, reasonUnserved, format, args...)
}

// IsUnserved reports whether a call failed with such an error, with one that is Warren's own, or at a storage quota.
func IsUnserved(err error) bool {
	known, ok := fault.As(err)
	return err != nil && (!ok || known.Reason == reasonUnserved || known.Reason == "quota_exceeded")
}
