// Package checkreport words a trial's results, for a person and as JUnit XML.
package checkreport

import (
	"fmt"
	"io"
	"slices"
	"strings"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/terminal/internal/screen"
)

// The verdicts that are told apart. A check with a problem in its file is invalid.
const (
	passed  = "passed"
	failed  = "failed"
	invalid = "invalid"
)

// shownAnswer is how many characters of an answer a person is shown.
const shownAnswer = 300

// Failed reports whether a check failed on the candidate.
func Failed(c *warrenv1.TrialCheck) bool { return verdictOf(c) == failed }

func verdictOf(c *warrenv1.TrialCheck) string {
	if c.GetProblem() != "" {
		return invalid
	}
	return c.GetCandidate().GetVerdict()
}

// reasons says why a check did not pass on the candidate, each reason once.
func reasons(c *warrenv1.TrialCheck) (all []string) {
	add := func(reason string) {
		if reason != "" && !slices.Contains(all, reason) {
			all = append(all, reason)
		}
	}
	add(c.GetProblem())
	for _, attempt := range c.GetCandidate().GetAttempts() {
		add(attempt.GetProblem())
		for _, found := range attempt.GetFindings() {
			switch expected := found.GetExpectation(); {
			case found.GetMet():
			case expected.GetKind() == "rubric":
				add(fmt.Sprintf("the rubric %.200q is not met: %s", expected.GetValue(), found.GetReason()))
			default:
				add(found.GetReason())
			}
		}
	}
	return all
}

// wrongAnswer returns the last words of the first attempt that failed, if its steps are there.
func wrongAnswer(c *warrenv1.TrialCheck) string {
	for _, attempt := range c.GetCandidate().GetAttempts() {
		for _, step := range slices.Backward(attempt.GetSteps()) {
			if attempt.GetVerdict() == failed && step.GetKind() == "answer" && step.GetSubagent() == "" {
				return step.GetText()
			}
		}
	}
	return ""
}

// remarks is what else there is to know of a check's verdict.
func remarks(c *warrenv1.TrialCheck) (all []string) {
	if before := c.GetBaseline().GetVerdict(); c.GetChange() != "" {
		all = append(all, c.GetChange())
	} else if before != "" && (before != passed || verdictOf(c) != passed) {
		all = append(all, before+" on the baseline")
	}
	if c.GetBaseline().GetNoisy() || c.GetCandidate().GetNoisy() {
		all = append(all, "noisy")
	}
	attempts := c.GetCandidate().GetAttempts()
	if len(attempts) > 0 && !slices.ContainsFunc(attempts, func(a *warrenv1.Attempt) bool { return !a.GetCached() }) {
		all = append(all, "cached")
	}
	return all
}

// Text writes a line for each check, with the reasons of those that did not pass, and then each side's sums.
// Only Warren writes in the first column, so no model's text can pass for a verdict.
func Text(w io.Writer, trial *warrenv1.Trial) error {
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(screen.OneLine(fmt.Sprintf(format, args...)) + "\n")
	}
	for _, c := range trial.GetChecks() {
		title := c.GetName()
		if more := remarks(c); len(more) > 0 {
			title += " (" + strings.Join(more, ", ") + ")"
		}
		if line("%-10s%s", verdictOf(c), title); verdictOf(c) == passed {
			continue
		}
		for _, reason := range reasons(c) {
			line("%10s- %s", "", reason)
		}
		if answer := wrongAnswer(c); answer != "" {
			line("%10sIt answered: %.*s", "", shownAnswer, strings.Join(strings.Fields(answer), " "))
		}
	}
	sums := func(label string, side *warrenv1.TrialSide) {
		line("%-10s%d of %d passed on %s, with %d tokens for %.4f %s, in %.1f s",
			label, side.GetPassed(), len(trial.GetChecks()), side.GetModel(), side.GetTokens(), side.GetCost(), trial.GetCurrency(), side.GetSeconds())
	}
	if len(trial.GetChecks()) > 0 {
		if line(""); trial.GetCompared() {
			sums("Baseline:", trial.GetBaseline())
		}
		sums("Draft:", trial.GetCandidate())
	}
	_, err := io.WriteString(w, text.String())
	return err
}
