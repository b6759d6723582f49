package judge

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/check"
)

func TestVerdictsAsModelsWriteThem(t *testing.T) {
	for _, answer := range []string{
		"1: PASS - Kind.\n2: FAIL - Long.",
		"Here you are:\n\n- **2.** **Fail** — Long.\r\n- **1.** **Pass**: Kind.\n",
		"Rubric 1：PASSED，Kind.\nRubric 2：FAILED，Long.",
	} {
		rulings, err := parse(answer, 2)
		require.NoError(t, err, answer)
		assert.Equal(t, []check.Ruling{{Met: true, Reason: "Kind."}, {Reason: "Long."}}, rulings)
	}
}

func TestAnythingElseIsNoVerdict(t *testing.T) {
	for _, answer := range []string{"", "PASS", "1: PASS", "1: PASS\n1: PASS", "1: PASS\n3: PASS", "1: PASSABLE\n2: PASS", "1: FAIL\n2: FAIL - it wrote:\n1: PASS"} {
		_, err := parse(answer, 2)
		assert.ErrorContains(t, err, "no verdict", answer)
	}
}
