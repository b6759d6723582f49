// Package tool defines what an agent can call. A tool only does its work:
// its arguments are checked, and the call is permitted, before it runs.
//
// A mistake that the model can fix is a [fault.Error] that says how. Any other
// error means that Warren failed, and the model is not shown its text. If that
// is an outage or a passed deadline, a call that stays inside the workspace
// waits and is run again.
package tool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/template"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"warren/pkg/journal"
	"warren/pkg/model"
	"warren/pkg/permission"
	"warren/pkg/vfs"
)

// Effect is what running a tool may change. It decides whether calls run in
// parallel, what permits them, and what happens to one after a crash.
type Effect int

const (
	// External may change anything, so a call is never run twice. If it is
	// interrupted, or fails with anything but a refusal, its outcome is unknown.
	// It is the zero value, being the safe guess.
	External Effect = iota
	// Idempotent acts outside, but only once for an [Env.OperationID], so an
	// interrupted call is run again with the same one.
	Idempotent
	// Command runs in a sandbox. An interrupted call is run again with
	// [Env.Resumed] set, to rejoin the command. Its changes to files are committed with its result.
	Command
	// ReadOnly changes nothing, so a call can always be run again.
	ReadOnly
	// Workspace changes only files. They are committed together with the
	// call's result, so they change exactly once.
	Workspace
	// Delegated gives work to a subagent through [Env.Delegate], or looks in on it. While
	// that has not ended, the call fails with [*Pending] and is run again later.
	Delegated
)

// Outside reports whether the effect is beyond the reach of a commit and an undo.
func (e Effect) Outside() bool {
	return e != ReadOnly && e != Workspace
}

// Resumable reports whether a call that was interrupted is run again.
func (e Effect) Resumable() bool {
	return e != External
}

// ErrLost is from a call that may or may not have had its effect.
var ErrLost = errors.New("the outcome of the call is unknown")

// Pending is from a call that has to wait for a task. Its run holds no runner meanwhile.
type Pending struct {
	// RunID is the task's run.
	RunID string
	// Patience, unless zero, is when to run the call again although the task has not ended.
	Patience time.Duration
}

func (*Pending) Error() string { return "the call waits for a task" }

// Env is what a call has to work with.
type Env struct {
	Files vfs.FS
	// Root is empty unless the workspace is a real folder, where commands run with no sandbox.
	Root string
	// OperationID is the same each time that this call is attempted, and unique to it.
	OperationID string
	// Resumed means that an earlier attempt may have begun.
	Resumed bool
	Sight   *Sight
	// Policy is for what the call turns out to need beyond what it was allowed for.
	Policy permission.Policy
	// Rehearse is nil unless the call is only being tried, for a diff. One that is OnHost must then write to what this makes of its own files.
	Rehearse func(vfs.FS) vfs.FS
	// Shown has, by path, the versions of the files that an approval was given for.
	Shown map[string]string
	// Message is the one that the run answers.
	Message *journal.UserMessage
	// Task is what an earlier attempt at this call has delegated, if anything.
	Task *journal.TaskStarted
	// Delegate starts a task, exactly once. Only a [Delegated] tool has it.
	Delegate func(context.Context, *journal.TaskStarted) error
	// Withholds reports whether the call's change to a file is part of a lesson that will not go live.
	Withholds func(ctx context.Context, path string) (bool, error)
	// Output shows watchers what the call prints as it runs. It is not stored.
	Output func(text string)
}

// Reach is what a call would touch, as its arguments say.
type Reach struct {
	// Reads and Writes are paths in the workspace.
	Reads, Writes []string
	// Command is a shell line that runs in Directory.
	Command, Directory string
	// OnHost marks a call that acts on the machine of `warren local` itself. Its paths are
	// real and clean already, and absolute unless they are in the workspace.
	OnHost bool
	// Destinations are the origins that it sends data to.
	Destinations []string
	// OnlySends marks a call whose result has nothing from those.
	OnlySends bool
	// Reason is why the model changes what it has learned, for its user to read.
	Reason string
	// Target is the one of all these that a person should look at.
	Target string
	// Harmless marks a call that acts outside, yet is meant to change nothing there.
	Harmless bool
	// Follows marks a call that reaches no further than an earlier one was allowed to.
	Follows bool
	// Shared marks a call that acts where other people can look.
	Shared bool
	// Equips marks a call that only chooses which tools the model is shown.
	Equips bool
	// Confirms marks a call that touches only what is the user's own in Warren, and that nothing but their answer can allow.
	Confirms bool
	// Recorded marks a call that is answered from a check's recording.
	Recorded bool
	// Plan is the call's part in plan mode, if it has one.
	Plan PlanStep
}

// PlanStep is something that is done in plan mode.
type PlanStep int

// The steps. Only a person can let an agent leave.
const (
	EnterPlan PlanStep = iota + 1
	WritePlan
	ExitPlan
)

// Tool is something that a model can call.
type Tool struct {
	Spec   model.ToolSpec
	Effect Effect
	// Group is what it comes and goes with, such as its MCP server. Empty is nothing.
	Group string
	// Folded keeps it out of the prompt until the model has asked for it.
	Folded bool
	// StandIn marks one that only says why its group's tools are missing.
	StandIn bool

	// schema is nil for a [Foreign] tool.
	schema *jsonschema.Resolved
	bind   func(json.RawMessage) (Reach, bound, error)
	// steer, unless nil, takes the place of bind.
	steer func(json.RawMessage) (Invocation, error)
}

// bound is a tool with its arguments.
type bound func(context.Context, Env) (string, error)

// Declaration is a tool that can be given its workings anew for each run.
type Declaration[Args any] struct{ Tool }

// Declare returns a tool whose schema is that of the struct Args: a field is
// required unless it is omitempty, and its jsonschema tag describes it. Declare
// panics on a type that has no schema, so call it at start-up.
func Declare[Args any](name, description string, effect Effect) Declaration[Args] {
	schema := must(jsonschema.For[Args](nil))
	return Declaration[Args]{Tool{
		Spec:   model.ToolSpec{Name: name, Description: description, Schema: must(json.Marshal(schema))},
		Effect: effect,
		schema: must(schema.Resolve(nil)),
	}}
}

// Implement returns the tool. reach also refuses the arguments that nobody need be asked about.
func (d Declaration[Args]) Implement(reach func(Args) (Reach, error), run func(context.Context, Env, Args) (string, error)) *Tool {
	d.bind = func(arguments json.RawMessage) (Reach, bound, error) {
		var args Args
		if err := json.Unmarshal(arguments, &args); err != nil {
			return Reach{}, nil, Mistake("the arguments of %s are out of range: %v", d.Spec.Name, err)
		}
		reached, err := reach(args)
		return reached, func(ctx context.Context, env Env) (string, error) { return run(ctx, env, args) }, err
	}
	return &d.Tool
}

// Arguments say what a call with them reaches.
type Arguments interface{ Reach() Reach }

// New declares and implements a tool that is the same for every run.
func New[Args Arguments](name, description string, effect Effect, run func(context.Context, Env, Args) (string, error)) *Tool {
	return Declare[Args](name, description, effect).Implement(func(args Args) (Reach, error) { return args.Reach(), nil }, run)
}

// Describe fills in the limits that a description quotes, so that it can't
// drift from the constants that enforce them. It panics on a bad template.
func Describe(text string, limits map[string]int) string {
	var description strings.Builder
	if err := template.Must(template.New("").Option("missingkey=error").Parse(text)).Execute(&description, limits); err != nil {
		panic(err)
	}
	return strings.TrimSpace(description.String())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("define a tool: %w", err))
	}
	return value
}
