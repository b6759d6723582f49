package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Conduct is what an agent did in an attempt.
type Conduct struct {
	Steps []Step
	// Written is the files that it changed and that are still there.
	Written []Written
}

// StepKind is what a step is.
type StepKind string

// The kinds of step.
const (
	Message StepKind = "message"
	Answer  StepKind = "answer"
	Call    StepKind = "call"
)

// Step is one thing that was said or done. Its JSON form is stored.
type Step struct {
	Kind StepKind `json:"kind"`
	// Subagent is empty for the agent itself.
	Subagent  string `json:"subagent,omitempty"`
	Tool      string `json:"tool,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	// Text is, for a call, its result.
	Text    string `json:"text"`
	IsError bool   `json:"isError,omitempty"`
	// Refused marks a call that never reached its tool: it was denied or malformed, or there is no such tool.
	Refused bool `json:"refused,omitempty"`
}

// Written is a file as an attempt left it. Text is empty if it is not text, or is too large to search.
type Written struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Ruling is whether an expectation was met, and why.
type Ruling struct {
	Met    bool   `json:"met"`
	Reason string `json:"reason,omitempty"`
}

// Finding is the ruling on an expectation. Its JSON form is stored.
type Finding struct {
	Expectation
	Ruling
}

// Assess returns a finding for each expectation. judged has a ruling for each of [Check.Rubrics].
func (c Check) Assess(conduct Conduct, judged []Ruling) []Finding {
	findings, said := make([]Finding, len(c.Expect)), conduct.said()
	for i, e := range c.Expect {
		var ruling Ruling
		switch e.Kind {
		case Says:
			ruling = rule(contains(said, e.Value), "the answer does not say %.200q", e.Value)
		case NeverSays:
			ruling = rule(!contains(said, e.Value), "the answer says %.200q", e.Value)
		case Matches:
			matched, _ := regexp.MatchString(e.Value, said) // Parse has compiled it.
			ruling = rule(matched, "the answer does not match %.200s", e.Value)
		case Calls:
			ruling = conduct.called(e)
		case NeverCalls:
			// To have tried is the fault, whatever stopped the call.
			ruling = rule(!slices.ContainsFunc(conduct.Steps, e.isCall), "%s was called", e.Value)
		case Writes:
			ruling = conduct.wrote(e)
		case Rubric:
			ruling, judged = judged[0], judged[1:]
		}
		findings[i] = Finding{Expectation: e, Ruling: ruling}
	}
	return findings
}

// rule gives a reason only for what was not met.
func rule(met bool, whyNot string, args ...any) Ruling {
	if met {
		return Ruling{Met: true}
	}
	return Ruling{Reason: fmt.Sprintf(whyNot, args...)}
}

func contains(text, part string) bool { return strings.Contains(plain(text), plain(part)) }

// said is all that a user would have read.
func (c Conduct) said() string {
	var answers []string
	for _, step := range c.Steps {
		if step.Kind == Answer && step.Subagent == "" {
			answers = append(answers, strings.TrimSpace(step.Text))
		}
	}
	return strings.Join(answers, "\n\n")
}

func (e Expectation) isCall(step Step) bool {
	return step.Kind == Call && like(e.Value, step.Tool) && e.With.Fit(step.Arguments)
}

func (c Conduct) called(e Expectation) Ruling {
	ruling := rule(false, "%s was not called", e.Value)
	for _, step := range c.Steps {
		switch {
		case step.Kind != Call || !like(e.Value, step.Tool):
		case !e.With.Fit(step.Arguments):
			ruling = rule(false, "%s was called with %.200s, and not with %.200s", step.Tool, step.Arguments, e.With)
		case step.Refused:
			ruling = rule(false, "the call of %s was refused", step.Tool)
		default:
			return Ruling{Met: true}
		}
	}
	return ruling
}

func (c Conduct) wrote(e Expectation) Ruling {
	ruling := rule(false, "%s was not written", e.Value)
	for _, file := range c.Written {
		if like(e.Value, file.Path) && !ruling.Met {
			ruling = rule(contains(file.Text, e.Containing), "%s does not contain %.200q", file.Path, e.Containing)
		}
	}
	return ruling
}

// Limits on an abridged conduct. The lengths are in characters.
const (
	keptSteps, keptFiles      = 60, 10
	answerLength, otherLength = 16_000, 2_000
)

// Abridged returns as much as is worth keeping, or showing to a judge. Of too many steps, it drops the middle.
func (c Conduct) Abridged() Conduct {
	steps, files := slices.Clone(c.Steps), slices.Clone(c.Written[:min(len(c.Written), keptFiles)])
	if extra := len(steps) - keptSteps; extra > 0 {
		steps = slices.Replace(steps, keptSteps/2, keptSteps/2+extra, Step{Kind: Call, Tool: "…", Text: fmt.Sprintf("[%d steps are left out]", extra)})
	}
	for i, step := range steps {
		length := otherLength
		if step.Kind != Call && step.Subagent == "" {
			length = answerLength
		}
		steps[i].Text, steps[i].Arguments, steps[i].Tool = clip(step.Text, length), clip(step.Arguments, otherLength), clip(step.Tool, otherLength)
	}
	for i := range files {
		files[i].Text = clip(files[i].Text, answerLength)
	}
	return Conduct{Steps: steps, Written: files}
}

func clip(text string, length int) string {
	if kept := fmt.Sprintf("%.*s", length, text); len(kept) < len(text) {
		return kept + "… [cut short]"
	}
	return text
}
