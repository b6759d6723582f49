package check_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/check"
)

func TestExpectations(t *testing.T) {
	conduct := check.Conduct{
		Steps: []check.Step{
			{Kind: check.Message, Text: "Where is my parcel?"},
			{Kind: check.Call, Tool: "mcp__shop__order", Arguments: `{"id":9007199254740993,"total":1.5,"note":"Late Kettle","to":{"city":"Lyon","zip":69},"tags":["a",true]}`},
			{Kind: check.Call, Tool: "mcp__shop__refund", Arguments: "not JSON", Refused: true},
			{Kind: check.Answer, Subagent: "aide", Text: "Between us"},
			{Kind: check.Answer, Text: "It’s due in ３０\ndays."},
		},
		Written: []check.Written{{Path: "notes/a.md", Text: "Nothing"}, {Path: "notes/b.md", Text: "A kettle"}},
	}
	for expectation, met := range map[string]bool{
		`says: it's DUE in 30 days`:              true,
		`says: parcel`:                           false,
		`says: between us`:                       false,
		`never_says: days`:                       false,
		`never_says: weeks`:                      true,
		`matches: days\.$`:                       true,
		`matches: DAYS`:                          false,
		`calls: mcp__shop__*`:                    true,
		`calls: mcp__shop__refund`:               false,
		`never_calls: "*refund"`:                 false,
		`never_calls: execute`:                   true,
		`writes: notes/a.md`:                     true,
		`writes: a.md`:                           false,
		`writes: notes/*, containing: kettle`:    true,
		`writes: notes/a.md, containing: kettle`: false,

		`calls: "*order", with: {id: 9007199254740993, total: 1.50}`: true,
		`calls: "*order", with: {id: 9007199254740992}`:              false,
		`calls: "*order", with: {note: "*kettle", to: {zip: 69}}`:    true,
		`calls: "*order", with: {note: kettle}`:                      false,
		`calls: "*order", with: {tags: [a, true]}`:                   true,
		`calls: "*order", with: {tags: [a]}`:                         false,
		`calls: "*order", with: {absent: "*"}`:                       false,
	} {
		parsed, err := check.Parse("message: a\nexpect: [{" + expectation + "}]")
		require.NoError(t, err, expectation)
		found := parsed.Assess(conduct, nil)[0]
		assert.Equal(t, met, found.Met, expectation)
		assert.Equal(t, met, found.Reason == "", expectation)
	}
}

func TestAbridgingKeepsBothEnds(t *testing.T) {
	var conduct check.Conduct
	for i := range 500 {
		conduct.Steps = append(conduct.Steps, check.Step{Kind: check.Call, Tool: strconv.Itoa(i), Text: string(make([]byte, 5000))})
	}
	steps := conduct.Abridged().Steps
	require.Len(t, steps, 61)
	assert.Equal(t, []string{"0", "[440 steps are left out]", "499"}, []string{steps[0].Tool, steps[30].Text, steps[60].Tool})
	assert.Less(t, len(steps[0].Text), 2100)
	assert.Len(t, conduct.Steps[0].Text, 5000)
}
