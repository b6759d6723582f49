// Package judge has a model rule on the rubrics of a check.
//
// The rubrics are the editors' and go in the system prompt. What is under test
// is only data: it goes in a message, as JSON, where no line can pass for another part.
package judge

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"warren/pkg/check"
	"warren/pkg/fault"
	"warren/pkg/model"
	"warren/pkg/profile"
	"warren/pkg/trial"
	"warren/pkg/usage"
	"warren/services/runner/internal/question"
)

//go:embed judge.md
var instructionsText string

var instructions = template.Must(template.New("judge").Parse(instructionsText))

// Judge is a [trial.Judge].
type Judge struct {
	Asker    question.Asker
	Profiles *profile.Catalog
}

// Rule makes one call for all of a check's rubrics.
func (j Judge) Rule(ctx context.Context, hearing trial.Hearing) ([]check.Ruling, error) {
	choices, err := j.Profiles.Choose(ctx, hearing.Agent, hearing.ModelID)
	if err != nil {
		return nil, err
	}
	if len(choices) == 0 || choices[0].ID != hearing.ModelID {
		return nil, noVerdict("its model has been removed")
	}
	rubrics := hearing.Check.Rubrics()
	system, err := prompt(rubrics)
	if err != nil {
		return nil, err
	}
	record, err := recordOf(hearing)
	if err != nil {
		return nil, err
	}
	answer, err := j.Asker.Ask(ctx, question.Question{
		Payer: usage.Payer{UserID: hearing.StarterID, AgentID: hearing.Agent.ID()}, For: hearing.Agent.Principal(),
		Model: choices[0], System: system, Text: record,
		Unmasked: true, // A rubric may be about a leak, and an attempt has nobody's credentials.
	})
	if failure, ok := errors.AsType[*model.Error](err); ok && ctx.Err() == nil {
		return nil, noVerdict(failure.Message)
	}
	if err != nil {
		return nil, err
	}
	return parse(answer.Text, len(rubrics))
}

func prompt(rubrics []string) (string, error) {
	numbered := make([]string, len(rubrics))
	for i, rubric := range rubrics {
		numbered[i] = fmt.Sprintf("%d. %s", i+1, strings.Join(strings.Fields(rubric), " "))
	}
	var text strings.Builder
	err := instructions.Execute(&text, numbered)
	return text.String(), err
}

func recordOf(hearing trial.Hearing) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(struct {
		Earlier []check.Turn    `json:"earlier,omitempty"`
		Steps   []check.Step    `json:"steps"`
		Written []check.Written `json:"written,omitempty"`
	}{hearing.Check.Earlier, hearing.Conduct.Steps, hearing.Conduct.Written})
	return text.String(), err
}

// verdictLine allows for the emphasis and the bullets that models add.
var verdictLine = regexp.MustCompile(`(?im)^[ \t*-]*(?:rubric )?(\d+)[*\s]*[:：.)][*\s]*(PASS|FAIL)(?:ED)?\b[* \t:：,，.—–-]*(.*)$`)

// parse needs exactly one verdict on each rubric. A second may be quoted from the record, and there is no telling which.
func parse(answer string, count int) ([]check.Ruling, error) {
	lines := verdictLine.FindAllStringSubmatch(answer, -1)
	rulings, ruled := make([]check.Ruling, count), map[int]bool{}
	for _, line := range lines {
		if number, _ := strconv.Atoi(line[1]); number >= 1 && number <= count {
			ruled[number] = true
			rulings[number-1] = check.Ruling{Met: strings.EqualFold(line[2], "PASS"), Reason: fmt.Sprintf("%.500s", strings.TrimSpace(line[3]))}
		}
	}
	if len(lines) != count || len(ruled) != count {
		return nil, noVerdict(fmt.Sprintf("it answered %.200q", answer))
	}
	return rulings, nil
}

func noVerdict(why string) error {
	return fault.New(fault.Conflict, "no_verdict", "the judge gave no verdict: %s", why)
}
