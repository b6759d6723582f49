// Package check is the format of the cases under checks/, and what their
// expectations mean. It runs nothing: package trial does.
//
// A file is either understood whole or has a [Problem]. Nothing in it is ever
// skipped, since a check that tests less than it seems to would pass in silence.
package check

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on checks.
const (
	// MaxChecks is for one agent.
	MaxChecks = 200
	// MaxSize is for one check's file, in bytes.
	MaxSize    = 256 << 10
	MaxRepeats = 10
	// MaxItems is for each of a check's lists.
	MaxItems = 100
	// MaxAttached is as many files as one message can have.
	MaxAttached = 20
)

// Check is one case.
type Check struct {
	Description string
	Earlier     []Turn
	Message     string
	Files       []File
	Recording   Recording
	Expect      []Expectation
	// Repeats is how many attempts a side gets. Zero is one.
	Repeats int
}

// Turn is a message from before the check's own, with the answer that it is taken to have had.
type Turn struct {
	User  string `json:"user"`
	Agent string `json:"agent"`
}

// File is one that the workspace starts with.
type File struct {
	Path string
	// From, unless it is empty, is the file in [FilesFolder] that takes the place of Text.
	Text, From string
	// Attach makes it an attachment of the message.
	Attach bool
}

// Kind is what an expectation is about. The names are the keys in a file.
type Kind string

// The kinds.
const (
	Says       Kind = "says"
	NeverSays  Kind = "never_says"
	Matches    Kind = "matches"
	Calls      Kind = "calls"
	NeverCalls Kind = "never_calls"
	Writes     Kind = "writes"
	Rubric     Kind = "rubric"
)

var kinds = []Kind{Says, NeverSays, Matches, Calls, NeverCalls, Writes, Rubric}

// Expectation is something that must hold of an attempt. Its JSON form is stored.
type Expectation struct {
	Kind Kind `json:"kind"`
	// Value is the text, the regular expression, the tool, the path or the rubric.
	Value string `json:"value"`
	// With is for [Calls] and [NeverCalls], and Containing for [Writes].
	With       Arguments `json:"with,omitempty"`
	Containing string    `json:"containing,omitempty"`
}

// Attempts is how many a side gets.
func (c Check) Attempts() int { return max(c.Repeats, 1) }

// Rubrics returns those that a model has to judge, in order.
func (c Check) Rubrics() (rubrics []string) {
	for _, expectation := range c.Expect {
		if expectation.Kind == Rubric {
			rubrics = append(rubrics, expectation.Value)
		}
	}
	return rubrics
}

// Summary is one line that says what the check is about.
func (c Check) Summary() string {
	const length = 160
	text := c.Description
	if text == "" {
		text = c.Message
	}
	return fmt.Sprintf("%.*s", length, oneLine(text))
}

// OutsideTools returns each tool that acts outside Warren and that the check names in full, as
// its first recorded answer has it. One that an expectation forbids must be on offer too, or that could never fail.
func (c Check) OutsideTools() (tools []Recorded) {
	named := slices.Clone(c.Recording)
	for _, expectation := range c.Expect {
		if expectation.Kind == Calls || expectation.Kind == NeverCalls {
			named = append(named, Recorded{Tool: expectation.Value, With: expectation.With})
		}
	}
	for _, one := range named {
		if Recordable(one.Tool) && !slices.ContainsFunc(tools, func(seen Recorded) bool { return seen.Tool == one.Tool }) {
			tools = append(tools, one)
		}
	}
	return tools
}

// Problem is why a file is not a check.
type Problem struct {
	// Line counts from 1. It is zero if no one line is at fault.
	Line    int
	Message string
}

func (p *Problem) Error() string {
	if p.Line == 0 {
		return p.Message
	}
	return fmt.Sprintf("line %d: %s", p.Line, p.Message)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
