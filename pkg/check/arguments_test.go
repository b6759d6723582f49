package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheArgumentsOfACallFitItAfterAFormAndAFile(t *testing.T) {
	for _, call := range []string{
		`{"id": 12345678901234567890, "price": 1.50, "all": true, "none": null, "empty": ""}`,
		`{"nested": {"list": [1, null, {"a": []}], "map": {}}}`,
		`{"text": "#1: \"a\" *b* \ud83d\ude00 \/ \t\r\n\u2028"}`,
		`{"text": "\u007f\u0085\u009b\ufeff\uffff"}`,
	} {
		fromForm, err := ParseArguments(ArgumentsOf(call).String())
		require.NoError(t, err, call)
		text, err := Write(Check{Message: "a", Expect: []Expectation{{Kind: Calls, Value: "a", With: fromForm}}})
		require.NoError(t, err, call)
		read, err := Parse(text)
		require.NoError(t, err, call)
		assert.True(t, read.Expect[0].With.Fit(call), text)
		assert.False(t, read.Expect[0].With.Fit(`{"text": "other"}`), text)
	}
	assert.Empty(t, ArgumentsOf(`{"cut": `))
}
